package dev.solvi.engine.internal.compare;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.solvi.engine.internal.model.AnswerMaps;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.MapNode;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.ValuePath;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the question, or the path inside an answer, that a written name stands for in an outcome.
 */
record AnswerLookup(Outcome outcome, SubjectSchema schema) {
  /**
   * What an outcome has at a path.
   *
   * @param lists how many lists the path leads through, for each of which the value has a level
   */
  record Found(ValuePath path, AnswerValue answer, int lists) {}

  /** Returns the one of some questions that a name means. The key of a map has one spelling. */
  @Nullable String question(String written, Collection<String> questions) {
    String question = Names.match(written, questions);
    return question == null || question.equals(written) || !isMapKey(question) ? question : null;
  }

  private boolean isMapKey(String question) {
    Collection<AnswerValue> whole = outcome.whole().values();
    return whole.isEmpty()
        ? schema.answersWithAMap()
        : MapNode.isMapKey(whole.iterator().next().value(), question);
  }

  /** Returns what stands at a path inside an answer; null if neither values nor types have it. */
  @Nullable Found inside(String written) {
    ValuePath path = ValuePath.parse(written);
    Found absent = null;
    for (Map<String, AnswerValue> answers : List.of(outcome.answers(), outcome.whole())) {
      for (Map.Entry<String, AnswerValue> entry : answers.entrySet()) {
        String question = entry.getKey();
        AnswerValue answer = entry.getValue();
        boolean exact = isMapKey(question) && !outcome.whole().containsKey(question);
        var key =
            new ValuePath.Segment(question, exact ? ValuePath.Kind.MAP_KEY : ValuePath.Kind.NAME);
        ValuePath rest = path.after(ValuePath.ROOT.then(key));
        if (rest == null || path.segments().get(0).kind() == ValuePath.Kind.ANY) {
          continue;
        }
        var found =
            new Found(
                path,
                answer.withValue(rest.gather(answer.value())),
                depth(rest.gather(rest.replace(answer.value(), value -> NullNode.instance))));
        if (!rest.select(answer.value()).isEmpty()) {
          return found;
        }
        // A path through an empty list is not known to be wrong, and only [] meets it.
        if (absent == null
            && (declared().allows(path)
                || (found.lists > 0
                    && found.answer.value().isEmpty()
                    && schema.questions().isEmpty()))) {
          absent = found;
        }
      }
    }
    return absent;
  }

  /** Whether a path is one that a write or a change could have, and this outcome has not. */
  boolean isAWriteThatWasNotMade(String written) {
    String key = Names.key(written);
    if (!key.startsWith(MethodAnswers.WRITES) && !key.startsWith(MethodAnswers.CHANGED)) {
      return false;
    }
    Map<String, JavaType> possible = schema.collaborators().answerTypes();
    return Names.match(written, outcome.answers().keySet()) == null
        && ((key.equals(MethodAnswers.CHANGED) && !possible.isEmpty())
            || new DeclaredPaths(possible).declares(ValuePath.parse(written))
            || possible.keySet().stream().anyMatch(path -> Names.key(path).startsWith(key + ".")));
  }

  private static int depth(JsonNode value) {
    int deepest = 0;
    for (JsonNode element : value) {
      deepest = Math.max(deepest, depth(element));
    }
    return value.isArray() ? deepest + 1 : 0;
  }

  private DeclaredPaths declared() {
    return new DeclaredPaths(schema.questions());
  }

  /** Returns the end of a message about a name that the outcome lacks. */
  String advice(String written) {
    var advice =
        new PathAdvice().addPathsIn(AnswerMaps.toJson(outcome.answers(), AnswerValue::value));
    return advice
        .add(
            declared().list().stream()
                .filter(path -> outcome.answers().containsKey(path.segments().get(0).name()))
                .toList())
        .about(written);
  }
}
