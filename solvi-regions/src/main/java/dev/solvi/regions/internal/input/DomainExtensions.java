package dev.solvi.regions.internal.input;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** What the code has been seen to expect of its inputs. All items of a list are one place. */
final class DomainExtensions {
  private final Set<String> nullable = new HashSet<>();
  private final Map<String, Integer> scales = new HashMap<>();

  private static String kindOf(String place) {
    return place.replaceAll("\\[\\d+]", "[]");
  }

  /** Returns whether this is news. */
  boolean allowNull(String place) {
    return nullable.add(kindOf(place));
  }

  void allowDecimals(String place, int scale) {
    scales.merge(kindOf(place), scale, Math::max);
  }

  boolean allowsNull(InputLocation place) {
    return nullable.contains(kindOf(place.id()));
  }

  int decimalsOf(InputLocation place) {
    return scales.getOrDefault(kindOf(place.id()), 0);
  }
}
