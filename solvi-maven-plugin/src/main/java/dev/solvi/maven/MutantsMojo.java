package dev.solvi.maven;

import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Outcome;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.Solve;
import java.io.IOException;
import java.util.List;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.toolchain.ToolchainManager;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

/** The parameters and the work of mutating, which mutate and verify share. */
public abstract class MutantsMojo extends BaselineMojo {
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

  MutantsMojo(RepositorySystem repositories, ToolchainManager toolchains) {
    super(repositories, toolchains);
  }

  final boolean hasMinScore(Settings settings) {
    return settings.text("minScore", minScore) != null;
  }

  /** Says what the solver is to do with the mutants that a run leaves alive; null for nothing. */
  interface Solving {
    @Nullable Solve after(Request.Test test) throws MojoFailureException;
  }

  /** Tries the mutants and shows the result. */
  final Outcome runMutants(Settings settings, Layout layout, Solving solving)
      throws IOException, MojoFailureException {
    Reports.deleteOld(project, layout, "mutate");
    Request.Test test = cases(settings, layout, null, searchOfAGate(settings));
    var request =
        new Request.Mutate(
            test,
            hasMinScore(settings) ? settings.number("minScore", minScore, 100) : 0,
            settings.list("targets", targets),
            settings.list("excludes", excludes),
            settings.count("maxMutants", maxMutants),
            solving.after(test));
    return show(
        request.test().isEmpty()
            ? noCases(settings, layout)
            : fork(settings, layout, request, "mutate.log"),
        layout,
        "mutate");
  }
}
