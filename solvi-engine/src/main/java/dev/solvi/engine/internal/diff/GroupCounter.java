package dev.solvi.engine.internal.diff;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Counts things by a key, with their first few examples, in bounded memory. */
final class GroupCounter<K> {
  private static final int MAX_KEYS = 1000;
  private static final int MAX_EXAMPLES = 3;

  /** The things of one key. */
  static final class Bucket {
    final List<String> examples = new ArrayList<>();
    final ShiftHistogram shifts = new ShiftHistogram();
    long count;
    BigDecimal base = BigDecimal.ZERO;
    BigDecimal shift = BigDecimal.ZERO;

    void add(BigDecimal from, BigDecimal moved) {
      base = base.add(from);
      shift = shift.add(moved);
      shifts.add(from, moved);
    }
  }

  private final Map<K, Bucket> buckets = new LinkedHashMap<>();
  private final UnaryOperator<K> overflow;

  /** Once there are too many keys, a new one is replaced by its overflow key. */
  GroupCounter(UnaryOperator<K> overflow) {
    this.overflow = overflow;
  }

  Bucket count(K key, Supplier<String> example) {
    Bucket bucket = buckets.get(key);
    if (bucket == null) {
      bucket =
          buckets.computeIfAbsent(
              buckets.size() < MAX_KEYS ? key : overflow.apply(key), unused -> new Bucket());
    }
    if (bucket.count++ < MAX_EXAMPLES) {
      bucket.examples.add(example.get());
    }
    return bucket;
  }

  /** Returns what is made of each bucket, the largest first. */
  <T> List<T> map(BiFunction<K, Bucket, T> mapper) {
    return buckets.entrySet().stream()
        .sorted(Comparator.comparingLong(bucket -> -bucket.getValue().count))
        .map(bucket -> mapper.apply(bucket.getKey(), bucket.getValue()))
        .toList();
  }
}
