package dev.solvi.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

class EvaluationTagTest {
  private DecisionStore store;

  @BeforeEach
  void openAStore(@TempDir Path folder) {
    store = DecisionStore.open(folder.resolve("prod.jsonl").toString());
  }

  @AfterEach
  void closeIt() {
    store.close();
  }

  private List<String> tags() {
    return Decisions.all(store).get(0).tags();
  }

  @Test
  void theHeaderTagsADecisionBesideTheRecordersOwnTags() {
    Recorder.strict(store)
        .taggingEvaluations(() -> "r-1")
        .tagged("eu")
        .accept(Decisions.named("a"));

    assertThat(tags()).containsExactly("eu", "evaluation", "evaluation:r-1");
    assertThat(Decisions.names(store, DecisionFilter.all().withoutTag("evaluation"))).isEmpty();
  }

  @ParameterizedTest
  @NullSource
  @ValueSource(strings = {"", "two words", "a:b"})
  void whatIsNoIdTagsNothing(String header) {
    Recorder.strict(store).taggingEvaluations(() -> header).accept(Decisions.named("a"));

    assertThat(tags()).isEmpty();
  }

  @Test
  void aDecisionOutsideARequestIsRecorded() {
    Recorder.strict(store)
        .taggingEvaluations(
            () -> {
              throw new IllegalStateException("no request is bound to this thread");
            })
        .accept(Decisions.named("a"));

    assertThat(tags()).isEmpty();
  }

  @Test
  void aFutureKeepsTheTagOfTheRequestThatStartedIt() {
    var header = new AtomicReference<>("first");
    var later = new CompletableFuture<Integer>();
    CompletableFuture<Integer> saved =
        Recorder.strict(store).taggingEvaluations(header::get).record("A#b", Map.of(), () -> later);

    header.set("second");
    later.complete(1);

    assertThat(saved).isCompletedWithValue(1);
    assertThat(tags()).containsExactly("evaluation", "evaluation:first");
  }
}
