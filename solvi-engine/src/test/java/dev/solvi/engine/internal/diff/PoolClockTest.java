package dev.solvi.engine.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.worker.FinishedGoal;
import java.io.IOException;
import java.time.LocalDate;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Code that reads its injected clock on another thread, in a diff on several threads. */
@Tag("current-jackson")
class PoolClockTest extends DiffFixture {
  private static final String DAY = "method=shop.Calendar#day";
  private static final ShopClass CALENDAR =
      new ShopClass(
          "Calendar",
          """
      public class Calendar {
        static final java.util.concurrent.Executor POOL =
            java.util.concurrent.Executors.newCachedThreadPool(task -> {
              var thread = new Thread(task);
              thread.setDaemon(true);
              return thread;
            });
        final Clock clock;
        Calendar(Clock clock) { this.clock = clock; }
        public long day(int n) {
          return n < 0 ? today() : java.util.concurrent.CompletableFuture.supplyAsync(this::today, POOL).join();
        }
        long today() { return LocalDate.now(clock).toEpochDay(); }
      }
      """);

  @ParameterizedTest
  @ValueSource(ints = {0, 1500})
  void eachDecisionGetsItsOwnTimeWheneverThePoolIsFirstUsed(int firstOnThePool) throws IOException {
    build(CALENDAR.with("n < 0", "n < " + firstOnThePool));
    writeLog();

    diff("log.jsonl", DAY, "threads=4").passes().counts("2000 same");
  }

  @Test
  void anEditIsSeenInJustItsDecisionsAndNamed() throws IOException {
    String against = build(CALENDAR);
    writeLog();
    build(
        CALENDAR.with(".toEpochDay()", ".toEpochDay() / 1990 + LocalDate.now(clock).toEpochDay()"));

    FinishedGoal report =
        diff("log.jsonl", DAY, "threads=4", against).fails().counts("1989 same, 11 changed");

    assertThat(report.log()).doesNotContain("drift", "unstable");
  }

  @Test
  void aDecisionWithoutATimeIsRefused() throws IOException {
    build(CALENDAR);
    write("log.jsonl", lines(600, n -> "{'state': {'n': %d}, 'answers': {'day': 0}}".formatted(n)));

    diff("log.jsonl", DAY, "threads=4")
        .fails()
        .counts("600 errors")
        .says("the decision has no time");
  }

  private void writeLog() throws IOException {
    write(
        "log.jsonl",
        lines(
            2000,
            n ->
                "{'time': '%sT12:00:00Z', 'state': {'n': %d}, 'answers': {'day': %d}}"
                    .formatted(LocalDate.ofEpochDay(n), n, n)));
  }
}
