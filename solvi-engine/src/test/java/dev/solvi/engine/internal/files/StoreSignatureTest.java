package dev.solvi.engine.internal.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.Response;
import dev.solvi.store.DecisionStore;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZonedDateTime;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoreSignatureTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"", "\n", "\ufeff", "the end of a line\"}\n"})
  void aStoreIsKnownWhateverAnEditorOrASplitPutFirst(String first) throws IOException {
    Path file = Files.writeString(folder.resolve("edited.jsonl"), first + storeText());
    assertThat(StoreSignature.isIn(file)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aStoreIsKnownZippedAndInAnyEncoding(Charset encoding) throws IOException {
    Path file = folder.resolve("store.jsonl.gz");
    try (var out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write(("\ufeffcut}\r\n" + storeText()).getBytes(encoding));
    }
    assertThat(StoreSignature.isIn(file)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{\"state\": {\"solvi\": 1}}\n", "{}\n{}\n{\"solvi\":1}\n"})
  void aLogIsNoStore(String text) throws IOException {
    Path log = Files.writeString(folder.resolve("log.jsonl"), text);
    assertThat(StoreSignature.isIn(log)).isFalse();
  }

  private String storeText() throws IOException {
    Path file = folder.resolve("store.jsonl");
    try (DecisionStore store = DecisionStore.open(file.toString())) {
      store.append(
          Response.of(
              "fees", ZonedDateTime.parse("2026-03-01T10:00Z"), Map.of("a", 1), Map.of("b", 2)));
    }
    return Files.readString(file);
  }
}
