package dev.solvi.engine.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.hardening.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

class AcceptancesFuzzTest {
  private static final String FILE = "solvi-accepted.json";

  @TempDir static Path module;

  static Stream<Named<byte[]>> seeds() throws IOException {
    return Samples.seeds(FILE);
  }

  @MethodSource("seeds")
  @FuzzTest
  void givesEntriesOrAClearError(byte[] content) throws IOException {
    try {
      assertThat(entries(content)).allMatch(entry -> entry.contains("stale entry"));
    } catch (GoalException e) {
      assertThat(e.getMessage()).startsWith(FILE + ":");
    }
  }

  @Test
  void readsVersion1() throws IOException {
    assertThat(entries(Samples.bytes(FILE)))
        .satisfiesExactly(
            first -> assertThat(first).endsWith("claims outcome PAY -> INSPECT [outcome: code]"),
            second -> assertThat(second).endsWith("excess of (number) -> up [unknown]"));
  }

  @Test
  void refusesALaterVersion() {
    assertThatThrownBy(() -> entries(Samples.later(FILE)))
        .hasMessageContaining(Samples.BOTH_VERSIONS);
  }

  /** With no change to match, every entry is described as stale. */
  private static List<String> entries(byte[] content) throws IOException {
    Files.write(module.resolve(FILE), content);
    return new Acceptances(Samples.layout(module), null)
        .warnings(new DiffTally(new AcceptedKinds(Set.of(), false)), true);
  }
}
