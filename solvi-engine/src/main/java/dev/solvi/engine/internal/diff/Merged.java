package dev.solvi.engine.internal.diff;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;

/** Joins what two parts of a baseline have gathered, and changes neither. */
final class Merged {
  private Merged() {}

  static <T> Set<T> set(Set<T> one, Set<T> other) {
    var all = new HashSet<>(one);
    all.addAll(other);
    return all;
  }

  static <K, V> Map<K, V> map(Map<K, V> one, Map<K, V> other, BinaryOperator<V> plus) {
    var all = new HashMap<>(one);
    other.forEach((key, value) -> all.merge(key, value, plus));
    return all;
  }
}
