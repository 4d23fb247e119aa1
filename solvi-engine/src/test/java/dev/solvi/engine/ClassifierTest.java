package dev.solvi.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import com.acme.models.Grader;
import com.acme.models.Network;
import dev.solvi.engine.Counterfactuals.Change;
import dev.solvi.engine.Counterfactuals.Measure;
import dev.solvi.engine.Counterfactuals.Variant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class ClassifierTest {
  private final Grader grader = new Grader();
  private final double[] marks = {3, 2, 5};
  private final Classifier linear = Classifier.of(grader::linear).range(0, 10).step(1);

  private static List<Change> turning(Counterfactuals found) {
    assertThat(found.turning()).as(found::toString).isPresent();
    return found.turning().orElseThrow().changes();
  }

  @Test
  void aMistakeIsExplainedByTheSmallestChangeWithItsLoss() {
    Counterfactuals found = linear.shape(1, 3).explain(marks, 1);

    assertThat(found.ok()).isFalse();
    assertThat(found.label()).isZero();
    assertThat(found.shape()).containsExactly(1, 3);
    assertThat(found.loss()).isCloseTo(-Math.log(grader.linear(marks)[1]), within(1e-9));
    assertThat(turning(found)).containsExactly(new Change(0, 3, 6));
    assertThat(found.turning().orElseThrow().loss()).isCloseTo(0.2014, within(1e-4));
    assertThat(found.failing()).isNotEmpty().allMatch(variant -> variant.label() == 0);
    assertThat(found.toString())
        .contains("expected 1, got label 0 (p 0.989), loss 4.511")
        .contains("passes with input[0] 6 (is 3; not yet with 5)");
  }

  @Test
  void anInputThatPassesIsExplainedByWhereItWouldFail() {
    Counterfactuals found = linear.explain(new double[] {8, 2, 5}, 1);

    assertThat(found.ok()).isTrue();
    assertThat(turning(found)).containsExactly(new Change(0, 8, 5));
    assertThat(found.failing()).allMatch(variant -> variant.label() == 0);
    assertThat(found.passing()).isNotEmpty().allMatch(variant -> variant.label() == 1);
  }

  @Test
  void variantsAreRankedByTheHiddenLayerIfThereIsOne() {
    Counterfactuals found = linear.hidden(grader::layer).explain(marks, 1);

    Variant first = found.passing().get(0);
    assertThat(found.measure()).isEqualTo(Measure.HIDDEN_LAYER);
    assertThat(found.notes()).contains("distance is the cosine distance of the hidden layer");
    assertThat(first.changes()).containsExactly(new Change(0, 3, 6));
    assertThat(first.distance()).isCloseTo(1 - 574.25 / Math.sqrt(565.25 * 592.25), within(1e-12));
    assertThat(found.passing()).extracting(Variant::distance).hasSize(3).isSorted();
  }

  @Test
  void withoutASoundHiddenLayerTheyAreRankedByLogProbabilities() {
    Counterfactuals plain = linear.explain(marks, 1);
    Counterfactuals broken =
        linear.hidden(at -> new double[] {at[0] > 3 ? Double.NaN : 1}).explain(marks, 1);

    assertThat(List.of(plain.measure(), broken.measure())).containsOnly(Measure.LOG_PROBABILITIES);
    assertThat(plain.toString()).contains("log-probabilities, as no hidden layer is given");
    assertThat(broken.toString()).contains("as the hidden layer gave NaN or an infinity");
  }

  @Test
  void adamFindsTheSameWithEstimatedGradientsAsWithTheModelsOwn() {
    Counterfactuals estimated = linear.explain(marks, 1);
    Counterfactuals exact = linear.gradient(grader::slope).explain(marks, 1);

    assertThat(List.of(estimated.toString(), exact.toString()))
        .allMatch(
            text -> text.matches("(?s).*input\\[0] 5 \\(is 3\\) and input\\[1] 3 .*by Adam.*"));
    assertThat(estimated.notes())
        .contains("Adam followed gradients estimated by central differences");
    assertThat(exact.notes()).contains("Adam followed the model's own gradient");
  }

  @Test
  void aGradientThatIsWrongIsNamedAndNotFollowed() {
    assertThat(linear.gradient((at, label) -> new double[] {2, 1, 0}).explain(marks, 1).toString())
        .contains("the model's own points against the slope of the loss", "by Adam");
    assertThat(linear.gradient((at, label) -> new double[2]).explain(marks, 1).toString())
        .contains("the model's own gave 2 numbers instead of 3", "by Adam");
  }

  @Test
  void adamSolvesWhatNeedsMoreElementsThanTheSparseSearchTakes() {
    Classifier mean =
        Classifier.of(at -> new double[] {Arrays.stream(at).sum() / at.length}).range(0, 1).step(1);

    Counterfactuals found = mean.maxCalls(20_000).explain(new double[400], 1);

    assertThat(turning(found)).hasSize(201);
    assertThat(found.toString()).contains("and 195 more changes", "by Adam");
  }

  @Test
  void theOneElementThatMattersIsFoundInALongVector() {
    Classifier one = Classifier.of(at -> new double[] {at[777] > 0.25 ? 0.9 : 0.1}).range(0, 1);

    assertThat(turning(one.explain(new double[1_000], 1)))
        .containsExactly(new Change(777, 0, 0.26));
  }

  @Test
  void theNearestFailingVariantsAreStepsThatGetSomewhere() {
    Classifier kinked =
        Classifier.of(at -> new double[] {(at[0] + Math.max(at[1] - 5, 0)) / 20})
            .range(0, 10)
            .step(1);

    assertThat(kinked.explain(marks, 1).failing())
        .flatExtracting(Variant::changes)
        .containsExactly(new Change(0, 3, 4));
  }

  @Test
  void aTreeIsSolvedAlthoughNoSingleChangeMovesIt() {
    Classifier tree = Classifier.of(Grader::tree).range(0, 10).step(1);

    assertThat(turning(tree.explain(new double[] {2, 5, 6, 9, 1}, 1)))
        .containsExactly(new Change(0, 2, 8), new Change(2, 6, 1), new Change(3, 9, 6));
  }

  @Test
  void eachElementMayHaveItsOwnRangeAndStep() {
    Classifier own = linear.range(new double[] {0, 0, 0}, new double[] {4, 10, 10}).step(1, 0.2, 1);

    assertThat(turning(own.explain(new double[] {3, 0.1, 5}, 1)))
        .containsExactly(new Change(1, 0.1, 6.7));
  }

  @Test
  void withNoSettingsStepsFollowEachElementsSize() {
    Classifier loan = Classifier.of(at -> new double[] {at[0] >= 41_250 && at[1] < 1 ? 1 : 0});

    assertThat(turning(loan.explain(new double[] {30_000, 0.4}, 1)))
        .containsExactly(new Change(0, 30_000, 41_300));
  }

  @Test
  void ifNothingPassesTheClosestVariantIsShown() {
    Counterfactuals found = linear.range(0, 5).protect(0).explain(marks, 1);

    assertThat(found.passing()).isEmpty();
    assertThat(found.toString())
        .contains("variants passes", "the variant that came closest:\n    input[1] 5 (is 2)");
    assertThat(linear.protect(0, 1).protect(2).explain(marks, 1).notes())
        .containsExactly(
            "the input has nothing that may be varied, as protected lists every element");
  }

  @Test
  void aVariantWithoutAnAnswerIsNoPass() {
    Classifier brittle =
        Classifier.of(
            at -> {
              if (at[0] > 3) {
                throw new IllegalStateException("too high");
              }
              return at[1] > 2 ? new double[] {0, Double.NaN} : grader.linear(at);
            });

    Counterfactuals found = brittle.range(0, 10).step(1).explain(marks, 1);

    assertThat(found.passing()).isEmpty();
    assertThat(found.toString())
        .contains("got no answer; the first: threw IllegalStateException: too high");
  }

  @Test
  void aModelMayScribbleOnItsInputAndReuseItsOutput() {
    double[] buffer = new double[2];
    UnaryOperator<double[]> thrifty =
        at -> {
          System.arraycopy(grader.linear(at), 0, buffer, 0, 2);
          Arrays.fill(at, -1);
          return buffer;
        };

    assertThat(Classifier.of(thrifty).range(0, 10).step(1).hidden(thrifty).explain(marks, 1))
        .hasToString(linear.hidden(grader::linear).explain(marks, 1).toString());
    assertThat(marks).containsExactly(3, 2, 5);
  }

  @Test
  void whatDoesNotFitIsRefusedByName() {
    refused(() -> linear.explain(marks, 2), "label must be from 0 to 1, not 2");
    refused(() -> linear.explain(new double[0], 1), "input has 0 elements");
    refused(() -> linear.explain(new double[] {1, 11}, 1), "input[1] is outside the range 0..10");
    refused(() -> linear.explain(new double[] {Double.NaN}, 1), "input[0] is no finite number");
    refused(() -> linear.protect(3).explain(marks, 1), "the index 3 cannot be protected");
    refused(() -> linear.shape(2, 2).explain(marks, 1), "3 elements, and the shape is 2 x 2");
    refused(() -> linear.step(1, 2).explain(marks, 1), "there are 2 steps");
    refused(() -> linear.range(5, 1), "lower end first, unlike 5..1");
    refused(() -> linear.step(0), "a step is above 0");
    refused(() -> Classifier.of(Grader::logits).explain(marks, 1), "apply softmax");
  }

  private static void refused(ThrowingCallable call, String message) {
    assertThatIllegalArgumentException().isThrownBy(call).withMessageContaining(message);
  }

  @Property(seed = "5", tries = 40)
  void noCallLeavesTheDomainOrTheBudgetAndASeedRepeats(@ForAll long seed) {
    var random = new Random(seed);
    var network = new Network(6, 1, 5, 3, random);
    double[] input = random.doubles(6, -1, 2).toArray();
    int kept = random.nextInt(6);
    int label = random.nextInt(3);
    int budget = random.nextInt(1_500);
    var calls = new ArrayList<double[]>();
    Classifier classifier =
        Classifier.of(
                at -> {
                  calls.add(at.clone());
                  return network.probabilities(at);
                })
            .range(-1, 2)
            .step(random.nextDouble(0.01, 4))
            .protect(kept)
            .seed(seed)
            .maxCalls(budget);

    Counterfactuals found = classifier.explain(input, label);

    assertThat(calls)
        .hasSize(found.tries() + 1)
        .hasSizeLessThanOrEqualTo(budget + 1)
        .allMatch(at -> at[kept] == input[kept])
        .allMatch(at -> Arrays.stream(at).allMatch(value -> value >= -1 && value <= 2));
    assertThat(found.passing()).allMatch(variant -> wins(network, variant, label));
    assertThat(found.failing()).noneMatch(variant -> wins(network, variant, label));
    assertThat(classifier.explain(input, label)).hasToString(found.toString());
  }

  private static boolean wins(Network network, Variant variant, int label) {
    double[] probabilities = network.probabilities(variant.input());
    return Arrays.stream(probabilities).allMatch(other -> other <= probabilities[label]);
  }
}
