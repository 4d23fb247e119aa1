package dev.solvi.maven;

import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Outcome;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SubjectName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.ToolchainManager;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

/** The parameters and the forking that all goals share. */
public abstract class ForkingMojo extends AbstractMojo {
  /** A catalog class, such as com.acme.Leave: the subject where a case file names none. */
  @Parameter(property = "solvi.task")
  private @Nullable String task;

  /**
   * A static method that builds a DecisionSystem, such as com.acme.Systems#leave: the subject where
   * a case file names none.
   */
  @Parameter(property = "solvi.system")
  private @Nullable String system;

  /** Any method, such as com.acme.Payments#authorize: the subject where a case file names none. */
  @Parameter(property = "solvi.method")
  private @Nullable String method;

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

  @Parameter(defaultValue = "${session}", readonly = true, required = true)
  MavenSession session;

  @Parameter(defaultValue = "${project}", readonly = true, required = true)
  MavenProject project;

  @Parameter(defaultValue = "${mojoExecution}", readonly = true, required = true)
  MojoExecution execution;

  private final RepositorySystem repositories;
  private final ToolchainManager toolchains;

  ForkingMojo(RepositorySystem repositories, ToolchainManager toolchains) {
    this.repositories = repositories;
    this.toolchains = toolchains;
  }

  @Override
  public final void execute() throws MojoExecutionException, MojoFailureException {
    var settings = new Settings(session, project);
    settings.unknown(execution).forEach(getLog()::warn);
    try {
      run(settings, Layouts.of(session, project));
    } catch (IOException e) {
      throw new MojoExecutionException("solvi cannot read or write a file: " + e, e);
    }
  }

  abstract void run(Settings settings, Layout layout) throws IOException, MojoFailureException;

  /**
   * Returns the configured subject. One on the command line replaces the POM's, of whatever kind.
   */
  final @Nullable SubjectName subject(Settings settings) throws MojoFailureException {
    var typed = new ArrayList<SubjectName>();
    var configured = new ArrayList<SubjectName>();
    for (SubjectName.Kind kind : SubjectName.Kind.values()) {
      String inPom =
          switch (kind) {
            case TASK -> task;
            case SYSTEM -> system;
            case METHOD -> method;
          };
      String reference = settings.text(kind.key(), inPom);
      if (reference != null) {
        (settings.isTyped(kind.key()) ? typed : configured).add(new SubjectName(kind, reference));
      }
    }
    List<SubjectName> subjects = typed.isEmpty() ? configured : typed;
    if (subjects.size() > 1) {
      throw new MojoFailureException("set only one of solvi.task, solvi.system and solvi.method");
    }
    return subjects.isEmpty() ? null : subjects.get(0);
  }

  final Resolver resolver() {
    return new Resolver(repositories, session, project);
  }

  /** Has a fork carry out the goal, and shows its lines. Its output goes to the named log. */
  final Outcome fork(Settings settings, Layout layout, Request.Goal goal, String log)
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
                : Stores.librariesFor(goal),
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
    Outcome outcome =
        new Fork(
                goal.needsTheSolver()
                    ? java.forTheSolver()
                    : goal.isABatch() ? java.forABatch() : java,
                classPath,
                request,
                getLog()::info)
            .run(layout.results().resolve(log));
    for (Outcome.Line line : outcome.lines()) {
      switch (line.level()) {
        case INFO -> getLog().info(line.text());
        case WARN -> getLog().warn(line.text());
        case ERROR -> getLog().error(line.text());
      }
    }
    return outcome;
  }
}
