package dev.solvi.engine.internal.compare;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.Response;
import dev.solvi.Safeguard;
import dev.solvi.Status;
import dev.solvi.engine.internal.model.AnswerWords;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Expectation;
import dev.solvi.engine.internal.model.FreshAligner;
import dev.solvi.engine.internal.model.IgnoredPaths;
import dev.solvi.engine.internal.model.Mismatch;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.model.StackTraces;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.ReservedKeys;
import dev.solvi.internal.json.ValueMatcher;
import dev.solvi.internal.json.ValuePath;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** The one comparison of an outcome with an example, be it a case, a pinned row or a record. */
public final class OutcomeComparer {
  private final Example example;
  private final Expectation expected;
  private final Outcome outcome;
  private final SubjectSchema schema;
  private final double confidenceTolerance;
  private final AnswerLookup lookup;
  private final List<Mismatch> mismatches = new ArrayList<>(0);
  private @Nullable FreshAligner aligner;

  private OutcomeComparer(
      Example example, Outcome outcome, SubjectSchema schema, double confidenceTolerance) {
    this.example = example;
    this.expected = example.expectation();
    this.outcome = outcome;
    this.schema = schema;
    this.confidenceTolerance = confidenceTolerance;
    this.lookup = new AnswerLookup(outcome, schema);
  }

  /** Returns every mismatch, in the order of the example's questions. Confidence does not count. */
  public static List<Mismatch> compare(Example example, Outcome outcome, SubjectSchema schema) {
    return compare(example, outcome, schema, Double.POSITIVE_INFINITY);
  }

  /** The same, where a recorded confidence may move by no more than the tolerance. */
  public static List<Mismatch> compare(
      Example example, Outcome outcome, SubjectSchema schema, double confidenceTolerance) {
    var comparer = new OutcomeComparer(example, outcome, schema, confidenceTolerance);
    if (example.expectation().scope() == Expectation.Scope.NAMED) {
      comparer.compareNamed();
    } else {
      comparer.compareAll();
    }
    IgnoredPaths ignored = example.expectation().ignored();
    comparer.mismatches.removeIf(mismatch -> ignored.covers(mismatch.question()));
    return comparer.mismatches;
  }

  private void compareNamed() {
    Throwable thrown = outcome.thrown();
    String wanted = expected.exception();
    if (thrown == null ? wanted != null : wanted == null || !StackTraces.isA(thrown, wanted)) {
      mismatches.add(
          new Mismatch(
              Mismatch.Aspect.EXCEPTION,
              MethodAnswers.THROWS,
              wanted == null ? null : AnswerValue.of(TextNode.valueOf(wanted)),
              outcome.answers().get(MethodAnswers.THROWS)));
    }
    if (thrown != null && !mismatches.isEmpty()) {
      return;
    }
    expected.answers().forEach(this::compareNamed);
    each(
        expected.statuses(),
        (question, status, actual) -> {
          if (status != actual.status()) {
            mismatches.add(
                new Mismatch(
                    Mismatch.Aspect.STATUS, question, withoutAValue(status, Set.of()), actual));
          }
        });
    each(
        expected.safeguards(),
        (question, safeguards, actual) ->
            compareSafeguards(question, safeguards, actual.safeguards()));
    // A tolerance compares nothing, but must name something.
    for (String written :
        thrown == null ? expected.tolerance().byPath().keySet() : Set.<String>of()) {
      if (!namesAQuestion(written) && lookup.inside(written) == null) {
        mismatches.add(new Mismatch(Mismatch.Aspect.MISSING, written, null, null));
      }
    }
    if (expected.allSafeguards() != null) {
      compareSafeguards("", expected.allSafeguards(), outcome.safeguards());
    }
  }

  private void compareNamed(String written, AnswerValue wanted) {
    // An outcome has these only if there is something to say, and a case may expect that there is
    // not.
    if (List.of(MethodAnswers.ARGUMENTS, MethodAnswers.EXCEPTION).contains(written)
        && !outcome.answers().containsKey(written)) {
      compareValue(written, wanted, withoutAValue(Status.OK, Set.of()));
      return;
    }
    AnswerLookup.Found found = namesAQuestion(written) ? null : lookup.inside(written);
    if (found == null && lookup.isAWriteThatWasNotMade(written)) {
      JsonNode none = wanted.value().isArray() ? Json.array() : NullNode.instance;
      compareValue(written, wanted, AnswerValue.of(none));
      return;
    } else if (found == null) {
      pair(written, question(written), wanted, this::compareValue);
      return;
    }
    AnswerValue actual = found.answer();
    JsonNode forEach = repeated(wanted.value(), actual.value(), found.lists());
    ValueMatcher.Difference difference =
        difference(expected.matcher(found.path()), forEach, actual.value());
    if (difference != null) {
      mismatches.add(new Mismatch(Mismatch.Aspect.VALUE, written, wanted, actual, difference));
    }
  }

