package dev.solvi.launcher;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.HonestyRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Measures a module's labelled sets against their baseline, or writes that baseline. */
final class HonestyCommand {
  private HonestyCommand() {}

  /** Only the command line can ask to accept: a gate that was configured to would never fail. */
  static ModuleResult run(Launch launch) throws IOException {
    return run(
        launch, Goal.HONESTY.id().equals(launch.options().findOnCommandLine(Options.ACCEPT)));
  }

  static ModuleResult run(Launch launch, boolean accept) throws IOException {
    StaleReportCleaner.delete(launch.module(), Goal.HONESTY);
    return ModuleResult.of(measure(launch, accept));
  }

  /**
   * Runs the gate as a part of {@code verify}; null if there is no baseline. The case files that
   * the command line picks for that goal do not narrow it.
   */
  static @Nullable GoalResult inVerify(Launch launch) throws IOException {
    StaleReportCleaner.delete(launch.module(), Goal.HONESTY);
    if (hasBaseline(launch)) {
      OptionValues options = launch.options().ignoringCommandLine(Options.CASES);
      return measure(new Launch(options, launch.frontEnd(), launch.engine()), false);
    }
    List<Path> sets = new ModuleCaseFiles(launch).labelledSets();
    if (!sets.isEmpty()) {
      launch.warn(
          launch
              .syntax()
              .advice(
                  "%s is not measured, as it has no baseline; write one with %s %s=honesty",
                  launch.layout().onConsole(sets.get(0)), Goal.HONESTY, Options.ACCEPT));
    }
    return null;
  }

  private static GoalResult measure(Launch launch, boolean accept) throws IOException {
    OptionValues options = launch.options();
    var files = new ModuleCaseFiles(launch);
    List<Path> labelled = files.labelledSets();
    var request =
        new HonestyRequest(
            labelled.isEmpty() ? files.files() : labelled,
            files.arePicked(),
            new SubjectOptions(launch).name(),
            options.get(Options.RISK),
            options.get(Options.HONESTY_TOLERANCE),
            accept);
    // With a baseline and no set, the engine is asked too, and fails for each set that is gone.
    return launch.summarize(
        request.sets().isEmpty() && (request.partial() || !hasBaseline(launch))
            ? GoalResult.nothing(
                "no *.honesty.json or *.honesty.csv, and " + files.noneFound().summary())
            : launch.serve(request),
        "measure");
  }

  private static boolean hasBaseline(Launch launch) {
    return Files.exists(launch.layout().base().resolve(ModuleLayout.HONESTY_FILE));
  }
}
