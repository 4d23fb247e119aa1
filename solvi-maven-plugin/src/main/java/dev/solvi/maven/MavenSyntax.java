package dev.solvi.maven;

import static java.util.stream.Collectors.toMap;

import dev.solvi.launcher.CommandSyntax;
import dev.solvi.launcher.Goal;
import dev.solvi.launcher.Option;
import dev.solvi.launcher.Options;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;

/** Words the launcher's advice as {@code mvn} commands. */
record MavenSyntax(MavenSession session, MavenProject project, MojoExecution execution)
    implements CommandSyntax {
  @Override
  public String name() {
    return execution.getArtifactId();
  }

  @Override
  public String goalPrefix() {
    return "mvn solvi:";
  }

  @Override
  public String optionPrefix() {
    return "-D" + OptionProperties.PREFIX;
  }

  @Override
  public String argument(Option<?> option) {
    return "-D"
        + (option.equals(Options.BASELINE)
            ? OptionProperties.PLAIN_BASELINE
            : OptionProperties.of(option));
  }

  @Override
  public String help(Goal goal) {
    return "mvn solvi:help -Ddetail -Dgoal=" + goal.id();
  }

  @Override
  public String fullBuild() {
    return "mvn verify";
  }

  @Override
  public String unitTests() {
    return "mvn test";
  }

  @Override
  public String skipServiceTests() {
    return "-DskipITs";
  }

  @Override
  public String rerun(Goal goal, Map<Option<?>, String> options) {
    boolean forAService = goal == Goal.INTEGRATION_TEST;
    var command =
        new StringJoiner(" ").add("mvn").add(forAService ? serviceGoals() : qualified(goal));
    otherPom().ifPresent(pom -> command.add("-f " + quoted(pom.toString())));
    if (session.getAllProjects().size() > 1) {
      command.add("-pl :" + project.getArtifactId() + " -am");
    }
    List<String> profiles =
        session.getRequest().getActiveProfiles().stream().filter(this::isInThePom).toList();
    if (!profiles.isEmpty()) {
      command.add("-P" + String.join(",", profiles));
    }
    options.entrySet().stream()
        .map(option -> argument(option.getKey()) + "=" + quoted(option.getValue()))
        .sorted()
        .forEach(command::add);
    if (forAService) {
      serviceAddress(session.getUserProperties()).forEach(command::add);
    }
    return command.toString();
  }

  @Override
  public Map<String, String> userProperties() {
    Properties given = session.getUserProperties();
    return given.stringPropertyNames().stream()
        .filter(name -> !name.matches("session\\.(top|root)Directory")) // Maven's own
        .collect(toMap(name -> name, given::getProperty));
  }

  @Override
  public String property(String name) {
    return "-D" + name;
  }

  @Override
  public List<String> otherProfiles() {
    return Stream.concat(
            session.getRequest().getActiveProfiles().stream()
                .filter(id -> !isInThePom(id) && isInUse(id)),
            session.getRequest().getInactiveProfiles().stream().map(id -> "!" + id))
        .distinct()
        .map(id -> "-P" + quoted(id))
        .toList();
  }

  /** Whether a profile is active in any module, and not by the user's settings alone. */
  private boolean isInUse(String profile) {
    return !session.getSettings().getActiveProfiles().contains(profile)
        && session.getAllProjects().stream()
            .flatMap(each -> each.getInjectedProfileIds().values().stream())
            .anyMatch(ids -> ids.contains(profile));
  }

  /** Returns the ports and hosts on the command line. Any other property may be a secret. */
  static List<String> serviceAddress(Properties given) {
    return given.stringPropertyNames().stream()
        .filter(name -> name.matches("(?i:([\\w.-]*[._-])?(port|host))|\\w+(Port|Host)"))
        .filter(name -> given.getProperty(name).matches("[\\w.:-]+"))
        .sorted()
        .map(name -> "-D" + name + "=" + given.getProperty(name))
        .toList();
  }

  /** Only the lifecycle starts the service, unless it was running before the build. */
  private String serviceGoals() {
    return execution.getSource() == MojoExecution.Source.CLI
        ? qualified(Goal.INTEGRATION_TEST) + " " + qualified(Goal.VERIFY)
        : "verify";
  }

  private String qualified(Goal goal) {
    Plugin plugin = MavenModule.declaration(project, execution);
    String prefix = isPrefixKnown() ? "solvi" : plugin.getKey() + ":" + execution.getVersion();
    // A direct goal sees an execution's own configuration only through its id.
    PluginExecution bound = plugin.getExecutionsAsMap().get(execution.getExecutionId());
    boolean configured =
        bound != null && !Objects.equals(bound.getConfiguration(), plugin.getConfiguration());
    return prefix + ":" + goal.id() + (configured ? "@" + execution.getExecutionId() : "");
  }

  /** Maven knows the prefix only where the POM at the top names the plugin. */
  private boolean isPrefixKnown() {
    MavenProject top =
        session.getAllProjects().stream()
            .filter(MavenProject::isExecutionRoot)
            .findFirst()
            .orElse(project);
    String key = execution.getPlugin().getKey();
    return top.getPlugin(key) != null
        || (top.getPluginManagement() != null
            && top.getPluginManagement().getPluginsAsMap().containsKey(key));
  }

  /** Returns the build's POM, unless it is the one that Maven finds by itself. */
  private Optional<Path> otherPom() {
    Path here = Path.of("").toAbsolutePath();
    return Optional.ofNullable(session.getRequest().getPom())
        .map(pom -> pom.toPath().toAbsolutePath().normalize())
        .map(pom -> pom.startsWith(here) ? here.relativize(pom) : pom)
        .filter(pom -> !pom.equals(Path.of("pom.xml")));
  }

  private boolean isInThePom(String profile) {
    return project.getInjectedProfileIds().entrySet().stream()
        .anyMatch(
            source -> !source.getKey().equals("external") && source.getValue().contains(profile));
  }

  private static String quoted(String value) {
    return value.equals(SAME_URL) || value.equals(LOCAL_COPY) || value.matches("[\\w./,#:-]*")
        ? value
        : "'" + value + "'";
  }
}
