package dev.solvi.engine.internal.vary;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.json.Json;
import java.util.Map;

/**
 * A hash that tells the variants of a state apart, and is the same in every JVM. Jackson's own
 * confuses variants that differ in two places.
 */
public final class StateHash {
  private StateHash() {}

  public static long of(JsonNode value) {
    if (value instanceof StateKeyMap shared) {
      return shared.stateHash();
    } else if (!value.isContainerNode()) {
      return value.isBigDecimal()
          ? value.decimalValue().hashCode()
          : value.isNull() ? -1 : value.hashCode();
    }
    long hash = value.isArray() ? 1 : 0;
    if (value.isArray()) {
      for (int i = 0; i < value.size(); i++) {
        hash += scrambled(i, of(value.get(i)));
      }
    } else {
      for (Map.Entry<String, JsonNode> member : Json.members(value)) {
        hash += ofMember(member.getKey(), member.getValue());
      }
    }
    return hash;
  }

  /** An object's hash is the sum of these, so that of a variant follows from its parent's. */
  static long ofMember(String key, JsonNode value) {
    return scrambled(key.hashCode(), of(value));
  }

  private static long scrambled(int place, long hash) {
    long mixed = (hash + (place + 1L) * 0x9e3779b97f4a7c15L) * 0xbf58476d1ce4e5b9L;
    return (mixed ^ (mixed >>> 32)) * 0x94d049bb133111ebL;
  }
}
