package dev.solvi.engine.internal.diff;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;

/** Counts a group's moved numbers by how far each moved, as a share of what it was. */
final class ShiftHistogram {
  private static final List<Integer> PERCENT = List.of(1, 2, 5, 10, 20, 50, 100);
  private static final List<BigDecimal> SHARES =
      PERCENT.stream().map(percent -> BigDecimal.valueOf(percent, 2)).toList();

  private final long[] counts = new long[PERCENT.size() + 1];

  /** A number that was zero has moved by more than any share. */
  void add(BigDecimal from, BigDecimal shift) {
    if (shift.signum() != 0) {
      BigDecimal size = from.abs();
      BigDecimal moved = shift.abs();
      int bin = 0;
      while (bin < SHARES.size() && moved.compareTo(size.multiply(SHARES.get(bin))) > 0) {
        bin++;
      }
      counts[bin]++;
    }
  }

  void merge(ShiftHistogram other) {
    Arrays.setAll(counts, bin -> counts[bin] + other.counts[bin]);
  }

  /**
   * Returns all bins. One whose count may not be shown looks empty, so that it cannot be placed.
   */
  List<DiffResult.Bin> bins(LongPredicate mayBeShown) {
    return IntStream.range(0, counts.length)
        .mapToObj(
            bin ->
                new DiffResult.Bin(
                    bin < PERCENT.size() ? PERCENT.get(bin) : null,
                    mayBeShown.test(counts[bin]) ? counts[bin] : 0))
        .toList();
  }
}
