package dev.solvi.regions.internal.trial;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.protocol.SolverRequest;
import dev.solvi.engine.internal.vary.SlotLimits;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The limits that the user wrote down. A difference outside them is none. */
record WrittenLimits(SolverRequest.Space space, SlotLimits ranges, SymbolicDecision decision) {

  boolean admit(Query query) {
    return holds(List.of(), query.state())
        && Json.keys(query.given()).stream()
            .allMatch(key -> holds(keysOf(key), query.given().get(key)))
        && (query.clock() == null
            || isWithin(List.of("today"), query.clock().toLocalDate().toString()))
        && decision.meetsTheAssumptions(query);
  }

  private static List<String> keysOf(String call) {
    return List.of(call.replaceFirst("[(#].*", "").split("\\.", -1));
  }

  private boolean holds(List<String> keys, JsonNode value) {
    if (value.isObject()) {
      return Json.keys(value).stream().allMatch(key -> holds(with(keys, key), value.get(key)));
    } else if (value.isArray()) {
      return isShortEnough(with(keys, "size"), value.size())
          && IntStream.range(0, value.size()).allMatch(i -> holds(keys, value.get(i)));
    }
    if (value.isBigDecimal()
        && !isWithin(with(keys, "decimals"), String.valueOf(value.decimalValue().scale()))) {
      return false;
    }
    // The range of a text is one of lengths, and that of a date one of dates.
    boolean byLength =
        value.isTextual()
            && ranges.endsOf(keys).stream().anyMatch(end -> JsonReader.decimal(end) != null);
    return value.isNull()
        || isWithin(keys, byLength ? String.valueOf(value.asText().length()) : value.asText());
  }

  private boolean isShortEnough(List<String> keys, int size) {
    List<String> ends = ranges.endsOf(keys);
    Integer most = ends.isEmpty() || ends.get(1).isEmpty() ? space.maxItems() : null;
    return isWithin(keys, String.valueOf(size)) && (most == null || size <= most);
  }

  private boolean isWithin(List<String> keys, String value) {
    List<String> ends = ranges.endsOf(keys);
    return ends.isEmpty() || (isOrdered(ends.get(0), value) && isOrdered(value, ends.get(1)));
  }

  private static boolean isOrdered(String low, String high) {
    BigDecimal from = JsonReader.decimal(low);
    BigDecimal to = JsonReader.decimal(high);
    return low.isEmpty()
        || high.isEmpty()
        || (from != null && to != null ? from.compareTo(to) : low.compareTo(high)) <= 0;
  }

  private static List<String> with(List<String> keys, String key) {
    return Stream.concat(keys.stream(), Stream.of(key)).toList();
  }
}
