package dev.solvi.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.solvi.Response;
import dev.solvi.internal.calls.RecordedCall;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WatchTest {
  static class Customer {
    String name = "Ada Marker";
    String taxId = "TAX-4711";
    int exposure;
  }

  static class Bureau {
    int score(String taxId) throws IOException {
      if (taxId.isEmpty()) {
        throw new IOException("no such Ada Marker");
      }
      return 712;
    }

    Customer customer() {
      return new Customer();
    }

    Stream<Integer> history() {
      return Stream.of(1, 2);
    }

    CompletableFuture<Integer> later(CompletableFuture<Integer> answer) {
      return answer;
    }
  }

  static class Closed {
    final void pay() {}
  }

  interface Rates {
    int rate();

    default int twice() {
      return 2 * rate();
    }
  }

  private DecisionStore store;
  private Recorder recorder;
  private Bureau bureau;

  @BeforeEach
  void open(@TempDir Path folder) {
    store = DecisionStore.open(folder.resolve("prod.jsonl").toString());
    recorder = Recorder.strict(store);
    bureau = recorder.watch(Bureau.class, new Bureau());
  }

  @AfterEach
  void close() {
    store.close();
  }

  private Response last() {
    assertThat(store.flush(Duration.ofSeconds(20))).isTrue();
    List<Response> all = Decisions.all(store);
    return all.get(all.size() - 1);
  }

  private List<String> calls(Response decision) {
    return RecordedCall.allOf(decision).stream().map(RecordedCall::name).toList();
  }

  @Test
  void aCallGoesIntoTheRecordOfItsDecisionAndNoOther() throws IOException {
    assertThat(bureau.score("outside")).isEqualTo(712);
    assertThat(recorder.record("desk", Map.of(), () -> bureau.score("A"))).isEqualTo(712);

    assertThat(last().toJson())
        .contains(
            "{\"call\":\"bureau.score\",\"types\":\"String\",\"with\":[\"A\"],\"returns\":712}")
        .doesNotContain("outside");
  }

  @Test
  void theApplicationGetsTheVeryExceptionAndAnUnreadStream() {
    assertThatThrownBy(() -> recorder.record("desk", Map.of(), () -> bureau.score("")))
        .isExactlyInstanceOf(IOException.class);
    assertThat(last().toJson()).contains("\"throws\":{\"class\":\"java.io.IOException\"");

    assertThat(recorder.record("desk", Map.of(), () -> bureau.history().count())).isEqualTo(2);
  }

  @Test
  void aResultIsRecordedAsItCameAndItsChangesAreAnAnswer() {
    recorder.record("desk", Map.of(), () -> bureau.customer().exposure += 5);

    assertThat(RecordedCall.allOf(last()).get(0).result().get("exposure").asInt()).isZero();
    assertThat(last().answer("(changed)").value())
        .isEqualTo(Map.of("Customer", List.of(Map.of("@id", 1, "exposure", 5))));
  }

  @Test
  void onlyTheOutermostCollaboratorCountsAndADefaultMethodIsLogic() {
    Rates rates = recorder.watch(Rates.class, () -> bureau.customer().exposure + 4);

    assertThat(recorder.record("desk", Map.of(), rates::twice)).isEqualTo(8);
    assertThat(calls(last())).containsExactly("rates.rate");
  }

  @Test
  void aDecisionInsideAnotherSharesItsCalls() throws IOException {
    recorder.record(
        "outer", Map.of(), () -> recorder.record("inner", Map.of(), () -> bureau.score("A")));

    assertThat(Decisions.all(store)).hasSize(2).allMatch(each -> calls(each).size() == 1);
  }

  @Test
  void theRecordWaitsForTasksAndFuturesButTheCallerDoesNot() {
    Recorder background = Recorder.background(store, failure -> {});
    var tasks = new ArrayList<Runnable>();
    Executor pool = background.watch(Executor.class, tasks::add);
    var answer = new CompletableFuture<Integer>();

    background.record(
        "desk",
        Map.of(),
        () -> {
          pool.execute(bureau::customer);
          return bureau.later(answer).isDone();
        });
    assertThat(store.counts()).isEqualTo(new RecordingCounts(0, 0, 0));
    tasks.forEach(Runnable::run);
    answer.complete(7);

    assertThat(calls(last())).containsExactly("bureau.later", "bureau.customer");
    assertThat(RecordedCall.allOf(last()).get(0).result().asInt()).isEqualTo(7);
  }

  @Test
  void aCallOnAnUnwatchedPoolIsKnownByTheVeryObjectsOfItsDecision() {
    var customer = new Customer();
    String alike = String.valueOf(customer.taxId.toCharArray());

    recorder.record("desk", customer, () -> scoreOnAPool(customer.taxId) + scoreOnAPool(alike));

    assertThat(calls(last())).containsExactly("bureau.score");
  }

  private int scoreOnAPool(String taxId) {
    return CompletableFuture.supplyAsync(() -> assertDoesNotThrow(() -> bureau.score(taxId)))
        .join();
  }

  @Test
  void aMaskReachesReadsArgumentsChangesAndMessages() {
    Pseudonyms pseudonyms = Pseudonyms.keyed("a key that is long enough for the purpose");
    recorder
        .without("customer.name")
        .pseudonymizing(pseudonyms, "taxId")
        .record(
            "desk",
            Map.of(),
            () -> {
              Customer customer = bureau.customer();
              customer.name = "Lady Marker";
              try {
                return bureau.score(customer.taxId) + bureau.score("");
              } catch (IOException e) {
                return 0;
              }
            });

    List<RecordedCall> calls = RecordedCall.allOf(last());
    assertThat(last().toJson()).doesNotContain("Marker", "4711");
    assertThat(calls.get(1).arguments().get(0)).isEqualTo(calls.get(0).result().get("taxId"));
    assertThat(calls.get(0).result().get("taxId").asText()).isEqualTo(pseudonyms.of("TAX-4711"));
  }

  @Test
  void whatCannotBeWatchedWholeIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> recorder.watch(Closed.class, new Closed()))
        .withMessageContaining("pay is final");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> recorder.watch("bureau", Rates.class, () -> 1))
        .withMessageContaining("give this");
  }
}
