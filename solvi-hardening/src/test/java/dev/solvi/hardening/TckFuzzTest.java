package dev.solvi.hardening;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.source.casefile.CaseFileException;
import dev.solvi.engine.internal.source.casefile.CaseFileHeader;
import dev.solvi.engine.internal.source.casefile.CaseFileScanner;
import dev.solvi.engine.internal.source.casefile.CaseReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

class TckFuzzTest {
  @TempDir static Path module;

  static Stream<Named<byte[]>> seeds() throws IOException {
    return Samples.seeds("excess-test-01.xml");
  }

  @MethodSource("seeds")
  @FuzzTest
  void givesCasesOrAClearError(byte[] content) throws IOException {
    Path file = Files.write(module.resolve("any-test-01.xml"), content);
    try {
      Optional<CaseFileHeader> header = CaseFileScanner.of(file);
      if (header.isPresent()) {
        try (var reader = new CaseReader(file, header.get())) {
          for (Example next = reader.next(); next != null; next = reader.next()) {
            assertThat(next.line()).isPositive();
          }
        }
      }
    } catch (CaseFileException e) {
      Samples.assertClear(e);
    }
  }
}
