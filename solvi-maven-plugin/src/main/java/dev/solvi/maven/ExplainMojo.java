package dev.solvi.maven;

import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Outcome;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.Search;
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
 * Compiles the project, and shows the nearest passing and failing variants of each failing case, or
 * of the cases that the filter picks, or of a baseline's changed decisions. It explains and does
 * not gate.
 */
@Mojo(name = "explain", requiresDependencyResolution = ResolutionScope.TEST, threadSafe = true)
@Execute(phase = LifecyclePhase.TEST_COMPILE)
public final class ExplainMojo extends BaselineMojo {
  /**
   * The baseline's decision to explain: its record or line number, or its id. With a baseline on
   * the command line and no decision, the first of each kind of change is explained.
   */
  @Parameter(property = "solvi.decision")
  private @Nullable String decision;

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
    Outcome outcome = show(explain(settings, layout), layout, "explain");
    tally.add(project, outcome);
    enforce(settings, outcome);
  }

  private Outcome explain(Settings settings, Layout layout)
      throws IOException, MojoFailureException {
    Search search = searchToExplain(settings);
    String wanted = settings.text("decision", decision);
    // A baseline in the POM is there for verify, and must not keep anybody from explaining a case.
    if (wanted != null || Stores.typedBaseline(settings) != null) {
      return withBaseline(
          settings,
          layout,
          null,
          diff -> new Request.ExplainDecisions(diff, wanted, search),
          "explain.log");
    }
    Request.Test test = cases(settings, layout, null, search);
    return test.files().isEmpty()
        ? noCases(settings, layout)
        : fork(settings, layout, new Request.ExplainCases(test), "explain.log");
  }
}
