package dev.solvi.maven;

import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Outcome;
import dev.solvi.engine.internal.protocol.Request;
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
 * Compiles the project, and shows the nearest passing and failing variants of each failing case, or
 * of the cases that the filter picks. It explains and does not gate.
 */
@Mojo(name = "explain", requiresDependencyResolution = ResolutionScope.TEST, threadSafe = true)
@Execute(phase = LifecyclePhase.TEST_COMPILE)
public final class ExplainMojo extends BaselineMojo {
  @Inject
  public ExplainMojo(RepositorySystem repositories, ToolchainManager toolchains) {
    super(repositories, toolchains);
  }

  @Override
  void run(Settings settings, Layout layout) throws IOException, MojoFailureException {
    var tally = new Tally(new Gathering(session, execution, "explain"), getLog());
    if (isSkipped(settings, false)) {
      tally.skipped(project);
      return;
    }
    Reports.deleteOld(project, layout, "explain");
    Outcome outcome = show(explainCases(settings, layout), layout, "explain");
    tally.add(project, outcome);
    enforce(settings, outcome);
  }

  private Outcome explainCases(Settings settings, Layout layout)
      throws IOException, MojoFailureException {
    Request.Test test = cases(settings, layout, null, searchToExplain(settings));
    return test.files().isEmpty()
        ? noCases(settings, layout)
        : fork(settings, layout, new Request.ExplainCases(test), "explain.log");
  }
}
