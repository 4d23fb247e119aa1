package dev.solvi.engine.internal.subject;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** What a classifier makes of one input. The same on every machine, given the same numbers. */
public final class Probabilities {
  /** Stands in for 0, which has no logarithm. It is about the smallest {@code float}. */
  private static final double FLOOR = 1e-45;

  /** Allows for half-precision and for rounded output. */
  private static final double SLACK = 0.02;

  private final double[] values;

  private Probabilities(double[] values) {
    this.values = values;
  }

  /**
   * Takes a number for each class, or a lone one for the second of two.
   *
   * @throws IllegalArgumentException if they are no probabilities
   */
  public static Probabilities of(double... numbers) {
    double[] values =
        numbers.length == 1 ? new double[] {1 - numbers[0], numbers[0]} : numbers.clone();
    if (values.length == 0) {
      throw new IllegalArgumentException("the model gave no probabilities");
    }
    if (Arrays.stream(values).anyMatch(Double::isNaN)) {
      throw new IllegalArgumentException("the model gave NaN for a probability");
    }
    if (Arrays.stream(values).anyMatch(value -> value < -SLACK)
        || Math.abs(Arrays.stream(values).sum() - 1) > SLACK) {
      throw new IllegalArgumentException(
          "the model's probabilities must lie between 0 and 1 and add up to 1;"
              + " if these are logits or scores, apply softmax");
    }
    return new Probabilities(values);
  }

  public int classes() {
    return values.length;
  }

  /** Returns the likeliest class, or the first of several. */
  public int label() {
    int label = 0;
    for (int i = 1; i < values.length; i++) {
      label = values[i] > values[label] ? i : label;
    }
    return label;
  }

  public double get(int label) {
    return values[label];
  }

  /** Returns the cross-entropy, in a form that tells apart probabilities that round to 1. */
  public double loss(int label) {
    return StrictMath.log1p(others(label).sum() / floored(label));
  }

  /** Returns the logarithm of a class's odds against its strongest rival. */
  public double margin(int label) {
    return StrictMath.log(floored(label)) - StrictMath.log(others(label).max().orElseThrow());
  }

  public double[] logarithms() {
    return IntStream.range(0, values.length).mapToDouble(i -> StrictMath.log(floored(i))).toArray();
  }

  public boolean isSameAs(Probabilities other) {
    return Arrays.equals(values, other.values);
  }

  private DoubleStream others(int label) {
    return IntStream.range(0, values.length).filter(i -> i != label).mapToDouble(this::floored);
  }

  private double floored(int label) {
    return Math.max(values[label], FLOOR);
  }
}
