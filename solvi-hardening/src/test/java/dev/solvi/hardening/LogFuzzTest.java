package dev.solvi.hardening;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.source.JsonLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

class LogFuzzTest {
  @TempDir static Path module;

  static Stream<Named<byte[]>> seeds() throws IOException {
    return Samples.seeds("log.jsonl");
  }

  @MethodSource("seeds")
  @FuzzTest
  void givesRowsOrAClearError(byte[] content) throws IOException {
    Path file = Files.write(module.resolve("any.jsonl"), content);
    AllRows.read(() -> new JsonLog(file, SourceSpec.at(file.toString()), content.length % 2 == 0));
  }
}
