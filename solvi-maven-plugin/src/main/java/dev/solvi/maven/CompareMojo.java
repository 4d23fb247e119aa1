package dev.solvi.maven;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.SolverRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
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
 * Finds the inputs that an earlier build decides otherwise, without any data. Fails unless the code
 * is the same or is proved equivalent.
 */
@Mojo(
    name = "compare",
    defaultPhase = LifecyclePhase.VERIFY,
    requiresDependencyResolution = ResolutionScope.TEST,
    threadSafe = true)
@Execute(phase = LifecyclePhase.TEST_COMPILE)
public final class CompareMojo extends SolverMojo {
  private static final Tally.Lack LACK =
      Tally.Lack.ofAGate(NO_SUBJECT, "See mvn solvi:help -Ddetail -Dgoal=compare");

  /** The earlier build: a jar, a classes folder, or a version of this artifact. */
  @Parameter(property = "solvi.against")
  private @Nullable List<String> against;

  /** Skips the goal, together with Surefire's tests. */
  @Parameter(property = "skipTests", defaultValue = "false")
  private boolean skipTests;

  /**
   * Reports failures without failing the build. A JVM that died or an unreadable baseline fails it
   * all the same.
   */
  @Parameter(property = "maven.test.failure.ignore", defaultValue = "false")
  private boolean testFailureIgnore;

  @Inject
  public CompareMojo(RepositorySystem repositories, ToolchainManager toolchains) {
    super(repositories, toolchains);
  }

  @Override
  void run(Settings settings, ModuleLayout layout) throws IOException, MojoFailureException {
    var tally = new Tally(gathering("compare"), getLog(), LACK);
    if (isCheckSkipped(settings, skipTests)) {
      tally.skipped(project);
      return;
    }
    GoalResult outcome = show(solve(settings, layout), layout, "compare");
    tally.add(project, outcome);
    enforceCheck(settings, testFailureIgnore, outcome);
  }

  @Override
  SolverRequest.Work work(Settings settings, ModuleLayout layout) throws MojoFailureException {
    List<Path> places =
        new Against(session, project, resolver(), getLog()).places(settings, against);
    if (places.isEmpty()) {
      throw new MojoFailureException(
          "name the earlier build, as in -Dsolvi.against=1.4.0; a jar or a copy of target/classes will do too");
    }
    if (places.stream().anyMatch(layout.classes()::contains)) {
      throw new MojoFailureException(
          "solvi.against is this build's own classes; copy them elsewhere before you change the code");
    }
    return new SolverRequest.Compare(places);
  }
}
