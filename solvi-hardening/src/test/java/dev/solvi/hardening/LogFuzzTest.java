package dev.solvi.hardening;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.solvi.engine.internal.protocol.SourceSpec;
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
    String decision = "{'state': {'kg': {'$numberLong': '2'}}, 'answers': [2026, 3, 2]}";
    String mixed =
        "started\n2026-03-02T09:00:00Z {'id': 1} %s\n\tat a.B\n{'m': '%s'}\n{'time': {'$date': 1}, 'st"
            .formatted(decision, decision.replace("'", "\\'"));
    return Stream.concat(
        Samples.seeds("log.jsonl"),
        Stream.of(Named.of("mixed", mixed.replace('\'', '"').getBytes(UTF_8))));
  }

  @MethodSource("seeds")
  @FuzzTest
  void givesRowsOrAClearError(byte[] content) throws IOException {
    Path file = Files.write(module.resolve("any.jsonl"), content);
    boolean inText = content.length % 3 == 0;
    var spec =
        new SourceSpec(
            file.toString(),
            inText ? "/m/state" : null,
            inText ? "/m/answers" : null,
            null,
            null,
            null,
            null,
            null);
    AllDecisions.read(spec, content.length % 2 == 0);
  }
}
