package dev.solvi.maven;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.GoalResult;
import java.io.IOException;
import javax.inject.Inject;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.toolchain.ToolchainManager;
import org.eclipse.aether.RepositorySystem;

/**
 * Re-runs a baseline's decisions, and reports which of them change and which step changed them, as
 * in mvn solvi:diff -Dbaseline=prod.db.
 */
@Mojo(
    name = "diff",
    defaultPhase = LifecyclePhase.VERIFY,
    requiresDependencyResolution = ResolutionScope.TEST,
    threadSafe = true)
@Execute(phase = LifecyclePhase.TEST_COMPILE)
public final class DiffMojo extends BaselineMojo {
  /** The percentage of decisions that may change without failing the build. */
  @Parameter(property = "solvi.maxChanged", defaultValue = "0")
  private String maxChanged;

  /** The percentage of decisions that may fail to re-run without failing the build. */
  @Parameter(property = "solvi.maxErrors", defaultValue = "0")
  private String maxErrors;

  /** Skips the goal, together with Surefire's tests. */
  @Parameter(property = "skipTests", defaultValue = "false")
  private boolean skipTests;

  /**
   * Reports failures without failing the build. A JVM that died or an unreadable baseline fails it
   * all the same.
   */
  @Parameter(property = "maven.test.failure.ignore", defaultValue = "false")
  private boolean testFailureIgnore;

  @Inject
  public DiffMojo(RepositorySystem repositories, ToolchainManager toolchains) {
    super(repositories, toolchains);
  }

  @Override
  void run(Settings settings, ModuleLayout layout) throws IOException, MojoFailureException {
    var tally = new ReactorDiffCheck(gathering("diff"), getLog());
    if (isCheckSkipped(settings, skipTests)) {
      tally.skipped(project);
      return;
    }
    GoalResult outcome =
        runDiff(settings, layout, Allowance.of(settings, maxChanged, maxErrors), null);
    tally.add(project, baseline(settings), outcome);
    enforceCheck(settings, testFailureIgnore, outcome);
  }
}
