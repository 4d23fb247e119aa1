package dev.solvi.maven;

import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Outcome;
import java.io.IOException;
import javax.inject.Inject;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.toolchain.ToolchainManager;
import org.eclipse.aether.RepositorySystem;

/**
 * Compiles the project, re-runs a baseline's decisions, and reports which of them change and which
 * step changed them, as in mvn solvi:diff -Dbaseline=prod.db.
 */
@Mojo(
    name = "diff",
    defaultPhase = LifecyclePhase.VERIFY,
    requiresDependencyResolution = ResolutionScope.TEST,
    threadSafe = true)
@Execute(phase = LifecyclePhase.TEST_COMPILE)
public final class DiffMojo extends BaselineMojo {
  @Inject
  public DiffMojo(RepositorySystem repositories, ToolchainManager toolchains) {
    super(repositories, toolchains);
  }

  @Override
  void run(Settings settings, Layout layout) throws IOException, MojoFailureException {
    var tally = new DiffTally(new Gathering(session, execution, "diff"), getLog());
    if (isSkipped(settings, true)) {
      tally.skipped(project);
      return;
    }
    Outcome outcome = runDiff(settings, layout, null);
    tally.add(project, baseline(settings), outcome);
    enforce(settings, outcome);
  }
}
