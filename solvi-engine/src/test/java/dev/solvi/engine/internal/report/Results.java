package dev.solvi.engine.internal.report;

import static java.util.stream.Collectors.joining;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.GoalResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;

/** A module whose result files are written by hand. Single quotes stand for double. */
abstract class Results {
  @TempDir Path module;

  ModuleLayout layout() {
    return new ModuleLayout(
        "shop " + Browser.MARKUP, module, module, List.of(), List.of(), module.resolve("target"));
  }

  Path page() {
    return layout().results().resolve("index.html");
  }

  /** Writes a goal's result file, and ends as a fork does. */
  GoalResult ran(String goal, String json) throws IOException {
    Files.writeString(
        Files.createDirectories(layout().results()).resolve(goal + ".json"),
        json.replace('\'', '"'));
    return HtmlReport.update(layout(), new GoalResult(GoalResult.Verdict.PASSED, "", List.of()));
  }

  /** Returns a {@code test.json} in which the last case fails. */
  static String cases(int count) {
    return """
        {'ok': false, 'cases': %d, 'passed': %d, 'failed': 1, 'errors': 0,
         'files': [{'path': 'eu/cases.json', 'cases': [%s]}]}"""
        .formatted(
            count,
            count - 1,
            list(
                count,
                n ->
                    "{'name': 'order %d', 'line': %d, 'ok': %s, 'problems': [%s], 'answers': {'fee': [40.00, 'ok']}}"
                        .formatted(n, n, n < count, n < count ? "" : "'fee: expected 41'")));
  }

  static String list(int count, IntFunction<String> item) {
    return IntStream.rangeClosed(1, count).mapToObj(item).collect(joining(","));
  }
}
