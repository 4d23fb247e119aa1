package dev.solvi.engine.internal.worker;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.acme.desk.Desk;
import dev.solvi.engine.internal.cases.FileRunner;
import dev.solvi.engine.internal.cases.Supervisor;
import dev.solvi.engine.internal.cases.Witness;
import dev.solvi.engine.internal.protocol.Attendant;
import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Outcome;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.Search;
import dev.solvi.engine.internal.report.ConsoleReport;
import dev.solvi.engine.internal.report.ExplainReport;
import dev.solvi.engine.internal.report.Explanation;
import dev.solvi.engine.internal.report.FuzzReport;
import dev.solvi.engine.internal.report.FuzzResult;
import dev.solvi.engine.internal.report.JsonReport;
import dev.solvi.engine.internal.report.ResultSink;
import dev.solvi.engine.internal.report.Stories;
import dev.solvi.engine.internal.report.XmlReport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.io.TempDir;

/** Runs one case file with its searches, as the test goal does. Single quotes stand for double. */
abstract class SearchBench {
  @TempDir Path module;
  Search search = Search.NONE;
  @Nullable String filter;
  Attendant attendant = Attendant.NONE;

  record Result(Outcome outcome, FuzzResult fuzz, List<Explanation> explanations) {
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
    search = search.with(new Search.Variation(seed, "", frozen, ranges, 100_000));
  }

  Layout layout() {
    Path classes =
        Path.of(
            URI.create(Desk.class.getProtectionDomain().getCodeSource().getLocation().toString()));
    return new Layout(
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
      Layout layout = layout();
      var stories = Stories.ofGoal("test", "mvn solvi:test", layout);
      var console = new ConsoleReport(layout, stories);
      var report = new JsonReport(layout, module);
      var xml = new XmlReport(layout, stories, module);
      ClassLoader loader = getClass().getClassLoader();
      var test = new Request.Test(List.of(file), filter, null, "", null, search);
      var searches =
          new Searches(
              new Searches.Setting(layout, loader, test, Duration.ZERO, attendant),
              result -> filter != null || !result.ok(),
              ResultSink.all(console, report, xml));
      searches.start(file);
      searches.end(
          new FileRunner(layout, loader, null, filter, Witness.NONE)
              .run(file, Supervisor.NONE, searches));
      FuzzResult result = searches.fuzz(runs -> {});
      var fuzz = new FuzzReport(layout, stories, result);
      xml.add(fuzz);
      report.publish(fuzz);
      ExplainReport.writeJson(layout, module, searches.explanations());
      return new Result(
          searches.warned(fuzz.addTo(console.outcome(filter))), result, searches.explanations());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String written(String path) throws IOException {
    return Files.readString(module.resolve("target").resolve(path));
  }
}
