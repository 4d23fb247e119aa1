package dev.solvi.hardening;

import com.acme.claims.Claims;
import com.code_intelligence.jazzer.junit.FuzzTest;
import com.fasterxml.jackson.databind.JavaType;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.source.csv.CsvBaselineFormat;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.bind.Types;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

class CsvFuzzTest {
  private static final Map<String, JavaType> INPUTS =
      Map.of(
          "amount", Types.of(BigDecimal.class),
          "earlierClaims", Types.of(int.class),
          "happened", Types.of(LocalDate.class),
          "policy", Types.of(String.class),
          "story", Types.of(String.class));
  private static final Map<String, JavaType> QUESTIONS =
      Map.of("outcome", Types.of(Claims.Outcome.class));

  /** The subject of each table that is fuzzed. */
  static final SubjectSchema CLAIMS =
      new SubjectSchema() {
        @Override
        public Map<String, JavaType> inputs() {
          return INPUTS;
        }

        @Override
        public Map<String, JavaType> questions() {
          return QUESTIONS;
        }
      };

  @TempDir static Path module;

  static Stream<Named<byte[]>> seeds() throws IOException {
    return Samples.seeds("export.csv", "spreadsheet.csv");
  }

  @MethodSource("seeds")
  @FuzzTest
  void givesRowsOrAClearError(byte[] content) throws IOException {
    Path file = Files.write(module.resolve("any.csv"), content);
    AllRows.read(() -> new CsvBaselineFormat().open(file, SourceSpec.at(""), CLAIMS, true));
  }
}
