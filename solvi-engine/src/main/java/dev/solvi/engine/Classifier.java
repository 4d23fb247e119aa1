package dev.solvi.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.solvi.engine.internal.explain.ModelExplanations;
import dev.solvi.engine.internal.explain.model.InputGrid;
import dev.solvi.engine.internal.explain.model.ModelFindings;
import dev.solvi.engine.internal.explain.model.ModelFunctions;
import dev.solvi.engine.internal.explain.model.ModelSearch;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.subject.Probabilities;
import dev.solvi.engine.internal.subject.VectorDomain;
import dev.solvi.engine.internal.variant.SearchBudget;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A model from a numeric vector to class probabilities, whose answers can be explained by the
 * nearest inputs that get another.
 *
 * <pre>{@code
 * Classifier digits = Classifier.of(net::probabilities).hidden(net::hidden).range(0, 16).step(1);
 * Counterfactuals found = digits.explain(image, 7);
 * assertTrue(found.ok(), found::toString);
 * }</pre>
 *
 * <p>Instances are immutable. The functions are called on the caller's thread, each time with a new
 * array, and a hang in them cannot be stopped.
 */
public final class Classifier {
  private static final String INPUT = "input";

  /** The gradient of the loss, which is the negative logarithm of a label's probability. */
  @FunctionalInterface
  public interface Gradient {
    /** Returns the derivative of the loss by each element of the input. */
    double[] at(double[] input, int label);
  }

  private final UnaryOperator<double[]> probabilities;
  private final @Nullable UnaryOperator<double[]> hidden;
  private final @Nullable Gradient gradient;
  private final VectorDomain domain;
  private final long seed;
  private final int maxCalls;

  private Classifier(
      UnaryOperator<double[]> probabilities,
      @Nullable UnaryOperator<double[]> hidden,
      @Nullable Gradient gradient,
      VectorDomain domain,
      long seed,
      int maxCalls) {
    this.probabilities = probabilities;
    this.hidden = hidden;
    this.gradient = gradient;
    this.domain = domain;
    this.seed = seed;
    this.maxCalls = maxCalls;
  }

  /** Takes a function to each class's probability, or to that of the second of two alone. */
  public static Classifier of(UnaryOperator<double[]> probabilities) {
    int calls = SearchSettings.NONE.explaining().variants() * SearchBudget.CALLS_PER_VARIANT;
    return new Classifier(
        requireNonNull(probabilities, "probabilities"), null, null, VectorDomain.ANY, 0, calls);
  }

  /** Ranks variants by this layer's cosine distance, in place of the log-probabilities'. */
  public Classifier hidden(UnaryOperator<double[]> layer) {
    return new Classifier(
        probabilities, requireNonNull(layer, "layer"), gradient, domain, seed, maxCalls);
  }

  /** Follows this gradient, in place of an estimated one. */
  public Classifier gradient(Gradient exact) {
    return new Classifier(
        probabilities, hidden, requireNonNull(exact, "exact"), domain, seed, maxCalls);
  }

  /** Keeps every element within a range, of which an end may be infinite. */
  public Classifier range(double low, double high) {
    return range(new double[] {low}, new double[] {high});
  }

  /** Keeps each element within a range of its own. */
  public Classifier range(double[] low, double[] high) {
    if (low.length != high.length) {
      throw new IllegalArgumentException(
          "there are " + low.length + " lower ends and " + high.length + " upper ones");
    }
    List<VectorDomain.Range> ranges =
        IntStream.range(0, low.length)
            .mapToObj(i -> new VectorDomain.Range(low[i], high[i]))
            .toList();
    return with(new VectorDomain(ranges, domain.steps(), domain.kept(), domain.shape()));
  }

  /** Moves elements by multiples of a step, which is Adam's learning rate: one, or one for each. */
  public Classifier step(double... sizes) {
    List<Double> steps = Arrays.stream(sizes).boxed().toList();
    return with(new VectorDomain(domain.ranges(), steps, domain.kept(), domain.shape()));
  }

  /** Never changes these elements, besides those that are protected already. */
  public Classifier protect(int... indices) {
    List<Integer> kept =
        Stream.concat(domain.kept().stream(), Arrays.stream(indices).boxed()).toList();
    return with(new VectorDomain(domain.ranges(), domain.steps(), kept, domain.shape()));
  }

  /** States the input's dimensions, the slowest first: the rows of an image, then its columns. */
  public Classifier shape(int... dimensions) {
    List<Integer> shape = Arrays.stream(dimensions).boxed().toList();
    return with(new VectorDomain(domain.ranges(), domain.steps(), domain.kept(), shape));
  }

  /** Sets all randomness; by default 0. */
  public Classifier seed(long value) {
    return new Classifier(probabilities, hidden, gradient, domain, value, maxCalls);
  }

  /** Asks the probabilities of at most so many variants of an input; by default 100,000. */
  public Classifier maxCalls(int count) {
    return new Classifier(probabilities, hidden, gradient, domain, seed, Fuzz.requireCount(count));
  }

  private Classifier with(VectorDomain other) {
    return new Classifier(probabilities, hidden, gradient, other, seed, maxCalls);
  }

  /**
   * Finds the nearest inputs that get a label; or if this one gets it, the nearest that do not.
   *
   * @param label the right class, counted from 0
   * @throws IllegalArgumentException if the input does not fit the settings, the model gives no
   *     probabilities for it, or there is no such label
   */
  public Counterfactuals explain(double[] input, int label) {
    domain.check(INPUT, input);
    Probabilities original = probabilitiesOf(input.clone());
    if (label < 0 || label >= original.classes()) {
      throw new IllegalArgumentException(
          "label must be from 0 to " + (original.classes() - 1) + ", not " + label);
    }
    Gradient exact = gradient;
    var functions =
        new ModelFunctions(
            this::probabilitiesOf, hidden, exact == null ? null : at -> exact.at(at, label));
    var budget = new SearchBudget(maxCalls, Duration.ZERO, () -> false);
    ModelFindings findings =
        new ModelSearch(functions, new InputGrid(input, domain), original, label, budget)
            .run(new SplittableRandom(seed), List.of());
    return new Counterfactuals(
        input, new ModelExplanations(findings, INPUT, domain, String::valueOf));
  }

  private Probabilities probabilitiesOf(double[] input) {
    return Probabilities.of(requireNonNullElse(probabilities.apply(input), new double[0]));
  }
}
