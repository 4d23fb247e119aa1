package dev.solvi.engine.internal.explain.model;

import dev.solvi.engine.internal.explain.model.ModelTrials.Trial;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How far the model finds each of some variants from the original.
 *
 * @param distances cosine distances, from 0 to 2, in the order of the variants
 * @param byHiddenLayer false if they are those of the log-probabilities
 */
record HiddenLayerDistance(List<Double> distances, boolean byHiddenLayer, String note) {

  /**
   * One ranking needs one measure, so a hidden layer that fails for any variant serves for none.
   */
  static HiddenLayerDistance of(
      List<Trial> variants, ModelTrials trials, @Nullable UnaryOperator<double[]> hidden) {
    String why = "no hidden layer is given";
    if (hidden != null) {
      try {
        double[] first = hidden.apply(trials.grid().vector(GridVariant.NONE));
        double[] original = ModelFunctions.checked(first, first == null ? 0 : first.length);
        return new HiddenLayerDistance(
            variants.stream()
                .map(variant -> hidden.apply(trials.grid().vector(variant.shift())))
                .map(
                    layer ->
                        cosineDistance(original, ModelFunctions.checked(layer, original.length)))
                .toList(),
            true,
            "distance is the cosine distance of the hidden layer");
      } catch (RuntimeException e) {
        why = "the hidden layer " + ModelFunctions.why(e);
      }
    }
    double[] original = trials.original().probabilities().logarithms();
    return new HiddenLayerDistance(
        variants.stream()
            .map(variant -> cosineDistance(original, variant.probabilities().logarithms()))
            .toList(),
        false,
        "distance is the cosine distance of the log-probabilities, as " + why);
  }

  /** A layer of zeros has no direction, and counts as at right angles to any other. */
  private static double cosineDistance(double[] one, double[] other) {
    if (Arrays.equals(one, other)) {
      return 0;
    }
    double cosine = dot(one, other) / (Math.sqrt(dot(one, one)) * Math.sqrt(dot(other, other)));
    return Double.isFinite(cosine) ? Math.max(0, 1 - cosine) : 1;
  }

  private static double dot(double[] one, double[] other) {
    double sum = 0;
    for (int i = 0; i < one.length; i++) {
      sum += one[i] * other[i];
    }
    return sum;
  }
}
