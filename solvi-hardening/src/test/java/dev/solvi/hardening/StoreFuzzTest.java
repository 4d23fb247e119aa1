package dev.solvi.hardening;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.solvi.Response;
import dev.solvi.store.DecisionFilter;
import dev.solvi.store.DecisionStore;
import dev.solvi.store.StoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

class StoreFuzzTest {
  @TempDir static Path module;

  static Stream<Named<byte[]>> seeds() throws IOException {
    return Samples.seeds("store.jsonl");
  }

  @MethodSource("seeds")
  @FuzzTest
  void givesDecisionsOrAClearError(byte[] content) throws IOException {
    Path file = Files.write(module.resolve("any.jsonl"), content);
    try (DecisionStore store = DecisionStore.openReadOnly(file.toString())) {
      assertThat(store.check().toString()).isNotBlank();
      try (Stream<Response> decisions = store.read(DecisionFilter.all())) {
        decisions.forEach(decision -> assertThat(decision.answers()).isNotNull());
      }
    } catch (StoreException e) {
      Samples.assertClear(e);
    }
  }
}
