package dev.solvi.engine.internal.worker;

import static java.util.stream.Collectors.joining;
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
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.io.TempDir;

/** Runs one case file with its searches, as the test goal does. Single quotes stand for double. */
abstract class SearchBench {
  @TempDir Path module;
  SearchSettings search = SearchSettings.NONE;
  @Nullable String filter;
  CrashGuard crashGuard = CrashGuard.NONE;

  record Result(GoalResult outcome, FuzzResult fuzz, List<Explanation> explanations) {
    String console() {
      return outcome.lines().stream().map(line -> line.text() + "\n").collect(joining())
          + outcome.summary();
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
    Path classes =
        Path.of(
            URI.create(Desk.class.getProtectionDomain().getCodeSource().getLocation().toString()));
    return new ModuleLayout(
        "desk",
        module,
        module,
        List.of(Path.of("src/test/java").toAbsolutePath(), module),
        List.of(classes),
        module.resolve("target"));
  }

  Result run(String json) {
    try {
      Path file = Files.writeString(module.resolve("cases.json"), json.replace('\'', '"'));
      ModuleLayout layout = layout();
      ClassLoader loader = getClass().getClassLoader();
      GoalContext context = TestContexts.of(layout, loader, crashGuard);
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
      return new Result(
          searches.withWarnings(reports.publish(filter, fuzz)), result, searches.explanations());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String written(String path) throws IOException {
    return Files.readString(module.resolve("target").resolve(path));
  }
}
