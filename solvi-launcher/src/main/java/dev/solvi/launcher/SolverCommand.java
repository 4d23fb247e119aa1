package dev.solvi.launcher;

import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.GoalResult.Verdict;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SolverRequest;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.protocol.SubjectSelection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Has the solver find a decision's regions, or compare it with an earlier build's. */
final class SolverCommand {
  private interface WorkSource {
    SolverRequest.Work of(Launch launch) throws IOException;
  }

  private SolverCommand() {}

  static ModuleResult regions(Launch launch) throws IOException {
    return ModuleResult.of(launch.summarize(solve(launch, SolverCommand::regionsWork), "analyse"));
  }

  static ModuleResult compare(Launch launch) throws IOException {
    return ModuleResult.of(launch.summarize(solve(launch, SolverCommand::compareWork), "compare"));
  }

  /** Returns the request for cases that kill the mutants which these cases leave alive. */
  static SolverRequest forLivingMutants(Launch launch, Request.Test test) {
    return new SolverRequest(
        new SubjectSelection(test.subject(), null, null, null, test.files()),
        test.search().scope().modules(),
        List.of(),
        space(launch.options()),
        new SolverRequest.Kill(output(launch)),
        SolverRequest.Effort.UNTIMED);
  }

  /** Serves the work, unless this module has no part in it. */
  private static GoalResult solve(Launch launch, WorkSource work) throws IOException {
    StaleReportCleaner.delete(launch.module(), launch.goal());
    if (launch.reactor().isParent()) {
      return GoalResult.nothing("it has no code");
    }
    var subjects = new SubjectOptions(launch);
    SubjectName subject = subjects.name();
    if (subject != null && subjects.isInAnotherModule()) {
      String why = subject.className() + " was not found";
      if (!subjects.isOnCommandLine(subject)) {
        return GoalResult.nothing(why);
      }
      // Like a filter, a name on the command line must match in one of the modules that are built.
      if (launch.reactor().buildsSeveral()) {
        return new GoalResult(Verdict.UNMATCHED, why, List.of());
      }
    }
    var request =
        new SolverRequest(
            subjects.selection(subject),
            launch.module().siblings().modules(),
            Stream.ofNullable(launch.options().find(Options.QUESTION)).toList(),
            space(launch.options()),
            work.of(launch),
            effort(launch.options()));
    return launch.serve(request);
  }

  private static SolverRequest.Work regionsWork(Launch launch) {
    OptionValues options = launch.options();
    return new SolverRequest.Regions(
        output(launch),
        options.get(Options.FORMAT).equals("junit"),
        options.get(Options.GROUP_BY).equals("outcome"),
        options.get(Options.ONLY_UNCOVERED));
  }

  private static SolverRequest.Work compareWork(Launch launch) throws IOException {
    EarlierBuildFiles earlier = new NamedBuild(launch).files();
    if (earlier.isEmpty()) {
      throw launch.failure(
          "name the earlier build, as in %s=1.4.0; git:origin/main, a jar or a copy of target/classes will do too",
          Options.AGAINST);
    }
    if (!Collections.disjoint(earlier.classes(), launch.layout().classes())) {
      throw new LaunchException(
          Options.AGAINST
              + " is this build's own classes; copy them elsewhere before you change the code");
    }
    return new SolverRequest.Compare(earlier);
  }

  private static SolverRequest.Effort effort(OptionValues options) {
    return new SolverRequest.Effort(
        seconds(options),
        options.getOrDefault(Options.SEED),
        options.getOrDefault(Options.VARIANTS),
        options.getOrDefault(Options.MAX_STEPS),
        /* describes= */ true);
  }

  /** A short limit in the configuration is meant for explanations, and would cut proofs off. */
  static int seconds(OptionValues options) {
    int usual = SolverRequest.Effort.USUAL.seconds();
    int given = options.getOr(Options.TIME_LIMIT, usual);
    return given == 0 || options.isOnCommandLine(Options.TIME_LIMIT)
        ? given
        : Math.max(given, usual);
  }

  private static SolverRequest.Space space(OptionValues options) {
    return new SolverRequest.Space(
        Stream.of(options.getOr(Options.ASSUME, "").split(";", -1))
            .map(String::strip)
            .filter(condition -> !condition.isEmpty())
            .toList(),
        options.get(Options.RANGES),
        options.find(Options.ALLOW_NULL),
        options.find(Options.ALLOW_NAN),
        options.get(Options.ALLOW_THROWS),
        options.find(Options.MAX_ITEMS),
        options.get(Options.OPAQUE),
        options.get(Options.REPLACE),
        options.get(Options.MAX_REGIONS));
  }

  /** Returns the folder for generated tests. */
  private static Path output(Launch launch) {
    Path folder =
        launch.options().getOr(Options.OUTPUT, launch.layout().results().resolve("generated"));
    if (Files.isRegularFile(folder) || folder.toString().matches(".*\\.(json|java)")) {
      throw new LaunchException(
          Options.OUTPUT
              + " names a folder, such as src/test/resources, and not "
              + launch.layout().onConsole(folder));
    }
    return folder;
  }
}
