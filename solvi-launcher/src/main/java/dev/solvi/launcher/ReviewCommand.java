package dev.solvi.launcher;

import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.ReviewRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** Makes a blind review of a baseline's changed decisions, or reads its verdicts. */
final class ReviewCommand {

  private ReviewCommand() {}

  static ModuleResult run(Launch launch) throws IOException {
    OptionValues options = launch.options();
    Path verdicts = options.find(Options.VERDICTS);
    if (verdicts == null
        && (options.isOnCommandLine(Options.VERDICTS) || options.isOnCommandLine(Options.KEY))) {
      throw launch.failure("name the file that the review page saved: %s=<file>", Options.VERDICTS);
    }
    GoalResult result = verdicts == null ? make(launch) : read(launch, verdicts);
    return ModuleResult.of(launch.summarize(result, "review"));
  }

  private static GoalResult make(Launch launch) throws IOException {
    int size = launch.options().get(Options.SAMPLE);
    long seed = launch.options().get(Options.SEED);
    Path output = launch.options().find(Options.OUTPUT);
    String decision = launch.options().find(Options.DECISION);
    String command = launch.syntax().rerun(decision == null ? Goal.REVIEW : Goal.TEST, Map.of());
    return DiffCommand.serve(
        launch,
        diff ->
            new ReviewRequest(
                new ReviewRequest.Making(diff, seed, size, command, decision), null, output));
  }

  private static GoalResult read(Launch launch, Path verdicts) throws IOException {
    StaleReportCleaner.delete(launch.module(), Goal.REVIEW);
    String command = launch.syntax().rerun(Goal.TEST, Map.of());
    var reading = new ReviewRequest.Reading(verdicts, launch.options().find(Options.KEY), command);
    return launch.serve(new ReviewRequest(null, reading, launch.options().find(Options.OUTPUT)));
  }
}
