package dev.solvi.maven;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SearchSettings;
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

/** Runs the case files and corpora, and fails if an answer is not the expected one. */
@Mojo(
    name = "test",
    defaultPhase = LifecyclePhase.TEST,
    requiresDependencyResolution = ResolutionScope.TEST,
    threadSafe = true)
@Execute(phase = LifecyclePhase.TEST_COMPILE)
public final class TestMojo extends CasesMojo {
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

  /** The seed of all randomness. The same seed gives the same result on every machine. */
  @Parameter(property = "solvi.seed", defaultValue = "0")
  private String seed;

  /**
   * The characters that are put into varied texts. By default those of the kinds that they have.
   */
  @Parameter(property = "solvi.palette")
  private @Nullable String palette;

  /** The inputs that are never varied, such as id or applicant.country. */
  @Parameter(property = "solvi.frozen")
  private @Nullable List<String> frozen;

  /**
   * The ranges of inputs, such as age=18..99 or start=2026-01-01.., and for the solver also
   * items.size=1..5.
   */
  @Parameter(property = "solvi.ranges")
  private @Nullable List<String> ranges;

  /**
   * The calls and rounds of loops after which a varied input or a mutant counts as hanging. It may
   * always take a hundred times as many as the cases.
   */
  @Parameter(property = "solvi.maxSteps", defaultValue = "1000000")
  private String maxSteps;

  /** Libraries' classes or packages to follow like the project's own, such as com.acme.rules. */
  @Parameter(property = "solvi.pathIncludes")
  private @Nullable List<String> pathIncludes;

  /** Classes or packages to leave out of paths and branch counts, such as *Logger. */
  @Parameter(property = "solvi.pathExcludes")
  private @Nullable List<String> pathExcludes;

  /** How many failures are explained at most; 0 for none. By default 3, and 10 in explain. */
  @Parameter(property = "solvi.explain")
  private @Nullable String explain;

  /** How many variants an explanation tries, before it takes the best ones to their edges. */
  @Parameter(property = "solvi.variants", defaultValue = "1000")
  private String variants;

  /**
   * Seconds for each explanation; 0 for no limit. In test and verify, the explanations share it.
   */
  @Parameter(property = "solvi.timeLimit", defaultValue = "60")
  private String timeLimit;

  /** Whether explanations show the diffs of paths. */
  @Parameter(property = "solvi.showPaths", defaultValue = "true")
  private boolean showPaths;

  @Inject
  public TestMojo(RepositorySystem repositories, ToolchainManager toolchains) {
    super(repositories, toolchains);
  }

  @Override
  void run(Settings settings, ModuleLayout layout) throws IOException, MojoFailureException {
    var tally = new Tally(gathering("test"), getLog());
    if (isCheckSkipped(settings, skipTests)) {
      tally.skipped(project);
      return;
    }
    Reports.deleteOldOfCases(project, layout);
    SearchSettings search =
        new Searches(
                seed,
                palette,
                frozen,
                ranges,
                maxSteps,
                pathIncludes,
                pathExcludes,
                explain,
                variants,
                timeLimit,
                showPaths)
            .ofAGate(settings, Layouts.siblings(session, project))
            .with(Searches.fuzzing(settings, fuzz, fuzzNulls, fuzzStrict));
    Request.Test test = cases(settings, layout, filter, Stores.store(settings, store), search);
    GoalResult outcome = show(runCases(settings, layout, test, false), layout, "check");
    tally.add(project, outcome);
    enforceCheck(settings, testFailureIgnore, outcome);
  }
}
