package dev.solvi.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.acme.models.Digits;
import com.acme.models.Network;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Explains every mistake that a small network makes on handwritten digits. */
@Tag("current-jackson")
class DigitsTest {
  private static final String SKIPPED =
      "The digits tests are skipped: set SOLVI_TEST_DIGITS to digits.csv.gz, as .ci/run does";

  /** The outermost ring of the image. */
  private static final int[] BORDER =
      IntStream.range(0, 64).filter(i -> i < 8 || i >= 56 || i % 8 == 0 || i % 8 == 7).toArray();

  @BeforeAll
  static void sayIfSkipped() {
    if (Digits.FILE.isEmpty()) {
      System.err.println("[WARNING] " + SKIPPED); // Surefire counts skips, but gives no reason
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void everyMistakeGetsAPassingVariantOfFewPixels(boolean withItsInsides) throws IOException {
    assumeFalse(Digits.FILE.isEmpty(), SKIPPED);
    Network network = Digits.trained();
    Classifier opaque = Classifier.of(network::probabilities).range(0, 16).step(1).protect(BORDER);
    Classifier classifier =
        withItsInsides ? opaque.hidden(network::hidden).gradient(network::gradient) : opaque;
    List<Digits.Image> images = Digits.heldOut();
    List<Digits.Image> mistakes =
        images.stream().filter(image -> digitOf(network, image.pixels) != image.digit).toList();
    assertThat(mistakes).hasSizeBetween(20, images.size() / 10);

    var fewest = new ArrayList<Integer>();
    var nearest = new ArrayList<Integer>();
    var calls = new ArrayList<Integer>();
    for (Digits.Image image : mistakes) {
      Counterfactuals found = classifier.explain(image.pixels, image.digit);

      assertThat(found.passing()).as(found::toString).isNotEmpty();
      for (Counterfactuals.Variant variant : found.passing()) {
        double[] pixels = variant.input();
        assertThat(digitOf(network, pixels)).isEqualTo(image.digit);
        assertThat(Arrays.stream(pixels)).allMatch(p -> p >= 0 && p <= 16 && p == Math.rint(p));
        assertThat(Arrays.stream(BORDER)).allMatch(i -> pixels[i] == image.pixels[i]);
      }
      fewest.add(found.turning().orElseThrow().changes().size());
      nearest.add(found.passing().get(0).changes().size());
      calls.add(found.tries());
    }

    System.out.printf(
        Locale.ROOT,
        "%d mistakes in %d digits; pixels changed: median %d, most %d, of the nearest %d; calls %d%n",
        mistakes.size(),
        images.size(),
        median(fewest),
        Collections.max(fewest),
        median(nearest),
        median(calls));
    assertThat(median(fewest)).isLessThanOrEqualTo(3);
  }

  private static int digitOf(Network network, double[] pixels) {
    List<Double> probabilities = Arrays.stream(network.probabilities(pixels)).boxed().toList();
    return probabilities.indexOf(Collections.max(probabilities));
  }

  private static int median(List<Integer> counts) {
    return counts.stream().sorted().toList().get(counts.size() / 2);
  }
}
