package dev.solvi.store;

import static java.lang.System.Logger.Level.WARNING;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.Answer;
import dev.solvi.Response;
import dev.solvi.Step;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.calls.RecordedCall;
import dev.solvi.internal.diff.RecorderNotes;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonException;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.PlainJson;
import dev.solvi.internal.json.ValuePath;
import dev.solvi.internal.store.LedgerEntries;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes personal data out of a decision: the fields at some paths of its input, answers, steps and
 * notes, and then their values wherever the decision repeats them. Immutable.
 */
final class FieldMask {
  static final FieldMask NONE = new FieldMask(List.of());

  private static final System.Logger LOG = System.getLogger("dev.solvi.store");

  /** More levels than a record has above its values. */
  private static final int ENVELOPE = 16;

  private static final int MAX_SYSTEMS = 1000;

  /**
   * A field to hide.
   *
   * @param pseudonyms null to leave it out
   * @param tried the systems in whose decisions it was looked for
   */
  private record Field(ValuePath path, @Nullable Pseudonyms pseudonyms, Set<String> tried) {
    boolean isFirstTriedIn(String system) {
      return tried.size() < MAX_SYSTEMS && tried.add(system);
    }
  }

  private final List<Field> fields;

  private FieldMask(List<Field> fields) {
    this.fields = fields;
  }

  /** Returns a mask that also hides these paths: by pseudonyms, or else by leaving them out. */
  FieldMask and(@Nullable Pseudonyms pseudonyms, String... paths) {
    Stream<Field> more =
        Stream.of(paths)
            .map(
                path ->
                    new Field(
                        ValuePath.parse(path.strip()), pseudonyms, ConcurrentHashMap.newKeySet()));
    return new FieldMask(Stream.concat(fields.stream(), more).toList());
  }

  boolean isEmpty() {
    return fields.isEmpty();
  }

  /**
   * Returns a decision without the fields.
   *
   * @param named whether its questions are known to be names from the code, and no keys of a map
   */
  Response apply(Response decision, boolean named) {
    if (isEmpty()) {
      return decision;
    }
    ObjectNode record = tree(decision);
    JsonNode input = record.path("state"); // unmarked, so that its keys match loosely
    markMapsAndBeans(record, decision);
    var hidden = new RedactedValues();
    var pathsByNote = new TreeMap<String, List<String>>();
    for (Field field : fields) {
      if (!field.path().select(input).isEmpty()) {
        String note =
            field.pseudonyms() == null ? RecorderNotes.LEFT_OUT : RecorderNotes.PSEUDONYMS;
        pathsByNote.computeIfAbsent(note, unused -> new ArrayList<>()).add(field.path().toString());
      }
      int before = hidden.fields();
      hide(record, field.path(), value -> hidden.hide(value, field.pseudonyms()), hidden);
      if (field.isFirstTriedIn(decision.trace().system()) && hidden.fields() == before) {
        LOG.log(
            WARNING,
            "The recorder is to hide %s, and its first decision of %s has no such field"
                .formatted(field.path(), decision.trace().system()));
      }
    }
    for (Field field : fields) {
      if (field.pseudonyms() != null) {
        hide(record, field.path(), value -> hidden.hideKeys(value, field.pseudonyms()), hidden);
      }
    }
    boolean ofACatalog = !decision.trace().fingerprints().parts().isEmpty();
    hidden
        .repetitionsOutside(record.path("state"))
        .ifPresent(words -> hideRepetitions(record, words, named || ofACatalog));
    Response masked = Response.fromJson(JsonWriter.compact(record));
    for (Map.Entry<String, List<String>> note : pathsByNote.entrySet()) {
      masked = masked.noted(note.getKey(), note.getValue());
    }
    return masked;
  }

  private static ObjectNode tree(Response decision) {
    try {
      return (ObjectNode) JsonReader.parse(decision.toJson(), ENVELOPE);
    } catch (JsonException beyondALimit) {
      LedgerEntries.of(decision); // throws, and names the limit
      throw beyondALimit;
    }
  }

