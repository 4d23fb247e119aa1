package dev.solvi.spring;

import static java.util.stream.Collectors.joining;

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
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.protocol.SubjectSelection;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.CrashGuards;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.worker.Goals;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** A goal of the engine on a module, with no plugin configuration. */
record FinishedGoal(GoalResult result, Path results) {

  static FinishedGoal diff(ServiceModule module, Path... against) throws IOException {
    return diff(module, List.of(), against);
  }

  static FinishedGoal diff(ServiceModule module, List<String> defaults, Path... against)
      throws IOException {
    return of(
        module,
        new Request.Diff(
            new SubjectSelection(null, null, null, null, List.of()),
            SourceSpec.at(module.store().toString()),
            new DiffSelection(List.of(), Long.MAX_VALUE, 1, 1),
            new DiffLimits(0, 0, 1, true, 0, List.of()),
            new RefactoringSettings(List.of(), defaults),
            EarlierBuildFiles.of(List.of(against)),
            List.of(),
            2,
            true,
            LogicSources.NONE,
            null));
  }

  static FinishedGoal of(ServiceModule module, Request.Goal goal) throws IOException {
    Path base = module.folder();
    var layout =
        new ModuleLayout(
            "service",
            base,
            base,
            List.of(),
            List.of(base.resolve("test-classes"), base.resolve("classes")),
            Files.createTempDirectory(base, "target"));
    var unguarded =
        (CrashGuards)
            Proxy.newProxyInstance(
                CrashGuards.class.getClassLoader(),
                new Class<?>[] {CrashGuards.class},
                (proxy, method, arguments) -> CrashGuard.NONE);
    try (URLClassLoader loader = module.loader("test-classes", "classes")) {
      var context =
          new GoalContext(
              layout,
              loader,
              new Commands("mvn solvi:", "-Dsolvi.", List.of()),
              Duration.ZERO,
              Files.createTempDirectory(base, "scratch"),
              unguarded,
              count -> {});
      return new FinishedGoal(Goals.run(context, goal), layout.results());
    }
  }

  String console() {
    return Stream.concat(
            result.lines().stream().map(GoalResult.Line::text), Stream.of(result.summary()))
        .collect(joining("\n"));
  }

  /** Returns a diff's groups, each as {@code 2 decide outcome}. */
  List<String> groups() throws IOException {
    JsonNode json = new ObjectMapper().readTree(results.resolve("diff.json").toFile());
    return json.path("groups")
        .valueStream()
        .map(
            group ->
                "%s %s %s"
                    .formatted(
                        group.path("count"),
                        group.path("system").asText().replaceAll(".*#", ""),
                        group.path("question").asText()))
        .toList();
  }
}
