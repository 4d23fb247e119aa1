package dev.solvi.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.solvi.internal.calls.RecordedCall;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** To the application, a watched object is as the real one. */
class WatchedSemanticsTest {
  static class Account {
    int exposure = 5;
  }

  interface Accounts {
    CompletableFuture<Account> find();
  }

  static class Limits {
    final int cap;

    Limits(int cap) {
      this.cap = cap;
    }
  }

  static class OpenLimits {
    public int cap;
  }

  static class Client {
    private final String address = "https://user:hunter2@bureau.example";

    Client withTenant() {
      return address.isEmpty() ? new Client() : this;
    }
  }

  private DecisionStore store;
  private Recorder recorder;

  @BeforeEach
  void open(@TempDir Path folder) {
    store = DecisionStore.open(folder.resolve("prod.jsonl").toString());
    recorder = Recorder.strict(store);
  }

  @AfterEach
  void close() {
    store.close();
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  private static <E extends Throwable> RuntimeException undeclared(Throwable thrown) throws E {
    throw (E) thrown;
  }

  @Test
  void aCheckedExceptionThatIsNotDeclaredComesAsItIs() {
    var down = new IOException();
    Accounts accounts =
        recorder.watch(
            Accounts.class,
            () -> {
              throw undeclared(down);
            });

    assertThatThrownBy(accounts::find).isSameAs(down);
  }

  @Test
  void anInterfaceOfTheJdkKeepsItsDefaultMethodsAndItsIdentity() {
    IntUnaryOperator real = number -> number + 1;
    IntUnaryOperator watched = recorder.watch(IntUnaryOperator.class, real);
    Comparator<?> order = recorder.watch(Comparator.class, String.CASE_INSENSITIVE_ORDER);

    assertThat(watched.andThen(watched).applyAsInt(1)).isEqualTo(3);
    assertThat(watched).hasSameHashCodeAs(real).hasToString(real.toString());
    assertThat(new ArrayList<>(List.of(order)).indexOf(order)).isZero();
  }

  @Test
  void anExecutorIsFoundAmongOthers() {
    Executor pool = recorder.watch(Executor.class, Runnable::run);

    assertThat(new ArrayList<>(List.of(pool)).indexOf(pool)).isZero();
  }

  @Test
  void aFieldHasItsValueAndAPublicOneIsRefused() {
    assertThat(recorder.watch(Limits.class, new Limits(7)).cap).isEqualTo(7);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> recorder.watch(OpenLimits.class, new OpenLimits()))
        .withMessageContaining("OpenLimits.cap is a public field");
  }

  @Test
  void aCollaboratorThatGivesItselfKeepsItsFieldsOutOfTheRecord() {
    Client client = recorder.watch(Client.class, new Client());

    recorder.record("desk", Map.of(), () -> client.withTenant() != null);

    assertThat(Decisions.all(store).get(0).toJson()).contains("@opaque").doesNotContain("hunter2");
  }

  @Test
  void whatAFutureBringsIsRecordedBeforeTheCodeChangesIt() {
    var reply = new CompletableFuture<Account>();
    Accounts accounts = recorder.watch(Accounts.class, () -> reply);

    int exposure =
        recorder.record(
            "desk",
            Map.of(),
            () -> {
              var raised = accounts.find().thenApply(account -> account.exposure += 100);
              reply.complete(new Account());
              return raised.join();
            });

    assertThat(exposure).isEqualTo(105);
    assertThat(RecordedCall.allOf(Decisions.all(store).get(0)).get(0).result().path("exposure"))
        .hasToString("5");
  }

  @Test
  void aFutureFailsAndIsCancelledAsTheRealOne() {
    var failing = new CompletableFuture<Account>();
    var abandoned = new CompletableFuture<Account>();
    Accounts accounts =
        recorder.watch(Accounts.class, List.of(failing, abandoned).iterator()::next);
    var down = new IOException();

    recorder.record(
        "desk",
        Map.of(),
        () -> {
          var seen = accounts.find().handle((account, thrown) -> thrown);
          failing.completeExceptionally(down);
          assertThat(seen.join()).isSameAs(down);
          return accounts.find().cancel(true);
        });

    assertThat(abandoned).isCancelled();
  }
}
