package dev.solvi.launcher;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.Commands;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.HonestyRequest;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SplitDiff;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Serves each request in a new JVM, with the module's class path and the engine's. */
record ForkedEngine(FrontEnd frontEnd, OptionValues options) implements Launch.Engine {
  @Override
  public GoalResult serve(Request.Goal goal, Commands commands) throws IOException {
    var spark = new SparkOptions(options, frontEnd);
    String master = spark.master();
    if (master != null && goal instanceof Request.Diff diff) {
      return new SparkDiff(
              spark, prepare(goal, commands, OnDemandLibraries.forFilesElsewhere(diff)))
          .run(master);
    }
    goal.locations().forEach(spark::requireReadableWithoutSpark);
    Path log = frontEnd.module().layout().results().resolve(logName(goal) + ".log");
    return prepare(goal, commands, List.of()).run(goal, log, frontEnd::info);
  }

  private PreparedFork prepare(
      Request.Goal goal, Commands commands, List<OnDemandLibraries.Needed> readers)
      throws IOException {
    BuildModule module = frontEnd.module();
    module.compileIfSkipped();
    ModuleLayout layout = module.layout().within(SubjectOptions.boundary(options));
    if (options.goal() != Goal.STORE
        && module.hasSources()
        && layout.classes().stream().noneMatch(Files::isDirectory)) {
      throw new LaunchException(
          "nothing has been compiled; run %s, or %s, which compiles first"
              .formatted(frontEnd.syntax().fullBuild(), frontEnd.syntax().command(Goal.TEST)));
    }
    var classPath = new ArrayList<>(layout.classes());
    var extras = new ArrayList<>(OnDemandLibraries.neededBy(goal, module.libraries()));
    extras.addAll(readers);
    if (options.goal() != Goal.STORE) {
      extras.addAll(DmnLibraries.neededBy(module, options.findIfTaken(Options.DMN) != null));
    }
    classPath.addAll(frontEnd.classPath(extras, frontEnd.artifacts()::fetch));
    Jvm jvm = Jvm.of(options, module);
    classPath.addAll(jvm.setup().extraClassPath());
    if (jvm.isDebugged()) {
      frontEnd.info(
          "The forked JVM has a debugger agent, so no timeout applies. It may be waiting for you to attach.");
    }
    int seconds = jvm.isDebugged() ? 0 : options.getOrDefault(Options.TIMEOUT);
    List<Request.Property> properties =
        jvm.setup().properties().entrySet().stream()
            .map(property -> new Request.Property(property.getKey(), property.getValue()))
            .toList();
    var request =
        new Request(
            layout,
            goal,
            commands,
            properties,
            seconds,
            ProcessHandle.current().pid(),
            options.getOrDefault(Options.ALLOW_LIVE));
    return new PreparedFork(jvm, classPath, request);
  }

  /** Names the file for what the user's code prints. A part of verify has that of its own goal. */
  private String logName(Request.Goal request) {
    if (request instanceof Request.Test || request instanceof Request.AcceptCases) {
      return Goal.TEST.id();
    } else if (request instanceof Request.Diff || request instanceof SplitDiff) {
      return Goal.DIFF.id();
    } else if (request instanceof Request.Mutate) {
      return Goal.MUTATE.id();
    } else if (request instanceof HonestyRequest) {
      return Goal.HONESTY.id();
    }
    return options.goal().id() + (request instanceof Request.ExplainTests ? "-tests" : "");
  }
}
