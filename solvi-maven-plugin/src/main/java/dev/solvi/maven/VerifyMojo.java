package dev.solvi.maven;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SearchSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.toolchain.ToolchainManager;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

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
public final class VerifyMojo extends SearchMojo {
  /**
   * Runs only the cases, and the corpus files, whose names match this glob, in which * is any text
   * and ? any character.
   */
  @Parameter(property = "solvi.filter")
  private @Nullable String filter;

  /**
   * Saves the decisions here: a path, a JDBC URL, or true for the system's own store. Never the
   * baseline.
   */
  @Parameter(property = "solvi.store")
  private @Nullable String store;

  /** Skips the goal, together with Surefire's tests. */
  @Parameter(property = "skipTests", defaultValue = "false")
  private boolean skipTests;

  /**
   * Reports failures without failing the build. A JVM that died or an unreadable baseline fails it
   * all the same.
   */
  @Parameter(property = "maven.test.failure.ignore", defaultValue = "false")
  private boolean testFailureIgnore;

  /** How many mutated inputs are run for each case. */
  @Parameter(property = "solvi.fuzz", defaultValue = "0")
  private String fuzz;

  /** Whether fuzzing makes any input of an existing method null or absent, plausible or not. */
  @Parameter(property = "solvi.fuzzNulls", defaultValue = "false")
  private boolean fuzzNulls;

  /** Whether a fuzzed input on which a catalog's part throws is a finding rather than a warning. */
  @Parameter(property = "solvi.fuzzStrict", defaultValue = "false")
  private boolean fuzzStrict;

  /** The percentage of decisions that may change without failing the build. */
  @Parameter(property = "solvi.maxChanged", defaultValue = "0")
  private String maxChanged;

  /** The percentage of decisions that may fail to re-run without failing the build. */
  @Parameter(property = "solvi.maxErrors", defaultValue = "0")
  private String maxErrors;

  /**
   * The percentage of mutants that must be killed, of those without an equivalence note. With it,
   * verify mutates too.
   */
  @Parameter(property = "solvi.minScore")
  private @Nullable String minScore;

  /**
   * The packages, classes or methods to mutate, such as com.acme.rules or Pricing#fee. By default
   * all that the subjects reach.
   */
  @Parameter(property = "solvi.targets")
  private @Nullable List<String> targets;

  /** The packages, classes or methods to leave unmutated, such as *Mapper. */
  @Parameter(property = "solvi.excludes")
  private @Nullable List<String> excludes;

  /** Tries a sample of so many mutants, which the seed draws; 0 for all. */
  @Parameter(property = "solvi.maxMutants", defaultValue = "0")
  private String maxMutants;

  @Inject
  public VerifyMojo(RepositorySystem repositories, ToolchainManager toolchains) {
    super(repositories, toolchains);
  }

  @Override
  void run(Settings settings, ModuleLayout layout) throws IOException, MojoFailureException {
    var tally = new Tally(gathering("test"), getLog());
    var diffTally = new ReactorDiffCheck(gathering("diff"), getLog());
    var mutantTally = new Tally(gathering("mutate"), getLog());
    if (isCheckSkipped(settings, skipTests)) {
      tally.skipped(project);
      mutantTally.skipped(project);
      diffTally.skipped(project);
      return;
    }
    String baseline = baseline(settings);
    Reports.deleteOldOfCases(project, layout);
    SearchSettings search =
        searches()
            .ofAGate(settings, Layouts.siblings(session, project))
            .with(Searches.fuzzing(settings, fuzz, fuzzNulls, fuzzStrict));
    Request.Test test = cases(settings, layout, filter, Stores.store(settings, store), search);
    Stores.requireApart(test.store(), baseline);
    GoalResult cases = show(runCases(settings, layout, test, false), layout, "check");
    var outcomes = new ArrayList<>(List.of(cases));
    List<GoalResult> service = judgeTheService(settings, layout, cases);
    outcomes.addAll(service);
    // A module without other cases has still checked something if it asked its service.
    GoalResult checked =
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
      GoalResult diff =
          runDiff(settings, layout, Allowance.of(settings, maxChanged, maxErrors), null);
      // A module without cases has still checked something if it compared decisions.
      tally.add(project, checked.verdict() == GoalResult.Verdict.NOTHING ? diff : checked);
      diffTally.add(project, baseline, diff);
      outcomes.add(diff);
    }
    Reports.deleteOld(project, layout, "mutate");
    var mutants = new Mutants(minScore, targets, excludes, maxMutants);
    if (!mutants.hasMinScore(settings)) {
      mutantTally.skipped(project);
    } else if (cases.verdict() == GoalResult.Verdict.PASSED) {
      GoalResult score = runMutants(settings, layout, mutants.request(settings, test, null));
      mutantTally.add(project, score);
      outcomes.add(score);
    } else {
      if (cases.verdict() == GoalResult.Verdict.FAILED) {
        getLog().warn("No mutant was tried, as the cases must be green first.");
      }
      // A diff cannot stand in for the cases here: a minimum score needs some in the build.
      mutantTally.add(project, cases);
    }
    enforceCheck(settings, testFailureIgnore, outcomes.toArray(GoalResult[]::new));
  }

  private List<GoalResult> judgeTheService(Settings settings, ModuleLayout layout, GoalResult cases)
      throws IOException {
    var runs = new ServiceRuns(project);
    boolean skipped = ServiceRuns.areSkipped(settings) || runs.wereSkipped();
    if (skipped && !cases.unclaimed().isEmpty()) {
      getLog()
          .warn(
              "integration-test is skipped, so the cases of the running service may not have been checked.");
    }
    List<GoalResult> outcomes = runs.covering(skipped ? List.of() : cases.unclaimed(), layout);
    outcomes.forEach(outcome -> show(outcome, layout, "send"));
    return outcomes;
  }

  private static boolean isACheck(GoalResult outcome) {
    return outcome.verdict() != GoalResult.Verdict.NOTHING
        && outcome.verdict() != GoalResult.Verdict.UNMATCHED;
  }
}
