package dev.solvi.hardening;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.source.casefile.CaseFileException;
import dev.solvi.engine.internal.source.casefile.CaseFileScanner;
import dev.solvi.engine.internal.source.casefile.CaseReader;
import dev.solvi.engine.internal.source.casefile.CaseTypes;
import dev.solvi.internal.bind.Types;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

class SheetFuzzTest {
  private static final CaseTypes EXCESS =
      new CaseTypes(
          Map.of("amount", Types.of(BigDecimal.class), "story", Types.of(String.class)),
          Map.of(),
          Map.of("of", Types.of(BigDecimal.class)),
          CaseTypes.Recipient.BINDER);

  @TempDir static Path module;

  static Stream<Named<byte[]>> seeds() throws IOException {
    return Samples.seeds("excess.cases.csv");
  }

  @MethodSource("seeds")
  @FuzzTest
  void givesCasesOrAClearError(byte[] content) throws IOException {
    Path file = Files.write(module.resolve("any.cases.csv"), content);
    CaseTypes types = content.length % 2 == 0 ? EXCESS : CaseTypes.UNKNOWN;
    try (var reader =
        new CaseReader(file, CaseFileScanner.of(file).orElseThrow(), name -> true, () -> types)) {
      for (Example next = reader.next(); next != null; next = reader.next()) {
        assertThat(next.line()).isPositive();
      }
    } catch (CaseFileException e) {
      Samples.assertClear(e);
    }
  }
}
