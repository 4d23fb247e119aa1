package dev.solvi.maven;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.toolchain.ToolchainManager;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

/** A goal whose work is done in a forked JVM. */
public abstract class ForkingMojo extends SolviMojo {
  /**
   * Seconds for one decision; 0 for no limit. Setting up a subject may take twelve times as long.
   */
  @Parameter(property = "solvi.timeout", defaultValue = "10")
  private String timeout;

  /**
   * Options for the forked JVM. As in Surefire, the default is the argLine property, which JaCoCo
   * sets, and &#64;{name} stands for a property's value at the time of the run.
   */
  @Parameter(property = "solvi.argLine")
  private @Nullable String argLine;

  /**
   * The java executable, or the JDK's folder, to fork. By default the toolchain's, or else Maven's
   * own.
   */
  @Parameter(property = "solvi.jvm")
  private @Nullable String jvm;

  private final RepositorySystem repositories;
  private final ToolchainManager toolchains;

  ForkingMojo(RepositorySystem repositories, ToolchainManager toolchains) {
    this.repositories = repositories;
    this.toolchains = toolchains;
  }

  final Resolver resolver() {
    return new Resolver(repositories, session, project);
  }

  /** Has a fork carry out the goal, and shows its lines. Its output goes to the named log. */
  final GoalResult fork(Settings settings, ModuleLayout layout, Request.Goal goal, String log)
      throws IOException, MojoFailureException {
    boolean hasSources =
        project.getCompileSourceRoots().stream().anyMatch(root -> Files.isDirectory(Path.of(root)));
    if (hasSources && layout.classes().stream().noneMatch(Files::isDirectory)) {
      throw new MojoFailureException(
          "nothing has been compiled; run mvn verify, or mvn solvi:test, which compiles first");
    }
    var classPath = new ArrayList<>(layout.classes());
    List<Library> libraries = Library.all(project.getArtifacts());
    classPath.addAll(
        ForkClassPath.join(
            Library.all(execution.getMojoDescriptor().getPluginDescriptor().getArtifacts()),
            libraries,
            goal instanceof Request.ExplainTests
                ? JUnitLibraries.neededBeside(libraries)
                : OptionalLibraries.neededBy(goal),
            resolver()::jar,
            getLog()::warn));
    Jvm java =
        Jvm.of(settings, jvm, toolchains.getToolchainFromBuildContext("jdk", session), argLine);
    if (java.isDebugged()) {
      getLog()
          .info(
              "The forked JVM has a debugger agent, so no timeout applies. It may be waiting for you to attach.");
    }
    int seconds = java.isDebugged() ? 0 : settings.count("timeout", timeout);
    var request = new Request(layout, goal, seconds, ProcessHandle.current().pid());
    GoalResult outcome =
        new Fork(
                goal.needsTheSolver()
                    ? java.forTheSolver()
                    : goal.isABatch() ? java.forABatch() : java,
                classPath,
                request,
                getLog()::info)
            .run(layout.results().resolve(log));
    for (GoalResult.Line line : outcome.lines()) {
      switch (line.level()) {
        case INFO -> getLog().info(line.text());
        case WARN -> getLog().warn(line.text());
        case ERROR -> getLog().error(line.text());
      }
    }
    return outcome;
  }
}
