package dev.solvi.launcher;

import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.GoalResult.Verdict;
import dev.solvi.engine.internal.protocol.Request;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The gate of a build. It runs the cases, judges what {@code integration-test} found, runs the diff
 * if a baseline is set and the honesty gate if it has one, and tries the mutants if a minimum score
 * is. A failed check does not keep the later ones from running, except that mutants need green
 * cases.
 */
final class VerifyCommand {
  private VerifyCommand() {}

  static ModuleResult run(Launch launch) throws IOException {
    String baseline = new BaselineOptions(launch).baseline();
    Request.Test test = TestCommand.prepare(launch, new SearchOptions(launch).forTest());
    BaselineOptions.requireApart(test.store(), baseline);

    GoalResult cases = TestCommand.serve(launch, test, test, "check");
    var results = new ArrayList<>(List.of(cases));
    results.addAll(ServiceVerdict.of(launch, cases.unclaimed()));
    // A module without other cases has still checked something if it asked its service.
    GoalResult checked = results.stream().filter(GoalResult::didWork).findFirst().orElse(cases);
    results.addAll(MarkerCheck.of(launch));

    StaleReportCleaner.delete(launch.module(), Goal.DIFF);
    ModuleResult.Diff diff = baseline == null ? null : DiffCommand.compare(launch, null);
    if (diff != null) {
      results.add(diff.result());
    }

    GoalResult honesty = HonestyCommand.inVerify(launch);
    if (honesty != null) {
      results.add(honesty);
      // Labelled sets stand in for cases, but not for those of a service that was never asked.
      checked =
          checked.verdict() == Verdict.NOTHING && checked.unclaimed().isEmpty() ? honesty : checked;
    }

    StaleReportCleaner.delete(launch.module(), Goal.MUTATE);
    GoalResult mutation = null;
    if (launch.options().find(Options.MIN_SCORE) != null) {
      // A diff cannot stand in for the cases here: a minimum score needs some in the build.
      mutation = cases;
      if (cases.verdict() == Verdict.PASSED) {
        mutation = MutateCommand.mutate(launch, test);
        results.add(mutation);
      } else if (cases.verdict() == Verdict.FAILED) {
        launch.warn("No mutant was tried, as the cases must be green first.");
      }
    }
    return new ModuleResult(results, work(checked, diff), diff, mutation);
  }

  /** Returns the result that tells whether the module checked anything; null if it was excused. */
  private static @Nullable GoalResult work(GoalResult cases, ModuleResult.@Nullable Diff diff) {
    if (diff == null) {
      boolean serviceWasSkipped = !cases.didWork() && !cases.unclaimed().isEmpty();
      return serviceWasSkipped ? null : cases;
    }
    // A module without cases has still checked something if it compared decisions. The systems that
    // it left unclaimed are judged apart, and must not be taken for a service's case files.
    return cases.verdict() == Verdict.NOTHING ? diff.result().sharing(List.of(), List.of()) : cases;
  }
}
