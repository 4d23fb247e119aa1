package com.acme;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** One side of a rollout. The buckets map an upper bound in ms to a cumulative count. */
public record Traffic(long requests, long errors, Optional<Map<String, Long>> latencyBuckets) {
  double p95() {
    var buckets = new TreeMap<Double, Long>();
    latencyBuckets
        .orElse(Map.of())
        .forEach(
            (bound, count) -> buckets.put(Double.valueOf(bound.replace("Inf", "Infinity")), count));
    if (buckets.isEmpty()) {
      throw new IllegalArgumentException("no latency histogram");
    }
    double target = 0.95 * buckets.lastEntry().getValue();
    Map.Entry<Double, Long> reached =
        buckets.entrySet().stream()
            .filter(bucket -> bucket.getValue() >= target)
            .findFirst()
            .orElseThrow();
    Map.Entry<Double, Long> previous =
        Optional.ofNullable(buckets.lowerEntry(reached.getKey())).orElse(Map.entry(0.0, 0L));
    if (reached.getKey().isInfinite()) {
      return previous.getKey();
    }
    return previous.getKey()
        + (reached.getKey() - previous.getKey())
            * (target - previous.getValue())
            / Math.max(reached.getValue() - previous.getValue(), 1);
  }
}
