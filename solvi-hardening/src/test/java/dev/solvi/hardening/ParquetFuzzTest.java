package dev.solvi.hardening;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.source.parquet.ParquetBaselineFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

class ParquetFuzzTest {
  @TempDir static Path module;

  static Stream<Named<byte[]>> seeds() throws IOException {
    return Stream.of(Named.of("claims.parquet", Samples.bytes("claims.parquet")));
  }

  @MethodSource("seeds")
  @FuzzTest
  void givesRowsOrAClearError(byte[] content) throws IOException {
    Path file = Files.write(module.resolve("any.parquet"), content);
    AllRows.read(
        () -> new ParquetBaselineFormat().open(file, SourceSpec.at(""), CsvFuzzTest.CLAIMS, true));
  }
}
