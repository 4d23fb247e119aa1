package dev.solvi.maven;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.solvi.launcher.Goal;
import dev.solvi.launcher.MarkerClasses;
import dev.solvi.launcher.MisspeltGates;
import dev.solvi.launcher.Option;
import dev.solvi.launcher.Options;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** Finds the settings that have no effect, which Maven would ignore in silence. */
record IneffectiveSettings(MavenSession session, MavenProject project, MojoExecution execution) {
  /** No parameters, but the plugin's version in many a POM, and the switches of solvi-junit. */
  private static final Set<String> OTHER_PROPERTIES =
      Set.of("solvi.version", "solvi.checkEngines", MarkerClasses.CHECK);

  /** Returns a warning for each, unless {@link MisspeltGates} refuses one. */
  Set<String> warnings(Goal goal) {
    var warnings = new TreeSet<String>();
    for (String property : session.getUserProperties().stringPropertyNames()) {
      if (!property.startsWith(OptionProperties.PREFIX) || OTHER_PROPERTIES.contains(property)) {
        continue;
      }
      String name = property.substring(OptionProperties.PREFIX.length());
      Option<?> option = Options.named(name).orElse(null);
      if (option == null) {
        warnings.add(unknown(name, "-D" + property));
      } else if (isTheOnlyGoal() && !option.goals().contains(goal)) {
        warnings.add(
            "-D%s has no effect on solvi:%s; it is for %s"
                .formatted(
                    property,
                    goal.id(),
                    option.goals().stream().map(Goal::id).collect(joining(", "))));
      }
    }
    elementsInThePom()
        .filter(name -> !isAParameter(name))
        .forEach(name -> warnings.add(unknown(name, "<" + name + ">")));
    refuseMisspeltProperties();
    return warnings;
  }

  /** The POM's own properties get no warning, since it may have them for any purpose. */
  private void refuseMisspeltProperties() {
    List<String> names =
        Stream.of(project.getProperties(), session.getUserProperties())
            .flatMap(properties -> properties.stringPropertyNames().stream())
            .filter(property -> property.startsWith(OptionProperties.PREFIX))
            .map(property -> property.substring(OptionProperties.PREFIX.length()))
            .toList();
    Set<String> set = Stream.concat(names.stream(), elementsInThePom()).collect(toSet());
    for (String name : names) {
      if (Options.named(name).isEmpty()) {
        MisspeltGates.refuseUnlessSet(name, "<" + OptionProperties.PREFIX + name + ">", set);
      }
    }
  }

  /** In a longer build, a setting may be meant for another goal. */
  private boolean isTheOnlyGoal() {
    return execution.getSource() == MojoExecution.Source.CLI && session.getGoals().size() == 1;
  }

  /** Asks the descriptor, which also has the parameters of the help goal. */
  private boolean isAParameter(String name) {
    return execution.getMojoDescriptor().getPluginDescriptor().getMojos().stream()
        .flatMap(mojo -> mojo.getParameters().stream())
        .anyMatch(parameter -> parameter.isEditable() && parameter.getName().equals(name));
  }

  private Stream<String> elementsInThePom() {
    Plugin plugin = MavenModule.declaration(project, execution);
    return Stream.concat(Stream.of(plugin), plugin.getExecutions().stream())
        .filter(container -> container.getConfiguration() != null)
        .flatMap(container -> Stream.of(((Xpp3Dom) container.getConfiguration()).getChildren()))
        .map(Xpp3Dom::getName);
  }

  private String unknown(String name, String setting) {
    MisspeltGates.refuse(name, setting);
    return "%s has no effect: solvi %s has no such parameter; see mvn solvi:help -Ddetail"
        .formatted(setting, execution.getVersion());
  }
}
