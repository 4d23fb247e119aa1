package dev.solvi.maven;

import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Outcome;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.toolchain.ToolchainManager;
import org.eclipse.aether.RepositorySystem;

/**
 * The gate for the verify phase, on the classes that are already built: runs the case files and
 * corpora, the diff if a baseline is set, and the mutants if a minimum score is. It also judges
 * what integration-test found in this build.
 */
@Mojo(
    name = "verify",
    defaultPhase = LifecyclePhase.VERIFY,
    requiresDependencyResolution = ResolutionScope.TEST,
    threadSafe = true)
public final class VerifyMojo extends MutantsMojo {
  @Inject
  public VerifyMojo(RepositorySystem repositories, ToolchainManager toolchains) {
    super(repositories, toolchains);
  }

  @Override
  void run(Settings settings, Layout layout) throws IOException, MojoFailureException {
    var tally = new Tally(new Gathering(session, execution, "test"), getLog());
    var diffTally = new DiffTally(new Gathering(session, execution, "diff"), getLog());
    var mutantTally = new Tally(new Gathering(session, execution, "mutate"), getLog());
    if (isSkipped(settings, true)) {
      tally.skipped(project);
      mutantTally.skipped(project);
      diffTally.skipped(project);
      return;
    }
    String baseline = baseline(settings);
    Outcome cases = show(runCases(settings, layout, false), layout, "check");
    var outcomes = new ArrayList<>(List.of(cases));
    List<Outcome> service = judgeTheService(settings, layout, cases);
    outcomes.addAll(service);
    // A module without other cases has still checked something if it asked its service.
    Outcome checked =
        Stream.concat(Stream.of(cases), service.stream())
            .filter(VerifyMojo::isACheck)
            .findFirst()
            .orElse(cases);
    if (baseline == null) {
      Reports.deleteOld(project, layout, "diff");
      if (!isACheck(checked) && !cases.unclaimed().isEmpty()) {
        tally.skipped(project);
      } else {
        tally.add(project, checked);
      }
      diffTally.skipped(project);
    } else {
      Outcome diff = runDiff(settings, layout, null);
      // A module without cases has still checked something if it compared decisions.
      tally.add(project, checked.verdict() == Outcome.Verdict.NOTHING ? diff : checked);
      diffTally.add(project, baseline, diff);
      outcomes.add(diff);
    }
    Reports.deleteOld(project, layout, "mutate");
    if (!hasMinScore(settings)) {
      mutantTally.skipped(project);
    } else if (cases.verdict() == Outcome.Verdict.PASSED) {
      Outcome mutants = runMutants(settings, layout, test -> null);
      mutantTally.add(project, mutants);
      outcomes.add(mutants);
    } else {
      if (cases.verdict() == Outcome.Verdict.FAILED) {
        getLog().warn("No mutant was tried, as the cases must be green first.");
      }
      // A diff cannot stand in for the cases here: a minimum score needs some in the build.
      mutantTally.add(project, cases);
    }
    enforce(settings, outcomes.toArray(Outcome[]::new));
  }

  private List<Outcome> judgeTheService(Settings settings, Layout layout, Outcome cases)
      throws IOException {
    var runs = new ServiceRuns(project);
    boolean skipped = ServiceRuns.areSkipped(settings) || runs.wereSkipped();
    if (skipped && !cases.unclaimed().isEmpty()) {
      getLog()
          .warn(
              "integration-test is skipped, so the cases of the running service may not have been checked.");
    }
    List<Outcome> outcomes = runs.covering(skipped ? List.of() : cases.unclaimed(), layout);
    outcomes.forEach(outcome -> show(outcome, layout, "send"));
    return outcomes;
  }

  private static boolean isACheck(Outcome outcome) {
    return outcome.verdict() != Outcome.Verdict.NOTHING
        && outcome.verdict() != Outcome.Verdict.UNMATCHED;
  }
}
