package dev.solvi.engine.internal.worker;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.desk.Desk;
import dev.solvi.engine.internal.cases.CaseListener;
import dev.solvi.engine.internal.cases.CaseReports;
import dev.solvi.engine.internal.explain.ExplainReport;
import dev.solvi.engine.internal.explain.Explanation;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.fuzz.FuzzReport;
import dev.solvi.engine.internal.fuzz.FuzzResult;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.report.RerunAdvice;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.GoalContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.io.TempDir;

/** Runs one case file with its searches, as the test goal does. Single quotes stand for double. */
abstract class SearchFixture {
  @TempDir Path module;
  SearchSettings search = SearchSettings.NONE;
  @Nullable String filter;
  CrashGuard crashGuard = CrashGuard.NONE;

  /** A finished goal, and what its searches found in more detail than its files have. */
  record Searched(FinishedGoal goal, FuzzResult fuzz, List<Explanation> explanations) {
    String console() {
      return goal.console();
    }

    List<String> problems() {
      return fuzz.findings().stream()
          .map(finding -> finding.problem().replaceAll("\\.java:\\d+", ".java"))
          .toList();
    }

    /** Returns how the only finding differs from its case. */
    String changes() {
      assertThat(fuzz.findings()).as(this::console).hasSize(1);
      return fuzz.findings().get(0).changes().toString().replace('"', '\'');
    }
  }

  void vary(long seed, List<String> frozen, List<String> ranges) {
    search = search.with(new SearchSettings.Variation(seed, "", frozen, ranges, 100_000));
  }

  ModuleLayout layout() {
    return GoalRunner.layout(
        "desk",
        module,
        List.of(Path.of("src/test/java").toAbsolutePath(), module),
        GoalRunner.locationOf(Desk.class));
  }

  Searched run(String json) {
    try {
      Path file = Files.writeString(module.resolve("cases.json"), json.replace('\'', '"'));
      ModuleLayout layout = layout();
      GoalContext context = new GoalRunner(layout).crashGuard(crashGuard).context();
      var reports = new CaseReports(context, "test");
      var test = new Request.Test(List.of(file), filter, null, null, search, List.of());
      var searches =
          new CaseSession(
              context,
              test,
              CaseListener.NONE,
              result -> filter != null || !result.ok(),
              reports.sink());
      searches.run(file, index -> true, CrashGuard.NONE);
      FuzzResult result = searches.fuzz();
      var fuzz = new FuzzReport(layout, RerunAdvice.of(context, "test"), result);
      new ExplainReport(context, searches.explanations()).writeJson(List.of(), List.of());
      GoalResult outcome = searches.withWarnings(reports.publish(filter, fuzz));
      return new Searched(FinishedGoal.of(outcome, layout), result, searches.explanations());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String written(String path) throws IOException {
    return Files.readString(module.resolve("target").resolve(path));
  }
}
