package dev.solvi.engine.internal.diff;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.source.json.JsonMembers;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.PlainJson;
import java.math.BigDecimal;
import java.util.List;

/**
 * An entry of version 1, which limits how many decisions change and not which. It covers nothing
 * until {@link UnboundAcceptanceTally} finds what it stands for.
 *
 * @param maxShift for numbers, by how much they may move in total; else zero
 */
record UnboundAcceptance(
    Acceptance.Key key, List<String> causes, long maxCount, BigDecimal maxShift, String reason) {
  private static final List<String> KEYS =
      List.of("system", "question", "old", "new", "causes", "maxCount", "maxShift", "reason");

  /** Reads an entry, and throws its first flaw. */
  static UnboundAcceptance parse(JsonMembers entry) {
    entry.refuseAllBut(KEYS);
    JsonNode maxShift = entry.find("maxShift", JsonNode::isNumber, "a number");
    return new UnboundAcceptance(
        Acceptance.Key.parse(entry),
        Json.texts(entry.require("causes", JsonNode::isArray, "a list")),
        Acceptance.number(entry, "maxCount"),
        maxShift == null ? BigDecimal.ZERO : maxShift.decimalValue().abs(),
        Acceptance.reason(entry));
  }

  /** Joins two entries for one kind of change, which version 1 kept apart by their causes. */
  UnboundAcceptance plus(UnboundAcceptance other) {
    return new UnboundAcceptance(
        key,
        causes,
        maxCount + other.maxCount,
        maxShift.add(other.maxShift),
        reason.equals(other.reason) ? reason : reason + "; " + other.reason);
  }

  JsonNode toJson() {
    ObjectNode entry = Acceptance.toJson(key);
    entry.<ObjectNode>set("causes", Json.array(causes)).put("maxCount", maxCount);
    if (maxShift.signum() != 0) {
      entry.set("maxShift", PlainJson.tree(maxShift));
    }
    return entry.put("reason", reason);
  }
}
