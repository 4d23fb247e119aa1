package dev.solvi.engine;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ClassifierWordingTest {
  private final Classifier ramp =
      Classifier.of(at -> new double[] {at[0] / 10}).range(0, 10).step(1);

  @Test
  void certaintyHasNoLoss() {
    assertThat(ramp.explain(new double[] {10}, 1).toString())
        .contains("(p 1), loss 0")
        .doesNotContain("E-45");
  }

  @Test
  void aVariantThatPassesByATieSaysSo() {
    assertThat(ramp.explain(new double[] {8}, 0).toString())
        .contains("label 0 (p 0.5, an exact tie with 1)");
  }
}
