package dev.solvi.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.solvi.Catalog;
import dev.solvi.DecisionSystem;
import dev.solvi.Response;
import dev.solvi.Rule;
import dev.solvi.diff.Diff;
import dev.solvi.diff.Shadow;
import dev.solvi.internal.muting.StoreMuting;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** While solvi runs the application's code, the application's stores are not written. */
class MutingTest {
  @TempDir Path folder;
  private DecisionStore store;

  @BeforeEach
  void openAStore() {
    store = DecisionStore.open(folder.resolve("prod.jsonl").toString());
  }

  @AfterEach
  void closeTheStore() {
    store.close();
  }

  private String save(String name) {
    store.append(Decisions.named(name));
    return name;
  }

  private List<String> saved() {
    return Decisions.names(store, DecisionFilter.all());
  }

  @Test
  void aMutedThreadNeitherWritesNorCreatesAStore() {
    StoreMuting.during(true, () -> save("muted"));
    StoreMuting.during(true, () -> DecisionStore.open(folder.resolve("new/other.db").toString()))
        .close();

    assertThat(saved()).isEmpty();
    assertThat(folder.resolve("new")).doesNotExist();
  }

  @Test
  void theInnermostChoiceHoldsAndOnlyForItsThread() {
    StoreMuting.during(
        true,
        () -> {
          StoreMuting.during(false, () -> save("allowed"));
          CompletableFuture.runAsync(() -> save("live")).join();
          return save("muted again");
        });

    assertThat(saved()).containsExactly("allowed", "live");
  }

  @Test
  void mutingEndsWithTheWorkEvenIfThatThrows() {
    assertThatThrownBy(() -> StoreMuting.during(true, () -> Integer.valueOf("x")))
        .isInstanceOf(NumberFormatException.class);

    save("live");
    assertThat(saved()).containsExactly("live");
  }

  @Catalog
  record CallsARecordedMethod(Recorder recorder) {
    @Rule
    int length(String name) {
      return recorder.record("length", Map.of("name", name), () -> name.length());
    }
  }

  @Test
  void aMethodThatRecordsItselfDoesNotInADiffOrAsACandidate() {
    DecisionSystem system = DecisionSystem.of(new CallsARecordedMethod(Recorder.strict(store)));
    Shadow shadow = Shadow.of(system, system);

    Response live = shadow.ask(Map.of("name", "ann"));

    assertThat(Diff.of(system).run(Stream.of(live)).same()).isEqualTo(1);
    assertThat(shadow.counts().agree()).isEqualTo(1);
    assertThat(saved()).containsExactly("ann");
  }
}
