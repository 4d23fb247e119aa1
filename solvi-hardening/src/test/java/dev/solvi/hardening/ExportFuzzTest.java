package dev.solvi.hardening;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.solvi.engine.internal.protocol.SourceSpec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

/** The readers of zip archives and of the Python solvi's stores. */
class ExportFuzzTest {
  private static final String RECORDS =
      """
      {'v': 2, 'kind': 'segment', 'segment': {'count': 1, 'hash': 'a'}, 'seq': 0, 'prev': '', 'hash': 'b'}
      {'v': 2, 'kind': 'ask', 'answers': {'due': ['2026-03-02', 1.0, 'ok']}, 'response': {'trace': {'init': {'kg': {'$float': 'inf'}}, 'records': [{'name': 'kg', 'value': 1}]}}, 'seq': 1, 'time': 1772442000.25, 'prev': 'b', 'hash': 'c'}
      {'v': 2, 'kind': 'ask', 'redacted': {'content': 'd'}, 'seq': 2, 'prev': 'c', 'hash': 'e'}
      """
          .replace('\'', '"');

  @TempDir static Path module;

  static Stream<Named<byte[]>> stores() {
    return Stream.of(Named.of("records", RECORDS.getBytes(UTF_8)));
  }

  static Stream<Named<byte[]>> archives() throws IOException {
    var archive = new ByteArrayOutputStream();
    try (var out = new ZipOutputStream(archive)) {
      out.putNextEntry(new ZipEntry("app.log.1"));
      out.write(Samples.bytes("log.jsonl"));
      out.putNextEntry(new ZipEntry("kg=2/part-0.csv"));
      out.write("at,due\n2026-03-02 18:00:00 UTC,2026-03-02\n".getBytes(UTF_8));
    }
    return Stream.of(Named.of("archive", archive.toByteArray()));
  }

  @MethodSource("stores")
  @FuzzTest
  void aPythonStoreGivesDecisionsOrAClearError(byte[] content) throws IOException {
    Path file = Files.write(module.resolve("store.jsonl"), content);
    Files.writeString(module.resolve("store.jsonl.head"), "{\"count\": 3, \"hash\": \"e\"}");
    AllDecisions.read(SourceSpec.at(file.toString()), true);
  }

  @MethodSource("archives")
  @FuzzTest
  void anArchiveGivesDecisionsOrAClearError(byte[] content) throws IOException {
    Path file = Files.write(module.resolve("any.zip"), content);
    AllDecisions.read(SourceSpec.at(file.toString()), true);
  }
}
