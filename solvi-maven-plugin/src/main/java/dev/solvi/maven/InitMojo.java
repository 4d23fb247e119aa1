package dev.solvi.maven;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SubjectName;
import java.io.IOException;
import java.nio.file.Path;
import javax.inject.Inject;
import org.apache.maven.model.Plugin;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.toolchain.ToolchainManager;
import org.eclipse.aether.RepositorySystem;

/**
 * Writes a first case file from a signature, as in mvn solvi:init
 * -Dsolvi.method=com.acme.Payments#authorize. It does not call the method, so the answers are
 * "TODO", and it never overwrites a file.
 */
@Mojo(name = "init", requiresDependencyResolution = ResolutionScope.TEST, threadSafe = true)
@Execute(phase = LifecyclePhase.TEST_COMPILE)
public final class InitMojo extends SubjectMojo {
  private static final Tally.Lack LACK =
      Tally.Lack.ofAWriter("written", "no module has the class", "Check its name and its package");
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

  @Inject
  public InitMojo(RepositorySystem repositories, ToolchainManager toolchains) {
    super(repositories, toolchains);
  }

  @Override
  void run(Settings settings, ModuleLayout layout) throws IOException, MojoFailureException {
    var tally = new Tally(gathering("init"), getLog(), LACK);
    if (isSkipped(settings)) {
      tally.skipped(project);
      return;
    }
    SubjectName subject = subject(settings);
    if (subject == null) {
      throw new MojoFailureException(
          "name the code to test: mvn solvi:init -Dsolvi.method=com.acme.Payments#authorize (or -Dsolvi.task=com.acme.Leave for a catalog)");
    }
    GoalResult outcome =
        session.getProjects().size() > 1 && !Layouts.holds(layout, subject)
            ? GoalResult.nothing("it does not have " + subject.className())
            : fork(settings, layout, new Request.Init(subject, testResources(layout)), "init.log");
    enforce(show(outcome, layout, "write"));
    tally.add(project, outcome);
    if (outcome.verdict() == GoalResult.Verdict.PASSED && !isGated()) {
      GATE.formatted(execution.getVersion()).lines().forEach(getLog()::info);
    }
  }

  private boolean isGated() {
    Plugin plugin = project.getPlugin(execution.getPlugin().getKey());
    return plugin != null
        && plugin.getExecutions().stream().anyMatch(bound -> bound.getGoals().contains("verify"));
  }

  /** Returns a folder that the default search covers. */
  private static Path testResources(ModuleLayout layout) {
    return layout.base().resolve("src/test/resources");
  }
}
