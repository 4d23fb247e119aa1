package dev.solvi.engine.internal.mutate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.hardening.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

class EquivalenceNotesFuzzTest {
  private static final String FILE = "solvi-equivalent.json";

  @TempDir static Path module;

  static Stream<Named<byte[]>> seeds() throws IOException {
    return Samples.seeds(FILE);
  }

  @MethodSource("seeds")
  @FuzzTest
  void givesNotesOrAClearError(byte[] content) throws IOException {
    try {
      assertThat(read(content).values()).noneMatch(note -> note.why().isBlank());
    } catch (GoalException e) {
      assertThat(e.getMessage()).startsWith(FILE + ":");
    }
  }

  @Test
  void readsVersion1() throws IOException {
    assertThat(read(Samples.bytes(FILE)).values())
        .containsExactly(
            new EquivalenceNotes.Note(
                4, "Excess.of:5c1d9e02", "At exactly 150.00 both give 150.00."));
  }

  @Test
  void refusesALaterVersion() {
    assertThatThrownBy(() -> read(Samples.later(FILE))).hasMessageContaining(Samples.BOTH_VERSIONS);
  }

  private static Map<String, EquivalenceNotes.Note> read(byte[] content) throws IOException {
    Files.write(module.resolve(FILE), content);
    return EquivalenceNotes.read(Samples.layout(module));
  }
}
