package dev.solvi.engine.internal.diff.impact;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/**
 * Adds up values by key in bounded memory. With too many keys it goes over to coarser ones, and
 * after the coarsest it keeps nothing. How far it goes depends only on the set of all keys, so the
 * result does not depend on their order, nor on how they were divided among maps that are merged.
 */
final class CoarseningMap<K, V> {
  static final int MAX_KEYS = 10_000;

  private final BinaryOperator<V> plus;
  private final List<UnaryOperator<K>> steps;
  private Map<K, V> values = new HashMap<>();
  private int level;

  CoarseningMap(BinaryOperator<V> plus, List<UnaryOperator<K>> steps) {
    this.plus = plus;
    this.steps = steps;
  }

  void add(K key, V value) {
    if (!isLost()) {
      K coarse = key;
      for (int i = 0; i < level; i++) {
        coarse = steps.get(i).apply(coarse);
      }
      values.merge(coarse, value, plus);
      if (values.size() > MAX_KEYS) {
        coarsen();
      }
    }
  }

  /** Adds the values of another map, which has taken so many steps. */
  void merge(Map<K, V> others, int theirLevel) {
    while (level < theirLevel) {
      coarsen();
    }
    others.forEach(this::add);
  }

  int level() {
    return level;
  }

  private void coarsen() {
    Map<K, V> finer = values;
    values = new HashMap<>();
    level++;
    finer.forEach(this::add);
  }

  boolean isExact() {
    return level == 0;
  }

  boolean isLost() {
    return level > steps.size();
  }

  Map<K, V> values() {
    return values;
  }
}