  /**
   * One value that is written for a path through lists is expected of each element, of one at
   * least.
   */
  private static JsonNode repeated(JsonNode written, JsonNode actual, int lists) {
    if (lists == 0 || written.isArray() || !actual.isArray() || actual.isEmpty()) {
      return written;
    }
    ArrayNode each = Json.array();
    actual.forEach(element -> each.add(repeated(written, element, lists - 1)));
    return each;
  }

  private @Nullable String question(String written) {
    return lookup.question(written, outcome.answers().keySet());
  }

  private boolean namesAQuestion(String written) {
    return question(written) != null || Names.match(written, outcome.whole().keySet()) != null;
  }

  private void compareAll() {
    Map<String, AnswerValue> answers = outcome.answers();
    // A name that is spelt otherwise may stand for only one question, and only for one that is
    // left.
    var unpaired = new ArrayList<String>(0);
    for (String question : answers.keySet()) {
      if (!expected.answers().containsKey(question)) {
        unpaired.add(question);
      }
    }
    for (Map.Entry<String, AnswerValue> wanted : expected.answers().entrySet()) {
      String written = wanted.getKey();
      String question = answers.containsKey(written) ? written : lookup.question(written, unpaired);
      unpaired.remove(question);
      pair(written, question, wanted.getValue(), this::compareValue);
    }
    for (String question : unpaired) {
      mismatches.add(new Mismatch(Mismatch.Aspect.EXTRA, question, null, answers.get(question)));
    }
    if (expected.scope() == Expectation.Scope.PINNED) {
      mismatches.removeIf(
          mismatch ->
              mismatch.aspect() != Mismatch.Aspect.VALUE
                  && isNothing(mismatch.expected())
                  && isNothing(mismatch.actual()));
    }
  }

  private static boolean isNothing(@Nullable AnswerValue answer) {
    return answer == null || (answer.value().isNull() && !answer.isAbstention());
  }

  private interface Comparison<T> {
    void compare(String question, T wanted, AnswerValue actual);
  }

  private <T> void each(Map<String, T> wanted, Comparison<T> comparison) {
    wanted.forEach((written, value) -> pair(written, question(written), value, comparison));
  }

  /** Compares with the outcome's answer to a question or, if it has none, with its whole result. */
  private <T> void pair(
      String written, @Nullable String question, T wanted, Comparison<T> comparison) {
    Map<String, AnswerValue> whole = outcome.whole();
    String method = question == null ? Names.match(written, whole.keySet()) : null;
    if (question != null) {
      comparison.compare(question, wanted, requireNonNull(outcome.answers().get(question)));
    } else if (method != null || (isABareResult(written) && !whole.isEmpty())) {
      comparison.compare(
          requireNonNullElse(method, written),
          wanted,
          whole.getOrDefault(method == null ? "" : method, whole.values().iterator().next()));
    } else {
      mismatches.add(
          new Mismatch(Mismatch.Aspect.MISSING, written, expected.answers().get(written), null));
    }
  }

  /** A baseline that does not know the method's name has its result under a name of its own. */
  private boolean isABareResult(String written) {
    return expected.scope() == Expectation.Scope.RECORDED && written.equals(MethodAnswers.RESULT);
  }

  private void compareValue(String question, AnswerValue written, AnswerValue actual) {
    AnswerValue wanted =
        meansNoAnswer(question, written, actual)
            ? withoutAValue(Status.ABSTAIN, Set.of())
            : written;
    Mismatch other = otherValue(question, wanted, actual);
    if (other != null) {
      mismatches.add(other);
    } else if (expected.scope() == Expectation.Scope.RECORDED
        && written.differsInManner(actual, confidenceTolerance)
        && bothHaveSteps()) {
      AnswerValue kept = expected.ignored().removeFrom(ValuePath.of(question), actual);
      mismatches.add(
          new Mismatch(
              Mismatch.Aspect.METADATA,
              question,
              expected.ignored().removeFrom(ValuePath.of(question), written),
              kept));
    } else if (example.query().origin() == Query.Origin.PYTHON
        && written.status() != actual.status()
        && !outcome.steps().isEmpty()) {
      // Its safeguards and confidences are Python's own.
      var then =
          new AnswerValue(
              actual.value(), written.status(), actual.safeguards(), actual.confidence(), "");
      mismatches.add(new Mismatch(Mismatch.Aspect.METADATA, question, then, actual));
    }
  }

