package dev.solvi.engine.internal.run;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.running.DecisionTurns;
import dev.solvi.engine.internal.running.RunningDecision;
import dev.solvi.engine.internal.subject.Subject;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.muting.StoreMuting;
import java.time.Clock;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class GuardedSubjectTest {
  private static final ZonedDateTime NOON = ZonedDateTime.parse("2026-03-01T12:00:00+01:00");
  private static final ClassLoader BUILD = new ClassLoader() {};

  private final DecisionTurns turns = new DecisionTurns();

  @Test
  void aDecisionRunsMutedInItsBuildAndLeavesNoInterrupt() {
    Outcome outcome =
        guarded(
                query -> {
                  Thread.currentThread().interrupt();
                  return answer(
                      StoreMuting.isOn()
                          && BUILD.equals(Thread.currentThread().getContextClassLoader()));
                })
            .decide(at(null));

    assertThat(valueOf(outcome)).isEqualTo("true");
    assertThat(Thread.interrupted()).isFalse();
    assertThat(StoreMuting.isOn()).isFalse();
    assertThat(Thread.currentThread().getContextClassLoader()).isNotSameAs(BUILD);
  }

  @Test
  void aDecisionThatIsToBeStoredIsNotMuted() {
    assertThat(
            valueOf(
                guarded(query -> answer(StoreMuting.isOn()))
                    .decideAndStore(at(null), CrashGuard.NONE, 0)))
        .isEqualTo("false");
  }

  @Test
  void anErrorIsAnOutcomeWithNothingToCompare() {
    Outcome outcome =
        guarded(
                query -> {
                  throw new StackOverflowError();
                })
            .decide(at(null));

    assertThat(reasonOf(outcome)).isEqualTo(Outcome.Failed.Reason.ERROR);
    assertThat(outcome.thrown()).isInstanceOf(StackOverflowError.class);
    assertThat(outcome.answers()).isEmpty();
  }

  @Test
  void aFullHeapGetsPast() {
    GuardedSubject subject =
        guarded(
            query -> {
              throw new OutOfMemoryError();
            });

    assertThatThrownBy(() -> subject.decide(at(null))).isInstanceOf(OutOfMemoryError.class);
  }

  @Test
  void anItemThatEndedAnEarlierJvmIsNotRunAgain() {
    GuardedSubject subject = guarded(query -> answer("run"));
    CrashGuard crashes = item -> item == 7 ? "called System.exit" : null;

    assertThat(subject.decide(at(null), crashes, 7))
        .isEqualTo(new Outcome.Failed(Outcome.Failed.Reason.CRASHED, "called System.exit", null));
    assertThat(valueOf(subject.decide(at(null), crashes, 8))).isEqualTo("run");
  }

  @Test
  void theInjectedClockShowsTheDecisionsTimeAndZoneOrRefusesIt() {
    Clock injected = new DecisionClock();
    GuardedSubject subject = guarded(query -> answer(ZonedDateTime.now(injected)));

    assertThat(valueOf(subject.decide(at(NOON)))).isEqualTo(NOON.toString());
    assertThat(reasonOf(subject.decide(at(null)))).isEqualTo(Outcome.Failed.Reason.NO_TIME);
  }

  @Test
  void settingASubjectUpNeverSeesAnEarlierDecisionsTime() {
    Clock injected = new DecisionClock();
    guarded(query -> answer("none")).decide(at(NOON.minusYears(20)));

    assertThat(RunningDecision.outside(injected::instant)).isAfter(NOON.minusYears(1).toInstant());
  }

  @Test
  void decisionsThatOverlapWhenAPoolReadsTheClockAreMadeAgainAlone() throws Exception {
    Clock injected = new DecisionClock();
    var seen = new CopyOnWriteArrayList<String>();
    ExecutorService pool = Executors.newCachedThreadPool();
    // A thread that has made a decision stays known as the engine's, so it must not serve the pool.
    ExecutorService engine = Executors.newFixedThreadPool(2);
    var bothRunning = new CountDownLatch(2);
    var bothRead = new CountDownLatch(2);
    GuardedSubject subject =
        guarded(
            query -> {
              meet(bothRunning);
              try {
                Instant read = CompletableFuture.supplyAsync(injected::instant, pool).join();
                seen.add(read.toString());
                return answer(read);
              } finally {
                meet(bothRead);
              }
            });
    try {
      Future<Outcome> first = engine.submit(() -> subject.decide(at(NOON)));
      Future<Outcome> second = engine.submit(() -> subject.decide(at(NOON.plusDays(1))));

      assertThat(valueOf(first.get())).isEqualTo("2026-03-01T11:00:00Z");
      assertThat(valueOf(second.get())).isEqualTo("2026-03-02T11:00:00Z");
      assertThat(seen).containsExactlyInAnyOrder("2026-03-01T11:00:00Z", "2026-03-02T11:00:00Z");
    } finally {
      engine.shutdownNow();
      pool.shutdownNow();
    }
  }

  @Test
  void theFirstObstacleIsTheOutcomeWhateverTheCodeReturns() {
    var first = new Outcome.Failed(Outcome.Failed.Reason.UNUSABLE, "first", null);
    GuardedSubject subject =
        guarded(
            query -> {
              CompletableFuture.runAsync(
                      () -> requireNonNull(RunningDecision.current()).stop(first))
                  .join();
              requireNonNull(RunningDecision.current())
                  .stop(new Outcome.Failed(Outcome.Failed.Reason.ERROR, "second", null));
              return answer("fine");
            });

    assertThat(subject.decide(at(null))).isEqualTo(first);
    assertThat(RunningDecision.current()).isNull();
  }

  @Test
  void aDecisionInsideAnotherHasItsOwnTimeOnAnyThread() {
    Clock injected = new DecisionClock();
    turns.noteHandedOut();
    GuardedSubject inner =
        guarded(query -> answer(CompletableFuture.supplyAsync(injected::instant).join()));
    GuardedSubject outer =
        guarded(
            query ->
                answer(valueOf(inner.decide(at(NOON.plusDays(1)))) + " " + injected.instant()));

    assertThat(valueOf(outer.decide(at(NOON))))
        .isEqualTo("2026-03-02T11:00:00Z 2026-03-01T11:00:00Z");
  }

  private static void meet(CountDownLatch latch) {
    latch.countDown();
    try {
      assertThat(latch.await(1, TimeUnit.MINUTES)).isTrue();
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  private GuardedSubject guarded(Function<Query, Outcome> decision) {
    return new GuardedSubject(
        new Subject() {
          @Override
          public Outcome decide(Query query) {
            return decision.apply(query);
          }

          @Override
          public SubjectSchema describe() {
            return SubjectSchema.UNKNOWN;
          }
        },
        BUILD,
        turns);
  }

  private static Query at(@Nullable ZonedDateTime time) {
    return Query.of(Json.object(), time);
  }

  private static Outcome answer(Object value) {
    return Outcome.Answered.of("result", TextNode.valueOf(value.toString()));
  }

  private static String valueOf(Outcome outcome) {
    assertThat(outcome.answers()).as("%s", outcome).containsKey("result");
    return outcome.answers().get("result").value().asText();
  }

  private static Outcome.Failed.Reason reasonOf(Outcome outcome) {
    return ((Outcome.Failed) outcome).reason();
  }
}
