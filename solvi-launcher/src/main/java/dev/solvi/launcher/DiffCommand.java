package dev.solvi.launcher;

import dev.solvi.engine.internal.protocol.AcceptSettings;
import dev.solvi.engine.internal.protocol.DiffLimits;
import dev.solvi.engine.internal.protocol.DiffSelection;
import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.RefactoringSettings;
import dev.solvi.engine.internal.protocol.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Re-runs the decisions of a baseline. */
final class DiffCommand {
  /** The options that select decisions. The engine knows each by its name. */
  private static final List<Option<String>> CONDITIONS =
      List.of(
          Options.QUESTION,
          Options.ANSWER,
          Options.STATUS,
          Options.SAFEGUARD,
          Options.MODEL,
          Options.FINGERPRINT,
          Options.TAG,
          Options.SINCE,
          Options.UNTIL);

  private DiffCommand() {}

  /** With settings for that, the changes are accepted. */
  static ModuleResult run(Launch launch, @Nullable AcceptSettings accept) throws IOException {
    ModuleResult.Diff diff = compare(launch, accept);
    return new ModuleResult(List.of(diff.result()), null, diff, null);
  }

  static ModuleResult.Diff compare(Launch launch, @Nullable AcceptSettings accept)
      throws IOException {
    StaleReportCleaner.delete(launch.module(), Goal.DIFF);
    String baseline = requireBaseline(launch);
    GoalResult result = serve(launch, baseline, accept, diff -> diff);
    return new ModuleResult.Diff(baseline, launch.summarize(result, "compare"));
  }

  /** Serves a request that builds on the diff, unless this module has no part in the baseline. */
  static GoalResult serve(Launch launch, Function<Request.Diff, Request.Goal> request)
      throws IOException {
    return serve(launch, requireBaseline(launch), null, request);
  }

  private static GoalResult serve(
      Launch launch,
      String baseline,
      @Nullable AcceptSettings accept,
      Function<Request.Diff, Request.Goal> request)
      throws IOException {
    var subjects = new SubjectOptions(launch);
    GoalResult unconcerned = subjects.unconcernedBy(baseline);
    if (unconcerned != null) {
      return unconcerned;
    }
    var data = new BaselineOptions(launch);
    var diff =
        new Request.Diff(
            subjects.selection(),
            data.source(baseline),
            selection(launch.options()),
            limits(launch.options()),
            new RefactoringSettings(
                launch.options().get(Options.RENAMED), launch.options().get(Options.DEFAULTS)),
            EarlierBuildFiles.of(earlierBuild(launch)),
            data.showValues(),
            data.threads(),
            launch.reactor().isOnlyModule(),
            LogicSourceFinder.of(launch),
            accept);
    return launch.serve(request.apply(diff));
  }

  /** Returns the jars and folders that {@code against} names. */
  static List<Path> earlierBuild(Launch launch) {
    ArtifactSource artifacts = launch.frontEnd().artifacts();
    var places = new ArrayList<Path>();
    for (String entry : launch.options().get(Options.AGAINST)) {
      Optional<Path> path = asPath(launch.options(), entry);
      Optional<List<Path>> found =
          path.filter(Files::exists).map(List::of).or(() -> artifacts.release(entry));
      String problem =
          Options.AGAINST
              + " names "
              + path.map(Path::toString).orElse(entry)
              + ", which does not exist and is no version";
      places.addAll(found.orElseThrow(() -> new LaunchException(problem)));
    }
    return places;
  }

  /** On Windows no path has the colons of {@code group:artifact:version}. */
  private static Optional<Path> asPath(OptionValues options, String entry) {
    try {
      return Optional.of(options.resolve(Options.AGAINST, entry));
    } catch (LaunchException noPath) {
      return Optional.empty();
    }
  }

  private static String requireBaseline(Launch launch) throws IOException {
    String baseline = new BaselineOptions(launch).baseline();
    if (baseline == null) {
      throw launch.failure(
          "name the decisions to compare against: %s=prod.db (a store, a JSON Lines log or a CSV export). %s makes one from inputs",
          Options.BASELINE, Goal.RECORD);
    }
    return baseline;
  }

  private static DiffSelection selection(OptionValues options) {
    var conditions = new ArrayList<DiffSelection.Condition>();
    for (Option<String> option : CONDITIONS) {
      String value = options.find(option);
      if (value != null) {
        conditions.add(new DiffSelection.Condition(option.name(), value.strip()));
      }
    }
    Integer limit = options.find(Options.LIMIT);
    OptionType.Shard shard = options.get(Options.SHARD);
    return new DiffSelection(
        conditions, limit == null ? Long.MAX_VALUE : limit, shard.number(), shard.of());
  }

  private static DiffLimits limits(OptionValues options) {
    return new DiffLimits(
        options.getOrDefault(Options.MAX_CHANGED),
        options.getOrDefault(Options.MAX_ERRORS),
        options.getOrDefault(Options.MIN_COUNT),
        options.getOrDefault(Options.CHECK_CHAIN),
        options.get(Options.CONFIDENCE_TOLERANCE),
        options.get(Options.IGNORE));
  }
}
