package dev.solvi.launcher;

import dev.solvi.engine.internal.page.ReportPage;
import dev.solvi.engine.internal.protocol.AcceptSettings;
import dev.solvi.engine.internal.protocol.DiffLimits;
import dev.solvi.engine.internal.protocol.DiffSelection;
import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.ImpactSettings;
import dev.solvi.engine.internal.protocol.RefactoringSettings;
import dev.solvi.engine.internal.protocol.Request;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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

  private static final String WITHOUT_IT = "Going on without the build that the records name: ";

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
    GoalResult result = new SubjectOptions(launch).unconcernedBy(baseline);
    if (result == null) {
      var named = new NamedBuild(launch);
      Request.Diff request = request(launch, baseline, named.files(), accept);
      Path tallies = launch.options().findIfTaken(Options.TALLIES);
      if (tallies != null) {
        result = new ShardTallies(launch, tallies).writeOrMerge(request);
      } else {
        result = launch.serveQuietly(request);
        result = named.isUnset() && accept == null ? withCauses(launch, baseline, result) : result;
      }
      launch.show(result);
    }
    return new ModuleResult.Diff(baseline, launch.summarize(result, "compare"));
  }

  /** Serves a request that builds on the diff, unless this module has no part in the baseline. */
  static GoalResult serve(Launch launch, Function<Request.Diff, Request.Goal> request)
      throws IOException {
    String baseline = requireBaseline(launch);
    GoalResult unconcerned = new SubjectOptions(launch).unconcernedBy(baseline);
    return unconcerned != null
        ? unconcerned
        : launch.serve(
            request.apply(request(launch, baseline, new NamedBuild(launch).files(), null)));
  }

  /** Repeats a red diff with the build that its records name. A green one never gets that build. */
  private static GoalResult withCauses(Launch launch, String baseline, GoalResult plain)
      throws IOException {
    if (plain.verdict() != GoalResult.Verdict.FAILED || plain.changedIn().isEmpty()) {
      return plain;
    }
    EarlierBuildFiles build;
    try {
      build = new RecordedBuild(launch).files(plain.changedIn());
    } catch (InterruptedIOException e) {
      throw e;
    } catch (LaunchException | IOException e) {
      launch.warn(WITHOUT_IT + (e instanceof LaunchException ? e.getMessage() : e));
      return plain;
    }
    launch
        .frontEnd()
        .info(
            "Looking for the causes with "
                + build.label()
                + ", which made most of the changed decisions");
    new ReportPage(launch.layout()).releaseNaming();
    GoalResult explained = launch.serveQuietly(request(launch, baseline, build, null));
    if (explained.verdict() != GoalResult.Verdict.BROKEN) {
      return explained;
    }
    launch.warn(WITHOUT_IT + explained.summary());
    // A run that counted the changes has also replaced the reports.
    return explained.changedIn().isEmpty()
        ? plain
        : launch.serveQuietly(request(launch, baseline, EarlierBuildFiles.NONE, null));
  }

  private static Request.Diff request(
      Launch launch, String baseline, EarlierBuildFiles against, @Nullable AcceptSettings accept)
      throws IOException {
    var data = new BaselineOptions(launch);
    return new Request.Diff(
        new SubjectOptions(launch).selection(),
        data.source(baseline),
        selection(launch.options()),
        limits(launch.options()),
        new RefactoringSettings(
            launch.options().get(Options.RENAMED), launch.options().get(Options.DEFAULTS)),
        against,
        data.showValues(),
        data.threads(),
        launch.reactor().isOnlyModule(),
        LogicSourceFinder.of(launch),
        accept,
        impact(launch.options()));
  }

  private static ImpactSettings impact(OptionValues options) {
    return new ImpactSettings(
        options.getOrDefault(Options.BY),
        options.getOrDefault(Options.SUM),
        options.findIfTaken(Options.FAVOURABLE),
        options.findIfTaken(Options.TRUTH),
        options.getOrDefault(Options.LIMITS));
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
