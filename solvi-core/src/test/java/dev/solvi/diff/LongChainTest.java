package dev.solvi.diff;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.solvi.CatalogException;
import dev.solvi.Response;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A generated catalog in which each fact reads the next, and the last reads the input. */
@Tag("current-jackson")
class LongChainTest {
  private static final int LENGTH = 3_000;
  private static final Build CHAIN =
      Build.of(
          IntStream.range(0, LENGTH)
              .mapToObj(i -> "@Fact int f%d(int f%d) { return f%2$d + 1; }\n".formatted(i, i + 1))
              .collect(
                  joining(
                      "",
                      "@Rule int total(int f0) { return f0; }\n",
                      "@Fact int f" + LENGTH + "(int start) { return start; }\n")));

  @TempDir Path folder;

  @Test
  void itRunsAndAnEditAtItsFarEndIsTheCause() {
    Response before = CHAIN.ask(folder, Map.of("start", 7));
    Response after = CHAIN.edit("return start;", "return -start;").ask(folder, Map.of("start", 7));

    assertThat(before).hasToString("[total=" + (LENGTH + 7) + "]");
    assertThat(Comparison.standard().causes(before, after, "total"))
        .containsExactly(new Cause("f" + LENGTH, Cause.Why.CODE));
  }

  @Test
  void aCycleThroughAllOfItIsNamed() {
    Build cyclic = CHAIN.edit("(int start) { return start;", "(int f0) { return f0;");

    assertThatThrownBy(() -> cyclic.ask(folder, Map.of()))
        .isInstanceOf(CatalogException.class)
        .hasMessageContaining("is in a cycle: f0 -> f1 -> f2");
  }
}
