package dev.solvi.maven;

import dev.solvi.engine.internal.protocol.GoalResult;
import java.util.List;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/**
 * Posts the cases of the files that have a url to the running service. It never fails the build, so
 * that the service gets stopped; the verify goal judges its results.
 */
@Mojo(name = "integration-test", defaultPhase = LifecyclePhase.INTEGRATION_TEST)
public final class IntegrationTestMojo extends SolviMojo {
  @Override
  void afterwards(List<GoalResult> results) {
    if (!results.isEmpty() && session.getGoals().stream().noneMatch(this::runsVerify)) {
      getLog()
          .warn(
              "Nothing judges these results, as integration-test never fails; add solvi's verify goal to this build.");
    }
  }

  private boolean runsVerify(String goalOrPhase) {
    return goalOrPhase.matches(".*solvi.*:verify(@.*)?")
        || (bindsVerify() && goalOrPhase.matches("verify|install|deploy"));
  }
}
