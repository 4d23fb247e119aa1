package dev.solvi.maven;

import dev.solvi.engine.internal.protocol.SourceSpec;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;

/** Builds the command that a failure offers for running it again. */
final class Again {
  /** The settings without which a command would run something else. None of them is a secret. */
  private static final List<String> FOR_CASES =
      List.of(
          "cases",
          "task",
          "system",
          "method",
          "timeout",
          "jvm",
          "fuzzNulls",
          "fuzzStrict",
          "palette",
          "frozen",
          "ranges",
          "maxSteps",
          "pathIncludes",
          "pathExcludes");

  /** What a diff's command must not repeat: it would show data, or accept only a part. */
  private static final List<String> NOT_FOR_DIFFS =
      List.of("solvi.showValues", "solvi.argLine", "solvi.reason", "solvi.filter", "solvi.shard");

  private Again() {}

  /** Returns the command that runs the cases again, without its filter. */
  static String test(MavenSession session, MavenProject project, MojoExecution execution) {
    return command(
        session,
        project,
        execution,
        "test",
        FOR_CASES.stream().map(name -> "solvi." + name).toList());
  }

  /** Returns the command that accepts a diff's changes, without its reason. */
  static String accept(MavenSession session, MavenProject project, MojoExecution execution) {
    List<String> repeated =
        session.getUserProperties().stringPropertyNames().stream()
            .filter(name -> name.equals("baseline") || name.startsWith("solvi."))
            .filter(name -> !NOT_FOR_DIFFS.contains(name))
            .filter(
                name ->
                    IdleSettings.goalsWith(execution, name.replaceFirst("^solvi\\.", ""))
                        .contains("accept"))
            .sorted()
            .toList();
    return command(session, project, execution, "accept", repeated);
  }

  /** Returns the command that runs a goal in this module, with none of this run's settings. */
  static String plain(
      MavenSession session, MavenProject project, MojoExecution execution, String goal) {
    return command(session, project, execution, goal, List.of());
  }

  private static String command(
      MavenSession session,
      MavenProject project,
      MojoExecution execution,
      String goal,
      List<String> repeated) {
    var command = new StringJoiner(" ").add("mvn").add(goal(session, project, execution, goal));
    otherPom(session).ifPresent(pom -> command.add("-f " + quoted(pom.toString())));
    if (session.getAllProjects().size() > 1) {
      command.add("-pl :" + project.getArtifactId() + " -am");
    }
    List<String> profiles =
        session.getRequest().getActiveProfiles().stream()
            .filter(id -> isInThePom(project, id))
            .toList();
    if (!profiles.isEmpty()) {
      command.add("-P" + String.join(",", profiles));
    }
    for (String name : repeated) {
      String value = session.getUserProperties().getProperty(name);
      if (value != null) {
        command.add(
            "-D"
                + name
                + "="
                + ((SourceSpec.isUrl(value.strip()) && !value.startsWith("jdbc:sqlite:"))
                    ? "<the same URL>"
                    : quoted(value)));
      }
    }
    return command.toString();
  }

  /** Returns the build's POM, unless it is the one that Maven finds by itself. */
  private static Optional<Path> otherPom(MavenSession session) {
    Path here = Path.of("").toAbsolutePath();
    return Optional.ofNullable(session.getRequest().getPom())
        .map(pom -> pom.toPath().toAbsolutePath().normalize())
        .map(pom -> pom.startsWith(here) ? here.relativize(pom) : pom)
        .filter(pom -> !pom.equals(Path.of("pom.xml")));
  }

  private static String quoted(String value) {
    return value.matches("[\\w./,#:-]*") ? value : "'" + value + "'";
  }

  private static boolean isInThePom(MavenProject project, String profile) {
    return project.getInjectedProfileIds().entrySet().stream()
        .anyMatch(
            source -> !source.getKey().equals("external") && source.getValue().contains(profile));
  }

  private static String goal(
      MavenSession session, MavenProject project, MojoExecution execution, String name) {
    // The prefix is known only where the POM at the top names the plugin.
    MavenProject top =
        session.getAllProjects().stream()
            .filter(MavenProject::isExecutionRoot)
            .findFirst()
            .orElse(project);
    String key = execution.getPlugin().getKey();
    boolean named =
        top.getPlugin(key) != null
            || (top.getPluginManagement() != null
                && top.getPluginManagement().getPluginsAsMap().containsKey(key));
    String goal = (named ? "solvi" : key + ":" + execution.getVersion()) + ":" + name;
    // A direct goal sees an execution's own configuration only through its id.
    PluginExecution bound =
        execution.getPlugin().getExecutionsAsMap().get(execution.getExecutionId());
    boolean configured =
        bound != null
            && !Objects.equals(bound.getConfiguration(), execution.getPlugin().getConfiguration());
    return configured ? goal + "@" + execution.getExecutionId() : goal;
  }
}
