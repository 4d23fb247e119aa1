package dev.solvi.launcher;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.Commands;
import dev.solvi.engine.internal.protocol.DiffLimits;
import dev.solvi.engine.internal.protocol.DiffSelection;
import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.LogicSources;
import dev.solvi.engine.internal.protocol.RefactoringSettings;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.protocol.Slice;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.protocol.SplitDiff;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.protocol.SubjectSelection;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** A module without Maven, whose cases ask {@link Unruly} for deeds in a real fork. */
final class Sandbox {
  static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");

  private final ModuleLayout layout;
  private final List<Path> files = new ArrayList<>();
  private final List<String> options = new ArrayList<>(List.of("-XX:TieredStopAtLevel=1"));
  private final List<Path> classPath = new ArrayList<>();
  private int timeoutSeconds = 60;

  Sandbox(Path base) {
    layout =
        new ModuleLayout("sandbox", base, base, List.of(base), List.of(), base.resolve("target"));
    Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .forEach(entry -> classPath.add(Path.of(entry)));
  }

  /** Runs a fork that waits for ever, as a parent that a test can kill. */
  public static void main(String[] arguments) throws IOException {
    new Sandbox(Path.of(arguments[0])).timeout(0).file("wait").run();
  }

  static UnitTestSetup setup(Path folder, String argLine, Map<String, String> environment) {
    return new UnitTestSetup(
        null, true, argLine, Map.of(), environment, List.of(), folder, List.of());
  }

  /** Adds a file with a case for each deed, named "case 1", "case 2" and so on. */
  Sandbox file(String... deeds) throws IOException {
    return fileWithKeys("", deeds);
  }

  Sandbox fileWithKeys(String keys, String... deeds) throws IOException {
    var cases = new StringJoiner(",\n");
    for (int i = 0; i < deeds.length; i++) {
      cases.add(
          """
          {"name": "case %d", "state": {"deed": "%s"}, "expected": {"act": "done"}}"""
              .formatted(i + 1, deeds[i]));
    }
    files.add(
        Files.writeString(
            layout.base().resolve(files.size() + ".cases.json"),
            "{%s \"method\": \"%s#act\", \"cases\": [\n%s]}"
                .formatted(keys, Unruly.class.getName(), cases)));
    return this;
  }

  Sandbox options(String... more) {
    options.addAll(List.of(more));
    return this;
  }

  Sandbox timeout(int seconds) {
    timeoutSeconds = seconds;
    return this;
  }

  Sandbox classPathStartingWith(List<Path> entries) {
    classPath.addAll(0, entries);
    return this;
  }

  GoalResult run() throws IOException {
    return run(new Request.Test(files, null, null, null, SearchSettings.NONE, List.of()));
  }

  /** Runs a diff against a log in which each deed was done. */
  GoalResult diff(String... deeds) throws IOException {
    return run(diffOf(deeds));
  }

  /** Does the same as one slice of a split diff. */
  GoalResult tally(String... deeds) throws IOException {
    return run(
        new SplitDiff(
            diffOf(deeds), new SplitDiff.Tally(Slice.WHOLE, layout.base().resolve("tally"), null)));
  }

  private Request.Diff diffOf(String... deeds) throws IOException {
    Path log = layout.base().resolve("log.jsonl");
    Files.write(
        log,
        Stream.of(deeds)
            .map(deed -> "{\"state\": {\"deed\": \"" + deed + "\"}, \"answers\": \"done\"}")
            .toList());
    var target =
        new SubjectSelection(
            new SubjectName(SubjectName.Kind.METHOD, Unruly.class.getName() + "#act"),
            null,
            null,
            null,
            List.of());
    return new Request.Diff(
        target,
        SourceSpec.at(log.toString()),
        DiffSelection.ALL,
        DiffLimits.STRICT,
        RefactoringSettings.NONE,
        EarlierBuildFiles.NONE,
        List.of(),
        2,
        true,
        LogicSources.NONE,
        null);
  }

  private GoalResult run(Request.Goal goal) throws IOException {
    var request =
        new Request(
            layout,
            goal,
            Commands.NEUTRAL,
            List.of(),
            timeoutSeconds,
            ProcessHandle.current().pid());
    return new Fork(
            new Jvm(JAVA, options, setup(layout.base(), "", Map.of())),
            classPath,
            request,
            progress -> {})
        .run(log());
  }

  Path log() {
    return layout.results().resolve("test.log");
  }

  /** Returns the entry of a file in test.json. */
  JsonNode report(int file) throws IOException {
    return new ObjectMapper()
        .readTree(layout.results().resolve("test.json").toFile())
        .required("files")
        .required(file);
  }

  /** Returns "name: ok" or "name: first problem" for each reported case of a file. */
  List<String> results(int file) throws IOException {
    var results = new ArrayList<String>();
    for (JsonNode result : report(file).required("cases")) {
      String verdict = result.get("ok").asBoolean() ? "ok" : result.at("/problems/0").asText();
      results.add(result.get("name").asText() + ": " + verdict);
    }
    return results;
  }
}
