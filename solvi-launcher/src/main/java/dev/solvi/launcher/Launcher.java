package dev.solvi.launcher;

import static java.util.stream.Collectors.joining;

import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.GoalResult.Verdict;
import dev.solvi.engine.internal.protocol.Wire;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs one goal in one module, and fails the build if its results call for that. */
public final class Launcher {
  private Launcher() {}

  /**
   * Returns the goal's results; none if it was skipped.
   *
   * @param commandLine the options given there, even those of other goals; a list has commas
   * @param configured those in the module's build file; a list has an entry for each value
   * @throws LaunchException if the build is to fail
   */
  public static List<GoalResult> run(
      Goal goal,
      Map<Option<?>, String> commandLine,
      Map<Option<?>, List<String>> configured,
      FrontEnd frontEnd)
      throws IOException {
    var options = new OptionValues(goal, commandLine, configured, frontEnd.module().layout());
    return run(new Launch(options, frontEnd, new ForkedEngine(frontEnd, options)));
  }

  static List<GoalResult> run(Launch launch) throws IOException {
    OptionValues options = launch.options();
    launch.reactor().conceal(BuildSecrets.inOptions(launch));
    ModuleResult module =
        options.get(Options.SKIP) || options.getOrDefault(Options.SKIP_TESTS)
            ? skip(launch)
            : dispatch(launch);
    // The build has to go on and stop the service. Verify judges these results afterwards.
    if (launch.goal() != Goal.INTEGRATION_TEST) {
      checkReactor(launch, module);
      failOn(module.results(), options.getOrDefault(Options.TEST_FAILURE_IGNORE));
    }
    return module.results();
  }

  private static ModuleResult skip(Launch launch) {
    launch.frontEnd().info("solvi is skipped.");
    launch.module().history().serviceSkipped |= launch.goal() == Goal.INTEGRATION_TEST;
    return ModuleResult.SKIPPED;
  }

  private static ModuleResult dispatch(Launch launch) throws IOException {
    return switch (launch.goal()) {
      case ACCEPT -> AcceptCommand.run(launch);
      case COMPARE -> SolverCommand.compare(launch);
      case DIFF -> DiffCommand.run(launch, null);
      case EXPLAIN -> ExplainCommand.run(launch);
      case HONESTY -> HonestyCommand.run(launch);
      case INIT -> InitCommand.run(launch);
      case INTEGRATION_TEST -> ServiceCommand.run(launch);
      case MUTATE -> MutateCommand.run(launch);
      case PIN -> PinCommand.run(launch);
      case PREFETCH -> PrefetchCommand.run(launch);
      case RECORD -> RecordCommand.run(launch);
      case REGIONS -> SolverCommand.regions(launch);
      case REVIEW -> ReviewCommand.run(launch);
      case STORE -> StoreCommand.run(launch);
      case TEST -> TestCommand.run(launch);
      case VERIFY -> VerifyCommand.run(launch);
    };
  }

  /** The last module to run the goal judges whether the build as a whole did its work. */
  private static void checkReactor(Launch launch, ModuleResult module) throws IOException {
    var bytes = new ByteArrayOutputStream();
    Wire.write(bytes, module);
    var all = new ArrayList<ModuleResult>();
    for (byte[] each : launch.reactor().gather(bytes.toByteArray())) {
      all.add(Wire.read(new ByteArrayInputStream(each), ModuleResult.class));
    }
    var emptyBuild = new EmptyBuildCheck(launch);
    emptyBuild.check(present(all, ModuleResult::work), all.size());
    BaselineCoverageCheck.check(launch, present(all, ModuleResult::diff));
    emptyBuild.check(present(all, ModuleResult::mutation), all.size());
  }

  private static <T> List<T> present(
      List<ModuleResult> modules, Function<ModuleResult, @Nullable T> part) {
    return modules.stream().flatMap(module -> Stream.ofNullable(part.apply(module))).toList();
  }

  /** A check that could not be made fails the build even if failed checks are ignored. */
  private static void failOn(List<GoalResult> results, boolean ignoreFailures) {
    String failures =
        results.stream()
            .filter(
                result ->
                    result.verdict() == Verdict.BROKEN
                        || (result.verdict() == Verdict.FAILED && !ignoreFailures))
            .map(GoalResult::summary)
            .collect(joining(". "));
    if (!failures.isEmpty()) {
      throw new LaunchException(failures);
    }
  }
}
