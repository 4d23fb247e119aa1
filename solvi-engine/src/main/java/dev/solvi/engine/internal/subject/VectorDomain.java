package dev.solvi.engine.internal.subject;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.List;
import java.util.OptionalDouble;

/**
 * The vectors that a classifier takes, and how they may be varied. A list of ranges or steps has
 * one entry for all elements, one for each, or none.
 *
 * @param kept the indices of the elements that never change
 * @param shape the vector's dimensions, the slowest first; empty if they are not known
 */
public record VectorDomain(
    List<Range> ranges, List<Double> steps, List<Integer> kept, List<Integer> shape) {
  public static final VectorDomain ANY =
      new VectorDomain(List.of(), List.of(), List.of(), List.of());

  /** The values of an element, with both ends. An end may be infinite. */
  public record Range(double low, double high) {
    static final Range OPEN = new Range(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

    public Range {
      require(
          low <= high,
          "a range has its lower end first, unlike " + plain(low) + ".." + plain(high));
    }

    public boolean contains(double value) {
      return low <= value && value <= high;
    }

    @Override
    public String toString() {
      return plain(low) + ".." + plain(high);
    }
  }

  public VectorDomain {
    ranges = List.copyOf(ranges);
    steps = List.copyOf(steps);
    kept = List.copyOf(kept);
    shape = List.copyOf(shape);
    steps.forEach(
        step ->
            require(step > 0 && Double.isFinite(step), "a step is above 0, unlike " + plain(step)));
    kept.forEach(index -> require(index >= 0, "an index is 0 or more, unlike " + index));
    shape.forEach(size -> require(size > 0, "a dimension is 1 or more, unlike " + size));
  }

  public Range range(int index) {
    return ranges.isEmpty() ? Range.OPEN : ranges.get(ranges.size() == 1 ? 0 : index);
  }

  public OptionalDouble step(int index) {
    return steps.isEmpty()
        ? OptionalDouble.empty()
        : OptionalDouble.of(steps.get(steps.size() == 1 ? 0 : index));
  }

  /** Returns "8 x 8". */
  public String dimensions() {
    return shape.stream().map(String::valueOf).collect(joining(" x "));
  }

  /**
   * Checks a vector, which messages call by its name.
   *
   * @throws IllegalArgumentException if it is not of this domain
   */
  public void check(String name, double[] vector) {
    int length = vector.length;
    String has = name + " has " + length + (length == 1 ? " element" : " elements");
    require(length > 0, has);
    if (!shape.isEmpty()) {
      double product = shape.stream().mapToDouble(size -> size).reduce(1, (a, b) -> a * b);
      require(product == length, has + ", and the shape is " + dimensions());
    }
    require(
        ranges.size() <= 1 || ranges.size() == length,
        has + ", and there are " + ranges.size() + " ranges");
    require(
        steps.size() <= 1 || steps.size() == length,
        has + ", and there are " + steps.size() + " steps");
    int last = kept.stream().max(Integer::compare).orElse(0);
    require(last < length, has + ", so the index " + last + " cannot be protected");
    for (int i = 0; i < length; i++) {
      if (!Double.isFinite(vector[i])) {
        throw new IllegalArgumentException(name + "[" + i + "] is no finite number");
      }
      if (!range(i).contains(vector[i])) {
        throw new IllegalArgumentException(name + "[" + i + "] is outside the range " + range(i));
      }
    }
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException(otherwise);
    }
  }

  private static String plain(double value) {
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
        : Double.isNaN(value) ? "NaN" : "";
  }
}