  /** Looks at tolerances and ignored paths only if the values differ without them. */
  private @Nullable Mismatch otherValue(String question, AnswerValue written, AnswerValue given) {
    if (ValueMatcher.EXACT.agree(written.value(), given.value())
        && opaqueIn(given.value()) == null) {
      return null;
    }
    ValuePath place = ValuePath.of(question);
    AnswerValue wanted = expected.ignored().removeFrom(place, respelt(question, written, given));
    AnswerValue actual = withoutFreshValues(wanted, expected.ignored().removeFrom(place, given));
    ValueMatcher.Difference difference =
        difference(expected.matcher(place), wanted.value(), actual.value());
    return difference == null
        ? null
        : new Mismatch(Mismatch.Aspect.VALUE, question, wanted, actual, difference);
  }

  private AnswerValue respelt(String question, AnswerValue written, AnswerValue given) {
    return example.query().origin() == Query.Origin.SOLVI
        ? written
        : written.withValue(
            RecordedTimes.speltLike(
                written.value(), given.value(), schema.questions().get(question)));
  }

  /** A case means the very id or time that it names. */
  private AnswerValue withoutFreshValues(AnswerValue wanted, AnswerValue actual) {
    if (expected.scope() == Expectation.Scope.NAMED || outcome.fresh().isEmpty()) {
      return actual;
    }
    if (aligner == null) {
      aligner = outcome.fresh().againstTheRecord();
    }
    return aligner.aligned(wanted, actual);
  }

  /** What cannot be seen into agrees with nothing, not even with its own placeholder. */
  private static ValueMatcher.@Nullable Difference difference(
      ValueMatcher matcher, JsonNode written, JsonNode actual) {
    String opaque = opaqueIn(actual);
    return opaque == null
        ? matcher.mismatch(written, actual)
        : new ValueMatcher.Difference(opaque, written, actual.findParent(ReservedKeys.OPAQUE));
  }

  /** Returns the path of the first placeholder in a value, or null. */
  private static @Nullable String opaqueIn(JsonNode value) {
    if (!value.isContainerNode() || value.findParent(ReservedKeys.OPAQUE) == null) {
      return null;
    }
    for (Map.Entry<String, JsonNode> member : Json.members(value)) {
      String inside = opaqueIn(member.getValue());
      if (inside != null) {
        return "." + member.getKey() + inside;
      }
    }
    return value.isArray()
        ? StreamSupport.stream(value.spliterator(), false)
            .flatMap(element -> Stream.ofNullable(opaqueIn(element)))
            .findFirst()
            .orElse("")
        : "";
  }

  /**
   * A case means an abstention even if the code gives that very text; other files hold what it
   * gave.
   */
  private boolean meansNoAnswer(String question, AnswerValue written, AnswerValue actual) {
    return written.isTheWordAbstain()
        && AnswerWords.abstainMeansNoAnswer(schema.options(question))
        && (actual.isAbstention()
            || (expected.scope() == Expectation.Scope.NAMED && schema.abstains()));
  }

  /** Without steps a decision has only values. A stored one's are read when they are first used. */
  private boolean bothHaveSteps() {
    Response recorded = example.query().recorded();
    return !outcome.steps().isEmpty() && recorded != null && !recorded.trace().steps().isEmpty();
  }

  private void compareSafeguards(String question, Set<Safeguard> wanted, Set<Safeguard> fired) {
    if (!wanted.equals(fired)) {
      mismatches.add(
          new Mismatch(
              Mismatch.Aspect.SAFEGUARDS,
              question,
              withoutAValue(Status.OK, wanted),
              withoutAValue(Status.OK, fired)));
    }
  }

  private static AnswerValue withoutAValue(Status status, Set<Safeguard> safeguards) {
    return new AnswerValue(NullNode.instance, status, safeguards, 1, "");
  }
}
