package dev.solvi.maven;

import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.launcher.FrontEnd;
import dev.solvi.launcher.Goal;
import dev.solvi.launcher.LaunchException;
import dev.solvi.launcher.Launcher;
import dev.solvi.launcher.Option;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.model.Plugin;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectBuilder;
import org.apache.maven.settings.crypto.SettingsDecrypter;
import org.apache.maven.toolchain.ToolchainManager;
import org.eclipse.aether.RepositorySystem;

/**
 * Hands a goal to the launcher, with Maven as its front end. A subclass only declares the goal's
 * name and its place in the lifecycle.
 *
 * <p>A Mojo has no fields for its parameters. {@link DescriptorWriter} copies them from the
 * launcher's table into the plugin's descriptor, and {@link OptionConfigurator} collects their
 * values.
 */
public abstract class SolviMojo extends AbstractMojo {
  @Parameter(defaultValue = "${session}", readonly = true, required = true)
  MavenSession session;

  @Parameter(defaultValue = "${project}", readonly = true, required = true)
  MavenProject project;

  @Parameter(defaultValue = "${mojoExecution}", readonly = true, required = true)
  MojoExecution execution;

  @Inject RepositorySystem repositories;
  @Inject ProjectBuilder projects;
  @Inject ToolchainManager toolchains;
  @Inject SettingsDecrypter decrypter;
  @Inject LifecycleExecutor lifecycle;

  /** The values that the POM gives the goal's options. */
  final Map<Option<?>, List<String>> configured = new HashMap<>();

  @Override
  public final void execute() throws MojoExecutionException, MojoFailureException {
    if (!OptionConfigurator.NAME.equals(execution.getMojoDescriptor().getComponentConfigurator())) {
      throw new MojoExecutionException(
          "this build of the plugin has no parameters; build it again with mvn install");
    }
    cacheGuard().resume();
    Goal goal = Goal.withId(execution.getGoal()).orElseThrow();

    var artifacts =
        new MavenArtifactSource(repositories, projects, session, project, execution, getLog());
    var frontEnd =
        new FrontEnd(
            new MavenModule(
                session, project, execution, toolchains, decrypter, artifacts, cacheGuard()),
            new MavenReactor(session, project, execution),
            artifacts,
            new MavenCommitCompiler(session, project, execution),
            new MavenSyntax(session, project, execution),
            this::show);
    Map<Option<?>, String> commandLine = OptionProperties.onCommandLine(session, project);
    try {
      new IneffectiveSettings(session, project, execution).warnings(goal).forEach(getLog()::warn);
      afterwards(Launcher.run(goal, commandLine, configured, frontEnd));
    } catch (LaunchException e) {
      throw new MojoFailureException(e.getMessage(), e.getCause());
    } catch (IOException e) {
      throw new MojoExecutionException("solvi cannot read or write a file: " + e, e);
    }
    cacheGuard().finish(goal);
  }

  final BuildCacheGuard cacheGuard() {
    return new BuildCacheGuard(session, project, execution, lifecycle);
  }

  /** Gives advice on the POM after a run that did not fail. A skipped goal has no results. */
  void afterwards(List<GoalResult> results) {}

  /** Whether the module binds solvi's {@code verify} goal to a phase. */
  final boolean bindsVerify() {
    Plugin plugin = project.getPlugin(execution.getPlugin().getKey());
    return plugin != null
        && plugin.getExecutions().stream()
            .anyMatch(bound -> bound.getGoals().contains(Goal.VERIFY.id()));
  }

  private void show(GoalResult.Line line) {
    switch (line.level()) {
      case DEBUG -> getLog().debug(line.text());
      case INFO -> getLog().info(line.text());
      case WARN -> getLog().warn(line.text());
      case ERROR -> getLog().error(line.text());
    }
  }
}
