package dev.solvi.engine.internal.diff;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.source.json.JsonMembers;
import dev.solvi.internal.diff.PathDifference;
import dev.solvi.internal.diff.Transition;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.ValuePath;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One entry of the accept file: the answers that some logic gives in one kind of change are
 * intended.
 *
 * @param count how many decisions of the baseline had such a change
 * @param causes for the reader only
 */
record Acceptance(Key key, long count, List<String> causes, String reason, Binding binding) {
  private static final List<String> KEYS =
      List.of(
          "system",
          "question",
          "old",
          "new",
          "count",
          "causes",
          "reason",
          "logic",
          "of",
          "through",
          "baseline",
          "answers");

  /** A kind of change, in words that depend on no setting. */
  record Key(String system, String question, String before, String after) {
    /** Stands for every question, or for every old and new answer. */
    static final String ANY = "(any)";

    static Key of(ChangeNames plain, PathDifference at) {
      return of(plain, at.path(), plain.transition(at));
    }

    static Key of(ChangeNames plain, ValuePath path, Transition moved) {
      return new Key(
          plain.rerun().subject().name(), plain.path(path), moved.before(), moved.after());
    }

    static Key parse(JsonMembers entry) {
      return new Key(
          text(entry, "system"), text(entry, "question"), text(entry, "old"), text(entry, "new"));
    }

    Key anyAnswer() {
      return new Key(system, question, ANY, ANY);
    }

    Key anyQuestion() {
      return new Key(system, ANY, ANY, ANY);
    }

    /** Returns the narrowest of some keys that stands for this kind, or null. */
    @Nullable Key among(Set<Key> keys) {
      for (Key key : List.of(this, anyAnswer(), anyQuestion())) {
        if (keys.contains(key)) {
          return key;
        }
      }
      return null;
    }

    @Override
    public String toString() {
      return system + " " + question + " " + before + " -> " + after;
    }
  }

  /**
   * What was approved.
   *
   * @param logic see {@link dev.solvi.engine.internal.diff.logic.LogicDigest}
   * @param of if the logic was accepted with every change that it makes, in how many entries; else
   *     0
   * @param through the number of the baseline's last record or line
   * @param baseline the digest of the decisions up to there
   * @param answers that of the new answers of this kind
   */
  record Binding(String logic, long of, long through, String baseline, String answers) {}

  /** Reads an entry, and throws its first flaw. */
  static Acceptance parse(JsonMembers entry) {
    entry.refuseAllBut(KEYS);
    return new Acceptance(
        Key.parse(entry),
        number(entry, "count"),
        entry.get("causes", JsonMembers::texts, List.of()),
        reason(entry),
        new Binding(
            digest(entry, "logic"),
            entry.has("of") ? number(entry, "of") : 0,
            number(entry, "through"),
            digest(entry, "baseline"),
            digest(entry, "answers")));
  }

  static String reason(JsonMembers entry) {
    return entry
        .require("reason", reason -> reason.isTextual() && !reason.textValue().isBlank(), "a text")
        .textValue();
  }

  static long number(JsonMembers entry, String key) {
    return entry
        .require(
            key,
            value ->
                value.canConvertToExactIntegral()
                    && value.canConvertToLong()
                    && value.longValue() >= 0,
            "a whole number, 0 or more")
        .longValue();
  }

  private static String text(JsonMembers entry, String key) {
    return entry.require(key, JsonNode::isTextual, "a text").textValue();
  }

  private static String digest(JsonMembers entry, String key) {
    return entry
        .require(
            key,
            value -> value.isTextual() && value.textValue().matches("[0-9a-f-]+"),
            "a digest that the accept goal wrote")
        .textValue();
  }

  /** Returns the members that say what changed, with which every entry starts. */
  static ObjectNode toJson(Key key) {
    return Json.object()
        .put("system", key.system)
        .put("question", key.question)
        .put("old", key.before)
        .put("new", key.after);
  }

  JsonNode toJson() {
    ObjectNode entry = toJson(key).put("count", count);
    if (!causes.isEmpty()) {
      entry.set("causes", Json.array(causes));
    }
    entry.put("reason", reason).put("logic", binding.logic);
    if (binding.of > 0) {
      entry.put("of", binding.of);
    }
    return entry
        .put("through", binding.through)
        .put("baseline", binding.baseline)
        .put("answers", binding.answers);
  }
}
