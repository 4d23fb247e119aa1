package dev.solvi.engine.internal.worker;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.internal.json.JsonReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * All that a goal put out, with checks that can be chained.
 *
 * @param files the texts in the module's target folder, by file name
 */
public record FinishedGoal(GoalResult outcome, Map<String, String> files) {

  /** Reads the target folder as it is at this moment, apart from builds and their hybrids. */
  static FinishedGoal of(GoalResult outcome, ModuleLayout layout) throws IOException {
    var files = new TreeMap<String, String>();
    try (Stream<Path> paths = Files.walk(Files.createDirectories(layout.target()))) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        if (layout.classes().stream().noneMatch(file::startsWith)
            && !layout.target().relativize(file).toString().contains("hybrids")) {
          files.merge(file.getFileName().toString(), Files.readString(file), String::concat);
        }
      }
    }
    files.computeIfPresent("index.html", (name, page) -> dataOf(page));
    return new FinishedGoal(outcome, files);
  }

  /** Returns all of a page that is not the same in every page. */
  public static String dataOf(String page) {
    return page.split("id=\"data\">", 2)[1].split("</script>", 2)[0];
  }

  public GoalResult.Verdict verdict() {
    return outcome.verdict();
  }

  public String summary() {
    return outcome.summary();
  }

  /** Returns the console's lines, and then the summary. */
  public String console() {
    return print(GoalResult.Line::text);
  }

  /** Returns the console with each line's level, as in "[WARN] text". */
  public String log() {
    return print(line -> "[" + line.level() + "] " + line.text());
  }

  private String print(Function<GoalResult.Line, String> format) {
    return Stream.concat(outcome.lines().stream().map(format), Stream.of(summary()))
        .collect(joining("\n"));
  }

  public String file(String name) {
    assertThat(files).as(this::log).containsKey(name);
    return files.getOrDefault(name, "");
  }

  public JsonNode json(String name) {
    return JsonReader.parse(file(name), 0);
  }

  public String allFiles() {
    return String.join("\n", files.values());
  }

  public String everything() {
    return log() + "\n" + allFiles();
  }

  public FinishedGoal passes(String... phrases) {
    return ends(GoalResult.Verdict.PASSED).says(phrases);
  }

  public FinishedGoal fails(String... phrases) {
    return ends(GoalResult.Verdict.FAILED).says(phrases);
  }

  public FinishedGoal breaks(String... phrases) {
    return ends(GoalResult.Verdict.BROKEN).says(phrases);
  }

  public FinishedGoal ends(GoalResult.Verdict verdict) {
    assertThat(verdict()).as(this::log).isEqualTo(verdict);
    return this;
  }

  /** Checks the {@link #console}. Single quotes in a phrase stand for double. */
  public FinishedGoal says(String... phrases) {
    for (String phrase : phrases) {
      assertThat(console().replace('"', '\'')).contains(phrase);
    }
    return this;
  }

  /** Checks the {@link #log}, character for character. */
  public FinishedGoal logs(String... phrases) {
    assertThat(log()).contains(phrases);
    return this;
  }

  /** Checks that neither the console nor a file has any of the phrases. */
  public FinishedGoal omits(String... phrases) {
    assertThat(everything()).doesNotContain(phrases);
    return this;
  }

  /** Checks a diff's counts that are not zero, as in "8 same, 2 changed", and that they add up. */
  public FinishedGoal counts(String expected) {
    List<String> kinds = List.of("same", "changed", "accepted", "errors", "filtered");
    assertThat(
            kinds.stream()
                .filter(kind -> count(kind) > 0)
                .map(kind -> count(kind) + " " + kind)
                .collect(joining(", ")))
        .as(this::log)
        .isEqualTo(expected);
    assertThat(kinds.stream().mapToLong(this::count).sum()).isEqualTo(count("read"));
    return this;
  }

  /**
   * Checks a diff's groups that are not accepted, as in "2 outcome: APPROVE -> REFER [points
   * code]".
   */
  public FinishedGoal groups(String... expected) {
    var groups = new ArrayList<String>();
    for (JsonNode group : json("diff.json").path("groups")) {
      var causes = new ArrayList<String>();
      for (JsonNode cause : group.path("causes")) {
        causes.add((cause.path("name").asText() + " " + cause.path("why").asText()).strip());
      }
      groups.add(
          "%s %s: %s -> %s %s"
              .formatted(
                  group.path("count"),
                  group.path("question").asText(),
                  group.path("old").asText(),
                  group.path("new").asText(),
                  causes));
    }
    assertThat(groups).as(this::log).containsExactlyInAnyOrder(expected);
    return this;
  }

  /** Returns one of a diff's counts. */
  public long count(String kind) {
    return json("diff.json").path(kind).longValue();
  }
}
