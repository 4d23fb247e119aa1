package dev.solvi.engine.internal.review;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.hardening.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

class VerdictsFuzzTest {
  private static final String VERDICTS = "review.verdicts.json";
  private static final String KEY = "review.key.json";

  @TempDir static Path module;

  static Stream<Named<byte[]>> seeds() throws IOException {
    return Samples.seeds(VERDICTS, KEY);
  }

  /** The content stands in for each of the two files in turn. */
  @MethodSource("seeds")
  @FuzzTest
  void givesCasesOrAClearError(byte[] content) throws IOException {
    assertCasesOrAClearError(content, Samples.bytes(KEY));
    assertCasesOrAClearError(Samples.bytes(VERDICTS), content);
  }

  @Test
  void readsVersion1() throws IOException {
    assertThat(unblind(Samples.bytes(VERDICTS), Samples.bytes(KEY)))
        .extracting(UnblindedVerdict::winner)
        .containsExactly(UnblindedVerdict.Winner.OLD, UnblindedVerdict.Winner.NEITHER);
  }

  @Test
  void refusesALaterVersion() {
    assertThatThrownBy(() -> unblind(Samples.later(VERDICTS), Samples.bytes(KEY)))
        .hasMessageContaining(Samples.BOTH_VERSIONS);
    assertThatThrownBy(() -> unblind(Samples.bytes(VERDICTS), Samples.later(KEY)))
        .hasMessageContaining(Samples.BOTH_VERSIONS);
  }

  private static void assertCasesOrAClearError(byte[] verdicts, byte[] key) throws IOException {
    try {
      assertThat(ReviewedCases.of("any", unblind(verdicts, key), module)).hasSize(1);
    } catch (GoalException e) {
      assertThat(e.getMessage()).contains(module.toString());
    }
  }

  private static List<UnblindedVerdict> unblind(byte[] verdicts, byte[] key) throws IOException {
    BlindVerdicts read = BlindVerdicts.read(Files.write(module.resolve(VERDICTS), verdicts));
    return read.unblind(ReviewKey.read(Files.write(module.resolve(KEY), key), read.review()));
  }
}
