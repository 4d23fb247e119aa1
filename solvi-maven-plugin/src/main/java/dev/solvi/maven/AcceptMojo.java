package dev.solvi.maven;

import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Outcome;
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
import org.jspecify.annotations.Nullable;

/**
 * Writes a diff's changes to solvi-accepted.json as intended, so that they no longer fail the
 * build. With -Dsolvi.accept=cases it instead makes the failing cases expect what the code now
 * gives.
 */
@Mojo(name = "accept", requiresDependencyResolution = ResolutionScope.TEST, threadSafe = true)
@Execute(phase = LifecyclePhase.TEST_COMPILE)
public final class AcceptMojo extends BaselineMojo {
  /** What to accept: diff, or cases. */
  @Parameter(property = "solvi.accept", defaultValue = "diff")
  private String accept;

  /** Why the changes are intended. It is written beside them. */
  @Parameter(property = "solvi.reason")
  private @Nullable String reason;

  @Inject
  public AcceptMojo(RepositorySystem repositories, ToolchainManager toolchains) {
    super(repositories, toolchains);
  }

  @Override
  void run(Settings settings, Layout layout) throws IOException, MojoFailureException {
    if (isSkipped(settings, false)) {
      return;
    }
    String what = String.valueOf(settings.text("accept", accept));
    Outcome outcome;
    if (what.equals("cases")) {
      outcome = show(runCases(settings, layout, true), layout, "accept");
      new Tally(new Gathering(session, execution, "test"), getLog()).add(project, outcome);
    } else if (what.equals("diff")) {
      outcome = runDiff(settings, layout, reason(settings));
      new DiffTally(new Gathering(session, execution, "diff"), getLog())
          .add(project, baseline(settings), outcome);
    } else {
      throw new MojoFailureException("solvi.accept must be diff or cases, not \"" + what + "\"");
    }
    enforce(settings, outcome);
  }

  private String reason(Settings settings) throws MojoFailureException {
    String why = settings.text("reason", reason);
    if (why == null || why.equals("...")) {
      throw new MojoFailureException(
          "say why the changes are intended: -Dsolvi.reason='...'. To rewrite failing cases instead, use -Dsolvi.accept=cases");
    }
    return why;
  }
}
