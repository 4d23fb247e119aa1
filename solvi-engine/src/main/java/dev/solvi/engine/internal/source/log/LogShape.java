package dev.solvi.engine.internal.source.log;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.json.NameIndex;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a log's decisions have their parts, and what the code calls those. A pointer is its keys.
 *
 * @param mayBeBare whether a line may be just a state, as in a file of inputs without a pointer
 * @param hasCollaborators whether a line's {@code given} has their answers, and no inputs
 * @param inputs none for a subject that takes a map
 * @param questions those that are not also inputs
 */
record LogShape(
    List<String> state,
    List<String> answers,
    @Nullable List<String> time,
    boolean needsAnswers,
    boolean mayBeBare,
    boolean hasCollaborators,
    NameIndex inputs,
    NameIndex parameters,
    NameIndex questions) {

  static LogShape of(SourceSpec spec, SubjectSchema schema, boolean needsAnswers) {
    var questions =
        new ArrayList<>(schema.answersWithAMap() ? List.of() : schema.questions().keySet());
    questions.removeAll(schema.inputs().keySet());
    return new LogShape(
        keys("statePointer", requireNonNullElse(spec.statePointer(), "/state")),
        keys("answersPointer", requireNonNullElse(spec.answersPointer(), "/answers")),
        spec.timePointer() == null ? null : keys("timePointer", spec.timePointer()),
        needsAnswers,
        !needsAnswers && spec.statePointer() == null,
        !schema.collaborators().isEmpty(),
        new NameIndex(schema.inputs().keySet()),
        new NameIndex(schema.parameters().keySet()),
        new NameIndex(questions));
  }

  private static List<String> keys(String setting, String text) {
    if (!text.startsWith("/")) {
      throw new RowException(
          "solvi."
              + setting
              + " must be a JSON pointer such as /request/body, or / for the whole line");
    }
    var keys = new ArrayList<String>();
    for (JsonPointer rest = JsonPointer.compile(text.equals("/") ? "" : text);
        !rest.matches();
        rest = rest.tail()) {
      keys.add(rest.getMatchingProperty());
    }
    return List.copyOf(keys);
  }

  static String pointer(List<String> keys) {
    return keys.stream()
        .map(key -> key.replace("~", "~0").replace("/", "~1"))
        .collect(joining("/", "/", ""));
  }

  /** Counts the keys of an object that are among some names. */
  static int count(NameIndex names, JsonNode object) {
    int count = 0;
    for (Iterator<String> keys = object.fieldNames(); keys.hasNext(); ) {
      count += names.match(keys.next()) == null ? 0 : 1;
    }
    return count;
  }

  /** Whether an object has at least half of some names, and two if there are two. */
  static boolean hasMost(NameIndex names, JsonNode object) {
    int all = names.names().size();
    return all > 0 && count(names, object) >= Math.max(Math.min(all, 2), (all + 1) / 2);
  }

  /** Only the names of a subject's inputs can show that an object is none of its states. */
  boolean couldBeAState(JsonNode value) {
    return value.isObject()
        && (value.isEmpty()
            || inputs.names().isEmpty()
            || count(inputs, value) + count(parameters, value) > 0);
  }
}
