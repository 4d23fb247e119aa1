package dev.solvi.maven;

import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SolverRequest;
import java.util.List;
import org.apache.maven.plugin.MojoFailureException;
import org.jspecify.annotations.Nullable;

/** The parameters that choose and judge mutants, as a POM has them. */
record Mutants(
    @Nullable String minScore,
    @Nullable List<String> targets,
    @Nullable List<String> excludes,
    String maxMutants) {

  boolean hasMinScore(Settings settings) {
    return settings.text("minScore", minScore) != null;
  }

  /** With {@code solve}, the solver takes on the mutants that the run leaves alive. */
  Request.Mutate request(Settings settings, Request.Test test, @Nullable SolverRequest solve)
      throws MojoFailureException {
    return new Request.Mutate(
        test,
        hasMinScore(settings) ? settings.number("minScore", minScore, 100) : 0,
        settings.list("targets", targets),
        settings.list("excludes", excludes),
        settings.count("maxMutants", maxMutants),
        solve);
  }
}
