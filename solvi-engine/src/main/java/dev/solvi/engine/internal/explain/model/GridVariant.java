package dev.solvi.engine.internal.explain.model;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** A variant, as the number of steps by which each changed element has moved. */
record GridVariant(SortedMap<Integer, Long> steps) {
  static final GridVariant NONE = new GridVariant(Collections.emptySortedMap());

  /** Takes the steps of every element, moved or not. */
  static GridVariant of(long[] all) {
    var steps = new TreeMap<Integer, Long>();
    for (int i = 0; i < all.length; i++) {
      if (all[i] != 0) {
        steps.put(i, all[i]);
      }
    }
    return new GridVariant(steps);
  }

  long at(int index) {
    return steps.getOrDefault(index, 0L);
  }

  GridVariant with(int index, long count) {
    var next = new TreeMap<>(steps);
    next.compute(index, (same, before) -> count == 0 ? null : count);
    return new GridVariant(next);
  }

  GridVariant without(Collection<Integer> indices) {
    var next = new TreeMap<>(steps);
    indices.forEach(next::remove);
    return new GridVariant(next);
  }

  /** Returns one step in each of its directions. */
  GridVariant firstStep() {
    var next = new TreeMap<>(steps);
    next.replaceAll((index, count) -> (long) Long.signum(count));
    return new GridVariant(next);
  }

  List<Integer> indices() {
    return List.copyOf(steps.keySet());
  }

  int size() {
    return steps.size();
  }

  double length() {
    return steps.values().stream().mapToDouble(Math::abs).sum();
  }
}
