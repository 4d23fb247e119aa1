package dev.solvi.engine.internal.explain.model;

import static java.util.Comparator.comparingLong;

import dev.solvi.engine.internal.subject.VectorDomain;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The inputs that may be tried: each element lies a whole number of steps from where it was, or at
 * an end of its range. Every search moves on this grid, so none can leave a range or touch what is
 * protected.
 */
public final class InputGrid {
  /** A default step is the largest power of ten that goes so many times into an element's scale. */
  private static final int STEPS_IN_A_SCALE = 50;

  /** Where a range is open, an element goes so many times its scale. */
  private static final int REACH = 1_000;

  private static final VectorDomain.Range FINITE =
      new VectorDomain.Range(-Double.MAX_VALUE, Double.MAX_VALUE);
  private static final int EVEN_LEVELS = 16;
  private static final long MAX_STEPS = 1L << 50;

  private final double[] input;
  private final List<VectorDomain.Range> ranges = new ArrayList<>();
  private final double[] step;
  private final long[] least;
  private final long[] most;
  private final List<Integer> free;
  private final boolean allProtected;

  /** Lays the grid around an input that the domain has checked. */
  public InputGrid(double[] input, VectorDomain domain) {
    this(input, domain, FINITE, false);
  }

  /**
   * Lays the grid within further limits.
   *
   * @param limit an element stays within this too, and stays as it is if it lies outside
   * @param whole whether the model takes whole numbers only
   */
  public InputGrid(double[] input, VectorDomain domain, VectorDomain.Range limit, boolean whole) {
    this.input = input.clone();
    this.step = new double[input.length];
    this.least = new long[input.length];
    this.most = new long[input.length];
    Set<Integer> kept = Set.copyOf(domain.kept());
    for (int i = 0; i < input.length; i++) {
      VectorDomain.Range range = domain.range(i);
      double width = range.high() - range.low();
      double scale =
          width > 0 && Double.isFinite(width) ? width : input[i] == 0 ? 1 : Math.abs(input[i]);
      double size = domain.step(i).orElseGet(() -> powerOfTenBelow(scale / STEPS_IN_A_SCALE));
      step[i] = whole ? Math.ceil(size) : size;
      double reach = REACH * Math.max(scale, step[i]);
      double low = Double.isFinite(range.low()) ? range.low() : input[i] - reach;
      double high = Double.isFinite(range.high()) ? range.high() : input[i] + reach;
      ranges.add(
          kept.contains(i) || !limit.contains(input[i])
              ? new VectorDomain.Range(input[i], input[i])
              : new VectorDomain.Range(Math.max(low, limit.low()), Math.min(high, limit.high())));
      least[i] = -stepsTo(i, ranges.get(i).low());
      most[i] = stepsTo(i, ranges.get(i).high());
    }
    this.allProtected = IntStream.range(0, input.length).allMatch(kept::contains);
    this.free = IntStream.range(0, input.length).filter(i -> least[i] < most[i]).boxed().toList();
  }

  private static double powerOfTenBelow(double value) {
    BigDecimal decimal = BigDecimal.valueOf(Math.max(value, Double.MIN_NORMAL));
    return BigDecimal.ONE
        .scaleByPowerOfTen(decimal.precision() - decimal.scale() - 1)
        .doubleValue();
  }

  /** Counts in decimals, since 0.3 / 0.1 is not 3 in binary. */
  private long stepsTo(int index, double end) {
    return BigDecimal.valueOf(end)
        .subtract(BigDecimal.valueOf(input[index]))
        .abs()
        .divide(BigDecimal.valueOf(step[index]), 0, RoundingMode.UP)
        .min(BigDecimal.valueOf(MAX_STEPS))
        .longValue();
  }

  int length() {
    return input.length;
  }

  /** Returns the indices of the elements that can move. */
  List<Integer> free() {
    return free;
  }

  boolean isAllProtected() {
    return allProtected;
  }

  double step(int index) {
    return step[index];
  }

  double clamp(int index, double steps) {
    return Math.max((double) least[index], Math.min(steps, (double) most[index]));
  }

  /** Returns the steps to the ends of an element's range, unless it is there already. */
  long[] ends(int index) {
    return LongStream.of(least[index], most[index]).filter(steps -> steps != 0).toArray();
  }

  /** Returns steps that cover an element's range, closely near its value; the nearest first. */
  long[] levels(int index) {
    long width = most[index] - least[index];
    LongStream even =
        LongStream.rangeClosed(0, EVEN_LEVELS).map(i -> least[index] + width * i / EVEN_LEVELS);
    LongStream near =
        LongStream.iterate(1, steps -> steps < width, steps -> 2 * steps)
            .flatMap(steps -> LongStream.of(-steps, steps));
    return LongStream.concat(even, near)
        .filter(steps -> steps != 0 && steps >= least[index] && steps <= most[index])
        .distinct()
        .boxed()
        .sorted(comparingLong(Math::abs))
        .mapToLong(Long::longValue)
        .toArray();
  }

  /** Returns an element's value so many steps on, in which 0.1 and 0.2 make 0.3. */
  double value(int index, long steps) {
    if (steps == 0) {
      return input[index];
    }
    double value =
        BigDecimal.valueOf(step[index])
            .multiply(BigDecimal.valueOf(steps))
            .add(BigDecimal.valueOf(input[index]))
            .doubleValue();
    VectorDomain.Range range = ranges.get(index);
    return Math.max(range.low(), Math.min(value, range.high()));
  }

  double[] vector(GridVariant shift) {
    double[] vector = input.clone();
    shift.steps().forEach((index, steps) -> vector[index] = value(index, steps));
    return vector;
  }

  /** Returns the variant that is most like another vector of this length. */
  GridVariant towards(double[] other) {
    long[] steps = new long[input.length];
    Arrays.setAll(steps, i -> Math.round(clamp(i, (other[i] - input[i]) / step[i])));
    return GridVariant.of(steps);
  }
}
