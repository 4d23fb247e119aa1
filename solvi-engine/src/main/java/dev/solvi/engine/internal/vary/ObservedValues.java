package dev.solvi.engine.internal.vary;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.calls.GivenAnswers;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.ReservedKeys;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the cases of a file have at one place of their states. Its size is bounded. */
public final class ObservedValues {
  private static final int MAX_VALUES = 12;
  private static final int MAX_MEMBERS = 200;
  static final int MAX_SCALE = 6;
  private static final ObservedValues NONE = new ObservedValues();

  private final Map<String, ObservedValues> members = new LinkedHashMap<>();
  private final List<JsonNode> values = new ArrayList<>();
  private @Nullable ObservedValues elements;
  private String spelling = "";
  private long seen;
  private long objects;
  private boolean wasNull;
  private int scale;

  /** Learns from one more state, or one more value of this place. */
  public void add(JsonNode value) {
    if (ReservedKeys.isOnly(GivenAnswers.IN_TURN, value)) {
      value.get(GivenAnswers.IN_TURN).forEach(this::add);
      return;
    } else if (ReadSlots.isNoValue(value)) {
      return;
    }
    seen++;
    wasNull |= value.isNull();
    if (!value.isNull() && values.size() < MAX_VALUES && !values.contains(value)) {
      values.add(value);
    }
    if (value.isBigDecimal()) {
      scale = Math.max(scale, Math.min(value.decimalValue().scale(), MAX_SCALE));
    } else if (value.isArray()) {
      elements = requireNonNullElseGet(elements, ObservedValues::new);
      value.forEach(elements::add);
    } else if (value.isObject()) {
      objects++;
      Json.members(value).forEach(member -> addMember(member.getKey(), member.getValue()));
    }
  }

  private void addMember(String name, JsonNode value) {
    String key = Names.key(name);
    if (members.size() < MAX_MEMBERS || members.containsKey(key)) {
      ObservedValues member = members.computeIfAbsent(key, unused -> new ObservedValues());
      member.spelling = name;
      member.add(value);
    }
  }

  ObservedValues member(String name) {
    return members.getOrDefault(Names.key(name), NONE);
  }

  List<String> memberNames() {
    return members.values().stream().map(member -> member.spelling).toList();
  }

  /** Whether some object at this place lacked the member. */
  boolean lacked(String name) {
    return member(name).seen < objects && members.size() < MAX_MEMBERS;
  }

  ObservedValues elements() {
    return requireNonNullElse(elements, NONE);
  }

  List<JsonNode> values() {
    return values;
  }

  boolean wasNull() {
    return wasNull;
  }

  /** Returns the most decimal places that a number here had. */
  int scale() {
    return scale;
  }
}
