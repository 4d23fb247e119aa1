package dev.solvi.engine.internal.vary;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.Names;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The user's frozen fields and ranges. A name such as {@code applicant.age} or just {@code age}
 * means every place whose keys end so.
 */
public final class SlotLimits {
  /** A range that cannot be read. The message is for the user. */
  public static final class BadRange extends IllegalArgumentException {
    BadRange(String message) {
      super(message);
    }
  }

  /** An end is empty if it is open. */
  private record Range(String low, String high) {
    /** Dates and times in ISO form sort as their texts do. */
    boolean holds(String text) {
      boolean numeric = JsonReader.decimal(low) != null || JsonReader.decimal(high) != null;
      return (!numeric || JsonReader.decimal(text) != null)
          && !text.isEmpty()
          && isOrdered(low, text)
          && isOrdered(text, high);
    }
  }

  private final Map<String, List<String>> names = new LinkedHashMap<>();
  private final Set<String> frozen;
  private final Map<String, Range> ranges = new HashMap<>();
  private final Set<String> used = new HashSet<>();

  /**
   * Takes names, and ranges such as {@code age=18..99} or {@code start=2026-01-01..}.
   *
   * @throws BadRange if a range is not of that form
   */
  public SlotLimits(List<String> frozen, List<String> ranges) {
    this.frozen = Set.copyOf(frozen);
    frozen.forEach(this::name);
    for (String text : ranges) {
      Matcher parts = Pattern.compile("([^=]+?)\\s*=\\s*(\\S*?)\\s*\\.\\.\\s*(\\S*)").matcher(text);
      if (!parts.matches() || !isOrdered(parts.group(2), parts.group(3))) {
        throw new BadRange(
            "solvi.ranges has \""
                + text
                + "\"; write age=18..99, with the lower end first, or start=2026-01-01..");
      }
      name(parts.group(1));
      this.ranges.put(parts.group(1), new Range(parts.group(2), parts.group(3)));
    }
  }

  public static SlotLimits none() {
    return new SlotLimits(List.of(), List.of());
  }

  private static boolean isOrdered(String low, String high) {
    BigDecimal from = JsonReader.decimal(low);
    BigDecimal to = JsonReader.decimal(high);
    if (low.isEmpty() || high.isEmpty()) {
      return !(low + high).isEmpty();
    }
    return (from != null && to != null) ? from.compareTo(to) <= 0 : low.compareTo(high) <= 0;
  }

  private void name(String name) {
    names.put(
        name,
        Stream.of(name.replaceAll("\\[[^]]*]", "").split("\\.", -1)).map(Names::key).toList());
  }

  /** Returns the names that have not yet limited anything. */
  public List<String> unused() {
    return names.keySet().stream().filter(name -> !used.contains(name)).toList();
  }

  boolean isFrozen(StatePath place) {
    List<String> found = namesOf(place).stream().filter(frozen::contains).toList();
    used.addAll(found);
    return !found.isEmpty();
  }

  /**
   * Returns the two ends, each perhaps empty, of the range for the place with these keys; none if
   * it has no range.
   */
  public List<String> endsOf(List<String> keys) {
    for (String name : namesOf(new StatePath(List.copyOf(keys)))) {
      Range range = ranges.get(name);
      if (range != null) {
        used.add(name);
        return List.of(range.low(), range.high());
      }
    }
    return List.of();
  }

  /** Returns the axis as the place's range narrows it. */
  NumberAxis narrowed(StatePath place, NumberAxis axis) {
    for (String name : namesOf(place)) {
      Range range = ranges.get(name);
      if (range != null && fits(axis, range.low()) && fits(axis, range.high())) {
        used.add(name);
        return axis.within(axis.position(range.low()), axis.position(range.high()));
      }
    }
    return axis;
  }

  private static boolean fits(NumberAxis axis, String end) {
    return end.isEmpty() || axis.position(end) != null;
  }

  /** Whether a variant keeps all that is frozen, and moves nothing out of its range. */
  public boolean admit(JsonNode original, JsonNode variant) {
    return names.isEmpty() || admit(StatePath.ROOT, original, variant);
  }

  private boolean admit(StatePath place, JsonNode before, JsonNode after) {
    if (before.equals(after)) {
      return true;
    }
    if (isFrozen(place) || !isInRange(place, after)) {
      return false;
    }
    var steps = new LinkedHashSet<Object>(Json.keys(before));
    steps.addAll(Json.keys(after));
    IntStream.range(
            0, Math.max(before.isArray() ? before.size() : 0, after.isArray() ? after.size() : 0))
        .forEach(steps::add);
    return steps.stream()
        .allMatch(
            step ->
                admit(
                    place.then(step), StatePath.child(before, step), StatePath.child(after, step)));
  }

  private boolean isInRange(StatePath place, JsonNode value) {
    boolean isScalar = value.isValueNode() && !value.isNull();
    return !isScalar
        || namesOf(place).stream()
            .map(ranges::get)
            .allMatch(range -> range == null || range.holds(value.asText()));
  }

  private List<String> namesOf(StatePath place) {
    if (names.isEmpty()) {
      return List.of();
    }
    List<String> keys = place.keys().stream().map(Names::key).toList();
    var found = new ArrayList<String>();
    for (Map.Entry<String, List<String>> name : names.entrySet()) {
      int start = keys.size() - name.getValue().size();
      boolean itsCollaborator =
          place.read() != null
              && frozen.contains(name.getKey())
              && keys.subList(0, 1).equals(name.getValue());
      if (itsCollaborator
          || (start >= 0 && keys.subList(start, keys.size()).equals(name.getValue()))) {
        found.add(name.getKey());
      }
    }
    return found;
  }
}
