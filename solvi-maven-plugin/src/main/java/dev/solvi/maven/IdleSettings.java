package dev.solvi.maven;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.descriptor.MojoDescriptor;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** Finds the settings that have no effect, which Maven would ignore in silence. */
final class IdleSettings {
  private static final String PREFIX = "solvi.";

  private final MavenSession session;
  private final MojoExecution execution;
  private final Set<String> onlyTyped;

  IdleSettings(MavenSession session, MojoExecution execution, Set<String> onlyTyped) {
    this.session = session;
    this.execution = execution;
    this.onlyTyped = onlyTyped;
  }

  /** Returns the goals that have a parameter. */
  static List<String> goalsWith(MojoExecution execution, String name) {
    return execution.getMojoDescriptor().getPluginDescriptor().getMojos().stream()
        .filter(
            mojo ->
                mojo.getParameters().stream()
                    .anyMatch(each -> each.isEditable() && each.getName().equals(name)))
        .map(MojoDescriptor::getGoal)
        .sorted()
        .toList();
  }

  List<String> warnings() {
    var warnings = new TreeSet<String>();
    for (String name : typed()) {
      List<String> goals = goalsWith(execution, name);
      if (goals.isEmpty()) {
        warnings.add(unknown("-D" + PREFIX + name));
      } else if (isTheOnlyGoal()
          && !goals.contains(execution.getGoal())
          && !onlyTyped.contains(name)) {
        warnings.add(
            "-D%s%s has no effect on solvi:%s; it is for %s"
                .formatted(PREFIX, name, execution.getGoal(), String.join(", ", goals)));
      }
    }
    for (String name : inPom()) {
      if (goalsWith(execution, name).isEmpty()) {
        warnings.add(unknown("<" + name + ">"));
      }
    }
    return List.copyOf(warnings);
  }

  /** In a longer build, a setting may be meant for another goal. */
  private boolean isTheOnlyGoal() {
    return execution.getSource() == MojoExecution.Source.CLI && session.getGoals().size() == 1;
  }

  /** A POM may well keep the plugin's version in {@code solvi.version}. */
  private List<String> typed() {
    return session.getUserProperties().stringPropertyNames().stream()
        .filter(name -> name.startsWith(PREFIX) && !name.equals("solvi.version"))
        .map(name -> name.substring(PREFIX.length()))
        .toList();
  }

  private List<String> inPom() {
    Plugin plugin = execution.getPlugin();
    return Stream.concat(Stream.of(plugin), plugin.getExecutions().stream())
        .filter(container -> container.getConfiguration() != null)
        .flatMap(container -> Stream.of(((Xpp3Dom) container.getConfiguration()).getChildren()))
        .map(Xpp3Dom::getName)
        .toList();
  }

  private String unknown(String setting) {
    return "%s has no effect: solvi %s has no such parameter; see mvn solvi:help -Ddetail"
        .formatted(setting, execution.getVersion());
  }
}
