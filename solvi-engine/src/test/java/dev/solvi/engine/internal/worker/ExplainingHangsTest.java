package dev.solvi.engine.internal.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.coverage.CoverageMonitor;
import dev.solvi.engine.internal.explain.Explanation;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.variant.VariantRunner;
import dev.solvi.engine.internal.vary.SlotLimits;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Each explanation keeps to its own time, whatever hangs. */
class ExplainingHangsTest extends SearchFixture {
  private static final String TWO_CASES =
      """
      {'method': 'com.acme.desk.Edges#score', 'cases': [
        {'name': 'first', 'state': {'score': 600, 'name': 'Ada', 'term': 3}, 'expected': {'score': true}},
        {'name': 'second', 'state': {'score': 679, 'name': 'Bo', 'term': 4}, 'expected': {'score': true}}]}""";

  /** Has some variants be those that outlasted their time in an earlier JVM. */
  static CrashGuard overrunning(Set<Integer> spared, int count) {
    var hung = new HashSet<Integer>();
    return new CrashGuard() {
      @Override
      public @Nullable String enter(int item) {
        if (item >= 0 && !spared.contains(item) && hung.size() < count) {
          hung.add(item);
        }
        return overran(item) ? "did not finish" : null;
      }

      @Override
      public boolean overran(int item) {
        return hung.contains(item);
      }
    };
  }

  private Set<Integer> runsAsWritten() {
    var items = new HashSet<Integer>();
    search = search.with(new SearchSettings.Explaining(1, 0, 0, false));
    crashGuard =
        item -> {
          if (items.isEmpty() && item >= 0) {
            items.add(item);
          }
          return null;
        };
    run(TWO_CASES);
    return items;
  }

  @Test
  void theHangsOfOneCaseCostNoOtherItsSearch() {
    crashGuard = overrunning(runsAsWritten(), 8);
    search = search.with(new SearchSettings.Explaining(2, 200, 0, false));
    List<Explanation> both = run(TWO_CASES).explanations();

    assertThat(both.get(0).notes().toString()).contains("too many variants timed out");
    assertThat(both.get(1).lines(false).get(0)).contains("passes with score 680");
  }

  @Test
  void theTimeThatEarlierJvmsLostCountsTowardsTheLimit() {
    crashGuard = overrunning(runsAsWritten(), 100);
    search = search.with(new SearchSettings.Explaining(1, 200, 16, false));
    Explanation first = run(TWO_CASES).explanations().get(0);

    assertThat(first.tries()).isLessThanOrEqualTo(4); // each cost 2 s and 2 s of grace
    assertThat(first.notes().toString()).contains("ran out of time").doesNotContain("too many");
  }

  @Test
  void aRunThatWaitsIsEndedInThisJvmAndProgressNamesIt() throws IOException {
    var goals = new GoalRunner(layout());
    var runner = new VariantRunner(goals.context(), search, SlotLimits.none(), name -> false);
    Supplier<Boolean> waitTwice =
        () -> {
          for (int i = 0; i < 2; i++) {
            try {
              new CountDownLatch(1).await();
            } catch (InterruptedException swallowed) {
              // As careless code does.
            }
          }
          return true;
        };
    VariantRunner.Monitored<Boolean> run =
        runner.apart(
            "Explaining it",
            1,
            () -> runner.monitored(0, CoverageMonitor.Detail.BRANCHES, 10, waitTwice));

    assertThat(run.result()).isNull();
    assertThat(run.coverage().halt())
        .hasToString("did not finish within its share of solvi.timeLimit");
    assertThat(Thread.interrupted()).isFalse();
    assertThat(goals.announced).containsExactly("Explaining it", "");
  }
}
