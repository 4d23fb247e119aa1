package dev.solvi.maven;

import static java.util.stream.Collectors.joining;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.GoalResult;
import java.io.IOException;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;

/**
 * What all goals share: how they are skipped, sum up and fail.
 *
 * <p>Maven finds a goal's parameters only in its superclasses, so these form a tree in which a goal
 * inherits what it uses. A parameter that goals on several branches use is declared on each; {@code
 * DescriptorTest} keeps those declarations alike.
 */
public abstract class SolviMojo extends AbstractMojo {
  /** Skips the goal. */
  @Parameter(property = "solvi.skip", defaultValue = "false")
  private boolean skip;

  @Parameter(defaultValue = "${session}", readonly = true, required = true)
  MavenSession session;

  @Parameter(defaultValue = "${project}", readonly = true, required = true)
  MavenProject project;

  @Parameter(defaultValue = "${mojoExecution}", readonly = true, required = true)
  MojoExecution execution;

  @Override
  public final void execute() throws MojoExecutionException, MojoFailureException {
    var settings = new Settings(session, project);
    new IdleSettings(session, execution, onlyTyped()).warnings().forEach(getLog()::warn);
    try {
      run(settings, Layouts.of(session, project));
    } catch (IOException e) {
      throw new MojoExecutionException("solvi cannot read or write a file: " + e, e);
    }
  }

  abstract void run(Settings settings, ModuleLayout layout)
      throws IOException, MojoFailureException;

  /** Returns the parameters of other goals that this one takes from the command line alone. */
  Set<String> onlyTyped() {
    return Set.of();
  }

  final boolean isSkipped(Settings settings) throws MojoFailureException {
    return saysIfSkipped(settings.flag("solvi.skip", skip));
  }

  /** A check is skipped with the tests too. */
  final boolean isCheckSkipped(Settings settings, boolean skipTests) throws MojoFailureException {
    return isSkipped(settings)
        || saysIfSkipped(settings.flag("skipTests", skipTests) || settings.flag("maven.test.skip"));
  }

  private boolean saysIfSkipped(boolean skipped) {
    if (skipped) {
      getLog().info("solvi is skipped.");
    }
    return skipped;
  }

  final Gathering gathering(String topic) {
    return new Gathering(session, execution, topic);
  }

  /** Shows an outcome's summary. */
  final GoalResult show(GoalResult outcome, ModuleLayout layout, String verb) {
    switch (outcome.verdict()) {
      case PASSED -> getLog().info(outcome.summary());
      case NOTHING, UNMATCHED ->
          getLog().info("Nothing to " + verb + " in " + layout.name() + ": " + outcome.summary());
      case FAILED, BROKEN -> getLog().error(outcome.summary());
    }
    return outcome;
  }

  /** Fails the build unless the goal did its work. */
  static void enforce(GoalResult... outcomes) throws MojoFailureException {
    failOn(EnumSet.of(GoalResult.Verdict.FAILED, GoalResult.Verdict.BROKEN), outcomes);
  }

  /** Fails the build if a check could not be made, or if it failed and that is not ignored. */
  static void enforceCheck(Settings settings, boolean testFailureIgnore, GoalResult... outcomes)
      throws MojoFailureException {
    if (settings.flag("maven.test.failure.ignore", testFailureIgnore)) {
      failOn(EnumSet.of(GoalResult.Verdict.BROKEN), outcomes);
    } else {
      enforce(outcomes);
    }
  }

  private static void failOn(Set<GoalResult.Verdict> fatal, GoalResult... outcomes)
      throws MojoFailureException {
    String failures =
        Stream.of(outcomes)
            .filter(outcome -> fatal.contains(outcome.verdict()))
            .map(GoalResult::summary)
            .collect(joining(". "));
    if (!failures.isEmpty()) {
      throw new MojoFailureException(failures);
    }
  }
}
