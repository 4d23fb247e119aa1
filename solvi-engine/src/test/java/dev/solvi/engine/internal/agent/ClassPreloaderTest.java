package dev.solvi.engine.internal.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClassPreloaderTest {
  private static boolean initialised;

  static final class WithAnInitialiser {
    static {
      initialised = true;
    }

    private WithAnInitialiser() {}
  }

  @Test
  void noCodeOfAPreloadedClassRuns() {
    assertThat(ClassPreloader.load(WithAnInitialiser.class.getName())).isTrue();
    assertThat(initialised).isFalse();
  }

  @Test
  void aClassThatThisVersionLacksIsPassedOver() {
    assertThat(ClassPreloader.load("com.fasterxml.jackson.core.OfALaterVersion")).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"cases", "diff"})
  void nineTenthsOfOurOwnClassesInAListStillExist(String list) {
    List<String> own =
        Stream.of(ClassPreloader.namesIn(list))
            .filter(name -> name.startsWith("dev.solvi.") && !name.contains(".asm."))
            .toList();

    assertThat(own.stream().filter(name -> !ClassPreloader.load(name)))
        .as("classes that are gone; run benchmarks/preload")
        .hasSizeLessThan(own.size() / 10);
  }
}
