package dev.solvi.maven;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SearchSettings;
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

  /**
   * Runs only the cases, and the corpus files, whose names match this glob, in which * is any text
   * and ? any character.
   */
  @Parameter(property = "solvi.filter")
  private @Nullable String filter;

  /** The percentage of decisions that may fail to re-run without failing the build. */
  @Parameter(property = "solvi.maxErrors", defaultValue = "0")
  private String maxErrors;

  @Inject
  public AcceptMojo(RepositorySystem repositories, ToolchainManager toolchains) {
    super(repositories, toolchains);
  }

  @Override
  void run(Settings settings, ModuleLayout layout) throws IOException, MojoFailureException {
    var tally = new Tally(gathering("test"), getLog());
    var diffTally = new ReactorDiffCheck(gathering("diff"), getLog());
    if (isSkipped(settings)) {
      tally.skipped(project);
      diffTally.skipped(project);
      return;
    }
    String what = String.valueOf(settings.text("accept", accept));
    GoalResult outcome;
    if (what.equals("cases")) {
      Reports.deleteOldOfCases(project, layout);
      Request.Test test = cases(settings, layout, filter, null, SearchSettings.NONE);
      outcome = show(runCases(settings, layout, test, true), layout, "accept");
      tally.add(project, outcome);
    } else if (what.equals("diff")) {
      var allowance = new Allowance(0, settings.number("maxErrors", maxErrors, 100));
      outcome = runDiff(settings, layout, allowance, reason(settings));
      diffTally.add(project, baseline(settings), outcome);
    } else {
      throw new MojoFailureException("solvi.accept must be diff or cases, not \"" + what + "\"");
    }
    enforce(outcome);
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
