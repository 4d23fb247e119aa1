package dev.solvi.maven;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.protocol.SolverRequest;
import dev.solvi.engine.internal.protocol.SubjectSelection;
import java.io.IOException;
import java.util.List;
import javax.inject.Inject;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.toolchain.ToolchainManager;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

/**
 * Changes the code in one place at a time, in memory, and lists the changes that no case and no
 * corpus notices. With solvi.minScore, too many of them fail the build.
 */
@Mojo(
    name = "mutate",
    defaultPhase = LifecyclePhase.VERIFY,
    requiresDependencyResolution = ResolutionScope.TEST,
    threadSafe = true)
@Execute(phase = LifecyclePhase.TEST_COMPILE)
public final class MutateMojo extends SpaceMojo {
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

  /**
   * Runs only the cases, and the corpus files, whose names match this glob, in which * is any text
   * and ? any character.
   */
  @Parameter(property = "solvi.filter")
  private @Nullable String filter;

  /** Skips the goal, together with Surefire's tests. */
  @Parameter(property = "skipTests", defaultValue = "false")
  private boolean skipTests;

  /**
   * Reports failures without failing the build. A JVM that died or an unreadable baseline fails it
   * all the same.
   */
  @Parameter(property = "maven.test.failure.ignore", defaultValue = "false")
  private boolean testFailureIgnore;

  /** The seed of all randomness. The same seed gives the same result on every machine. */
  @Parameter(property = "solvi.seed", defaultValue = "0")
  private String seed;

  /**
   * The calls and rounds of loops after which a varied input or a mutant counts as hanging. It may
   * always take a hundred times as many as the cases.
   */
  @Parameter(property = "solvi.maxSteps", defaultValue = "1000000")
  private String maxSteps;

  /**
   * Has the solver write a case that kills each living mutant, or prove that none can. Without it,
   * the solver's parameters have no effect.
   */
  @Parameter(property = "solvi.solve", defaultValue = "false")
  private boolean solve;

  /** With solvi.solve: the folder for the new cases; by default target/solvi/generated. */
  @Parameter(property = "solvi.output")
  private @Nullable String output;

  @Inject
  public MutateMojo(RepositorySystem repositories, ToolchainManager toolchains) {
    super(repositories, toolchains);
  }

  @Override
  void run(Settings settings, ModuleLayout layout) throws IOException, MojoFailureException {
    var tally = new Tally(gathering("mutate"), getLog());
    if (isCheckSkipped(settings, skipTests)) {
      tally.skipped(project);
      return;
    }
    Reports.deleteOld(project, layout, "mutate");
    var variation =
        new SearchSettings.Variation(
            settings.integer("seed", seed),
            "",
            List.of(),
            List.of(),
            settings.count("maxSteps", maxSteps));
    SearchSettings search =
        SearchSettings.NONE.with(variation).with(Layouts.siblings(session, project));
    Request.Test test = cases(settings, layout, filter, null, search);
    SolverRequest solving =
        settings.flag("solvi.solve", solve) ? solving(settings, layout, test) : null;
    var mutants = new Mutants(minScore, targets, excludes, maxMutants);
    GoalResult outcome = runMutants(settings, layout, mutants.request(settings, test, solving));
    tally.add(project, outcome);
    enforceCheck(settings, testFailureIgnore, outcome);
  }

  private SolverRequest solving(Settings settings, ModuleLayout layout, Request.Test test)
      throws MojoFailureException {
    return new SolverRequest(
        new SubjectSelection(test.subject(), null, null, null, test.files()),
        test.search().scope().modules(),
        List.of(),
        space(settings),
        new SolverRequest.Kill(output(settings, layout, output)));
  }
}
