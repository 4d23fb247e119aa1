package dev.solvi.engine.internal.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.Response;
import dev.solvi.store.DecisionStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZonedDateTime;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FeedTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"", "\n", "\ufeff", "the end of a line\"}\n"})
  void aStoreIsKnownWhateverAnEditorOrASplitPutFirst(String first) throws IOException {
    Path file = folder.resolve("store.jsonl");
    try (DecisionStore store = DecisionStore.open(file.toString())) {
      store.append(
          Response.of(
              "fees", ZonedDateTime.parse("2026-03-01T10:00Z"), Map.of("a", 1), Map.of("b", 2)));
    }
    Files.writeString(file, first + Files.readString(file));

    assertThat(Feed.isStore(file.toString())).isTrue();
  }

  @Test
  void aLogIsNoStore() throws IOException {
    Path log = Files.writeString(folder.resolve("log.jsonl"), "{\"state\": {\"solvi\": 1}}\n");
    assertThat(Feed.isStore(log.toString())).isFalse();
  }
}