  /** Puts in the decision's own values, since their text does not tell a map from a bean. */
  private static void markMapsAndBeans(ObjectNode record, Response decision) {
    record.set("state", PlainJson.tree(decision.trace().input()));
    replace(record, "notes", text -> PlainJson.tree(decision.notes()));
    for (Answer answer : decision.answers().values()) {
      mark(record.path("answers").path(answer.question()), answer.value());
    }
    List<Step> steps = decision.trace().steps();
    for (int i = 0; i < steps.size(); i++) {
      mark(record.path("steps").path(i), steps.get(i).value());
    }
  }

  private static void mark(JsonNode owner, @Nullable Object value) {
    replace(
        (ObjectNode) owner,
        "value",
        text -> text.isObject() || text.isArray() ? PlainJson.tree(value) : text);
  }

  /**
   * Hides a field. An answer or a step may have the name that the path starts with, or hand on the
   * input under any name.
   */
  private static void hide(
      ObjectNode record, ValuePath path, UnaryOperator<JsonNode> hiding, RedactedValues hidden) {
    BiFunction<ValuePath, JsonNode, JsonNode> hideAt =
        (place, tree) ->
            RecordedData.withValuesAt(place, tree, hiding, key -> hidden.hideKey(key, null));
    var calls = new CallMask(path, hiding);
    replace(record, "state", tree -> hideAt.apply(path, tree));
    replace(
        record, "notes", notes -> inNotes(notes, own -> hideAt.apply(path, own), calls::inCalls));
    var answers = (ObjectNode) record.get("answers");
    for (String question : Json.keys(answers)) {
      var answer = (ObjectNode) answers.get(question);
      replace(
          answer,
          "value",
          question.equals(MethodAnswers.CHANGED)
              ? calls::anywhereIn
              : value -> hideAt.apply(pathIn(value, question, path), value));
      if (!answer.has("value")) {
        answers.remove(question);
      }
    }
    for (JsonNode step : record.path("steps")) {
      String name = step.path("name").asText();
      replace((ObjectNode) step, "value", value -> hideAt.apply(pathIn(value, name, path), value));
    }
  }

  private static ValuePath pathIn(JsonNode value, String name, ValuePath path) {
    ValuePath inside = path.after(ValuePath.of(name));
    return inside != null && RecordedData.has(inside, value) ? inside : path;
  }

  private static void hideRepetitions(ObjectNode record, RedactedWords words, boolean named) {
    UnaryOperator<JsonNode> inKeys = object -> RecordedData.withOwnKeys(object, words::inText);
    UnaryOperator<JsonNode> inMessage = text -> TextNode.valueOf(words.inMessage(text.asText()));
    replace(record, "tags", words::inValue);
    replace(
        record,
        "notes",
        notes ->
            inNotes(notes, words::inValue, calls -> CallMask.withoutRepetitions(calls, words)));
    for (String part : List.of("answers", "steps")) {
      for (JsonNode each : record.path(part)) {
        var owner = (ObjectNode) each;
        replace(owner, "value", words::inValue);
        replace(owner, "reason", inMessage);
        replace(owner, "error", inMessage);
        replace(owner, "probabilities", inKeys);
      }
    }
    if (!named) {
      replace(record, "answers", inKeys);
    }
  }

  /** Changes the user's notes and the calls. It spares solvi's other notes, which hold no data. */
  private static JsonNode inNotes(
      JsonNode notes, UnaryOperator<JsonNode> inTheUsers, UnaryOperator<JsonNode> inCalls) {
    ObjectNode own = Json.object();
    ObjectNode others = Json.object();
    Json.keys(notes)
        .forEach(key -> (key.startsWith("solvi.") ? own : others).set(key, notes.get(key)));
    replace(own, RecordedCall.CALLS, inCalls);
    return own.setAll((ObjectNode) inTheUsers.apply(others));
  }

  private static void replace(ObjectNode object, String key, UnaryOperator<JsonNode> change) {
    JsonNode changed = object.has(key) ? change.apply(object.get(key)) : MissingNode.getInstance();
    if (changed.isMissingNode()) {
      object.remove(key);
    } else {
      object.set(key, changed);
    }
  }
}
