package dev.solvi.maven;

import dev.solvi.engine.internal.protocol.GoalResult;
import java.util.List;
import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/**
 * Writes a first case file from a signature, as in mvn solvi:init
 * -Dsolvi.method=com.acme.Payments#authorize. It does not call the method, so the answers are
 * "TODO", and it never overwrites a file.
 */
@Mojo(name = "init")
@Execute(phase = LifecyclePhase.TEST_COMPILE)
public final class InitMojo extends SolviMojo {
  private static final String GATE =
      """
      To gate mvn verify on the cases, have this under <build><plugins> in the POM:

        <plugin>
          <groupId>dev.solvi</groupId>
          <artifactId>solvi-maven-plugin</artifactId>
          <version>%s</version>
          <executions><execution><goals><goal>verify</goal></goals></execution></executions>
        </plugin>
      """;

  @Override
  void afterwards(List<GoalResult> results) {
    if (results.stream().anyMatch(GoalResult::didWork) && !bindsVerify()) {
      GATE.formatted(execution.getVersion()).lines().forEach(getLog()::info);
    }
  }
}
