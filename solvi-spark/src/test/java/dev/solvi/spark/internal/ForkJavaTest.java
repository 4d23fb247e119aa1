package dev.solvi.spark.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ForkJavaTest {
  private static final int RELEASE = Runtime.version().feature();

  @Test
  void theNamedJavaMustBeOfTheBuildsReleaseAsTheExecutorsMust() throws IOException {
    Path java = ForkJava.ofRelease(RELEASE, "");

    assertThat(ForkJava.ofRelease(RELEASE, java.toString())).isEqualTo(java);
    for (String named : List.of("", java.toString())) {
      assertThatThrownBy(() -> ForkJava.ofRelease(RELEASE + 1, named))
          .isInstanceOfSatisfying(
              DiffStopped.class,
              e ->
                  assertThat(e.result().summary())
                      .contains("Java " + RELEASE, "Java " + (RELEASE + 1)));
    }
  }
}
