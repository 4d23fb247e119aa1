package dev.solvi.engine.internal.diff;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.source.json.JsonMembers;
import dev.solvi.internal.diff.Transition;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.PlainJson;
import java.math.BigDecimal;
import java.util.List;

/**
 * One entry of the accept file: changes of one kind are intended, up to a bound.
 *
 * @param maxShift for numbers, by how much they may move in total; else zero
 */
record Acceptance(Key key, long maxCount, BigDecimal maxShift, String reason) {
  private static final List<String> KEYS =
      List.of("system", "question", "old", "new", "causes", "maxCount", "maxShift", "reason");

  /** A kind of change without its line numbers, which move. */
  record Key(String system, String question, String before, String after, List<String> causes) {
    static Key of(String system, String question, Transition moved, List<ChangeCause> causes) {
      return new Key(
          system,
          question,
          moved.before(),
          moved.after(),
          causes.stream()
              .map(
                  cause ->
                      cause.name().isEmpty() ? cause.word() : cause.name() + ": " + cause.word())
              .toList());
    }

    /**
     * Whether this tells no cause from another, as in a method's diff without the earlier build.
     */
    boolean hasNoCause() {
      return causes.equals(List.of(ChangeCause.UNKNOWN.word()));
    }

    /** Whether both are for the same change, and just one of them knows its cause. */
    boolean isTheSameButForAKnownCause(Key other) {
      return hasNoCause() != other.hasNoCause() && withoutCauses().equals(other.withoutCauses());
    }

    Key withoutCauses() {
      return new Key(system, question, before, after, List.of());
    }

    @Override
    public String toString() {
      return system + " " + question + " " + before + " -> " + after + " " + causes;
    }
  }

  /** Reads an entry, and throws its first flaw. */
  static Acceptance parse(JsonMembers entry) {
    entry.refuseAllBut(KEYS);
    JsonNode maxShift = entry.find("maxShift", JsonNode::isNumber, "a number");
    return new Acceptance(
        new Key(
            text(entry, "system"),
            text(entry, "question"),
            text(entry, "old"),
            text(entry, "new"),
            Json.texts(entry.require("causes", JsonNode::isArray, "a list"))),
        entry
            .require(
                "maxCount",
                count ->
                    count.canConvertToExactIntegral()
                        && count.canConvertToLong()
                        && count.longValue() >= 0,
                "a whole number, 0 or more")
            .longValue(),
        maxShift == null ? BigDecimal.ZERO : maxShift.decimalValue().abs(),
        entry
            .require(
                "reason", reason -> reason.isTextual() && !reason.textValue().isBlank(), "a text")
            .textValue());
  }

  private static String text(JsonMembers entry, String key) {
    return entry.require(key, JsonNode::isTextual, "a text").textValue();
  }

  JsonNode toJson() {
    ObjectNode entry =
        Json.object()
            .put("system", key.system)
            .put("question", key.question)
            .put("old", key.before)
            .put("new", key.after);
    entry.<ObjectNode>set("causes", Json.array(key.causes)).put("maxCount", maxCount);
    if (maxShift.signum() != 0) {
      entry.set("maxShift", PlainJson.tree(maxShift));
    }
    return entry.put("reason", reason);
  }
}
