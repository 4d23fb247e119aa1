package dev.solvi.engine.internal.diff;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.hardening.Samples;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

class AcceptancesFuzzTest {
  private static final String FILE = "solvi-accepted.json";

  @TempDir static Path module;

  static Stream<Named<byte[]>> seeds() throws IOException {
    return Stream.concat(Samples.seeds(FILE), Stream.of(Named.of("version 2", version2())));
  }

  @MethodSource("seeds")
  @FuzzTest
  void givesEntriesOrAClearError(byte[] content) throws IOException {
    try {
      AcceptFile file = read(content);
      file.write(Samples.layout(module));
      assertThat(AcceptFile.read(Samples.layout(module)).systems()).isEqualTo(file.systems());
    } catch (GoalException e) {
      assertThat(e.getMessage()).startsWith(FILE + ":");
    }
  }

  @Test
  void readsVersion1() throws IOException {
    AcceptFile file = read(Samples.bytes(FILE));

    assertThat(file.entries()).isEmpty();
    assertThat(file.unbound())
        .map(entry -> entry.key() + ": " + entry.reason())
        .containsExactly(
            "claims outcome PAY -> INSPECT: A lower limit", "excess of (number) -> up: New terms");
  }

  @Test
  void readsVersion2AndWritesItAlike() throws IOException {
    AcceptFile file = read(version2());
    file.write(Samples.layout(module));

    assertThat(file.entries().values())
        .map(entry -> entry.key() + ": " + entry.count() + " to " + entry.binding().through())
        .containsExactly(
            "claims outcome PAY -> INSPECT: 12 to 200", "excess of (number) -> up: 40 to 200");
    assertThat(module.resolve(FILE)).hasContent(new String(version2(), UTF_8));
  }

  @Test
  void refusesALaterVersion() throws IOException {
    byte[] later =
        new String(version2(), UTF_8).replace("\"version\": 2", "\"version\": 3").getBytes(UTF_8);

    assertThatThrownBy(() -> read(later))
        .hasMessageContaining("format version 3, and this solvi reads version 2");
  }

  private static byte[] version2() throws IOException {
    try (InputStream in = Samples.class.getResourceAsStream("/version-2/" + FILE)) {
      return in.readAllBytes();
    }
  }

  private static AcceptFile read(byte[] content) throws IOException {
    Files.write(module.resolve(FILE), content);
    return AcceptFile.read(Samples.layout(module));
  }
}
