package dev.solvi.regions.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.SolverRequest;
import dev.solvi.engine.internal.solver.SolverBackend;
import dev.solvi.regions.internal.budget.SolverBudget;
import dev.solvi.regions.internal.budget.TimeShares;
import dev.solvi.regions.internal.explore.RegionSet;
import dev.solvi.regions.internal.explore.RegionSplitter;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The time limit, on a clock that the tests move. */
class TimeLimitTest {
  private static final String CODE =
      "int decide(int a, int b) { int sum = 0; for (int i = 0; i < 900; i++) { sum += i; } return (a > 1 ? 1 : 0) + (b > 1 ? sum : 0); }";

  @TempDir Path temp;

  private long now;

  @Test
  void aSearchThatRunsOutReportsItsRegionsAndNamesTheLimit() {
    var budget = new SolverBudget(60, () -> now);
    budget.start(Duration.ofSeconds(60));
    budget.alternateWith(() -> now += Duration.ofSeconds(17).toNanos());
    TestProject project = TestProject.desk(temp, CODE);
    RegionSplitter splitter = project.decomposer();
    splitter.solver().keepingTo(budget);
    RegionSet found = splitter.decompose(project.decisions("com.acme.Desk#decide").get(0));
    assertThat(found.regions()).hasSize(2);
    assertThat(found.gaps())
        .singleElement()
        .asString()
        .contains("60 s ran out; raise solvi.timeLimit");
  }

  @Test
  void anEquivalentPairIsNotGreenOnceTheTimeIsUp() throws IOException {
    TestProject earlier = TestProject.desk(temp, CODE);
    TestProject current = TestProject.desk(temp, CODE.replace("a > 1", "a >= 2"));
    var work = new SolverRequest.Compare(EarlierBuildFiles.of(List.of(earlier.classes)));
    try (URLClassLoader loader = current.loader()) {
      SolverBackend.Task task = current.task("com.acme.Desk#decide", work, loader);
      // As an earlier JVM of the same goal leaves it.
      Files.writeString(
          task.context().scratch().resolve("solver-started"), Instant.EPOCH.toString());
      GoalResult result = SolverBackend.find().run(task);
      assertThat(result.verdict()).isEqualTo(GoalResult.Verdict.FAILED);
      assertThat(result.summary()).startsWith("unknown");
      assertThat(result.lines()).anyMatch(line -> line.text().contains("raise solvi.timeLimit"));
    }
  }

  @Test
  void aDecisionThatRanOutGetsWhatTheOthersLeft() {
    var budget = new SolverBudget(100, () -> now);
    Function<Integer, String> search =
        needed -> {
          now += Math.min(Duration.ofSeconds(needed).toNanos(), budget.timeLeft().toNanos());
          return budget.isOutOfTime() ? "unknown" : "proved";
        };
    var shares = new TimeShares(budget, () -> Duration.ofSeconds(100).minusNanos(now));
    assertThat(shares.each(List.of(40, 1, 1, 1), search)).containsOnly("proved");
    now = 0;
    assertThat(shares.each(List.of(500, 30, 1), search))
        .containsExactly("unknown", "proved", "proved");
  }
}
