package dev.solvi.engine.internal.explain.model;

import dev.solvi.engine.internal.model.StackTraces;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.subject.Probabilities;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A classifier as the search calls it. Each function may keep or change the array that it is given,
 * and may throw.
 *
 * @param gradient of the loss for the expected label, by the input
 */
public record ModelFunctions(
    Function<double[], Probabilities> probabilities,
    @Nullable UnaryOperator<double[]> hidden,
    @Nullable UnaryOperator<double[]> gradient) {

  /** A call without a result. The message is for the user. */
  public static final class NoResult extends RuntimeException {
    public NoResult(String message) {
      super(message, null, false, false);
    }
  }

  /** Says why a call had no result. */
  static String why(RuntimeException thrown) {
    return thrown instanceof NoResult
        ? String.valueOf(thrown.getMessage())
        : "threw " + StackTraces.describe(thrown);
  }

  /** Returns numbers that are all finite, if there are as many as there should be. */
  static double[] checked(double @Nullable [] numbers, int count) {
    if (numbers == null || numbers.length == 0) {
      throw new NoResult("gave no numbers");
    }
    if (numbers.length != count) {
      throw new NoResult("gave " + Text.count(numbers.length, "number") + " instead of " + count);
    }
    if (!Arrays.stream(numbers).allMatch(Double::isFinite)) {
      throw new NoResult("gave NaN or an infinity");
    }
    return numbers.clone();
  }
}
