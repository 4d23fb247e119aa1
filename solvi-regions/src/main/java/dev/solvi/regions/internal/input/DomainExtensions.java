package dev.solvi.regions.internal.input;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * The nulls and decimal places that runs have hinted at. They outlive the domain that they widen,
 * and all items of a list share theirs.
 */
final class DomainExtensions {
  private final Set<String> nullable = new HashSet<>();
  private final Map<String, Integer> scales = new HashMap<>();

  private static String withoutIndices(String place) {
    return place.replaceAll("\\[\\d+]", "[]");
  }

  /** Allows null at a location, and returns whether it was not allowed before. */
  boolean allowNull(String place) {
    return nullable.add(withoutIndices(place));
  }

  void allowDecimals(String place, int scale) {
    scales.merge(withoutIndices(place), scale, Math::max);
  }

  boolean allowsNull(InputLocation place) {
    return nullable.contains(withoutIndices(place.id()));
  }

  int decimalsOf(InputLocation place) {
    return scales.getOrDefault(withoutIndices(place.id()), 0);
  }
}
