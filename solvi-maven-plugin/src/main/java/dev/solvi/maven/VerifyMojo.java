package dev.solvi.maven;

import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Outcome;
import java.io.IOException;
import javax.inject.Inject;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.toolchain.ToolchainManager;
import org.eclipse.aether.RepositorySystem;

/**
 * The gate for the verify phase: runs the case files, and the diff if a baseline is set, on the
 * classes that are already built.
 */
@Mojo(
    name = "verify",
    defaultPhase = LifecyclePhase.VERIFY,
    requiresDependencyResolution = ResolutionScope.TEST,
    threadSafe = true)
public final class VerifyMojo extends BaselineMojo {
  @Inject
  public VerifyMojo(RepositorySystem repositories, ToolchainManager toolchains) {
    super(repositories, toolchains);
  }

  @Override
  void run(Settings settings, Layout layout) throws IOException, MojoFailureException {
    var tally = new Tally(new Gathering(session, execution, "test"), getLog());
    var diffTally = new DiffTally(new Gathering(session, execution, "diff"), getLog());
    if (isSkipped(settings, true)) {
      tally.skipped(project);
      diffTally.skipped(project);
      return;
    }
    String baseline = baseline(settings);
    Outcome cases = show(runCases(settings, layout, false), layout, "check");
    if (baseline == null) {
      Reports.deleteOld(project, layout, "diff");
      tally.add(project, cases);
      diffTally.skipped(project);
      enforce(settings, cases);
      return;
    }
    Outcome diff = runDiff(settings, layout, null);
    // A module without cases has still checked something if it compared decisions.
    tally.add(project, cases.verdict() == Outcome.Verdict.NOTHING ? diff : cases);
    diffTally.add(project, baseline, diff);
    enforce(settings, cases, diff);
  }
}
