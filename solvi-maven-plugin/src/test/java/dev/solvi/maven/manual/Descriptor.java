package dev.solvi.maven.manual;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.codehaus.plexus.util.xml.Xpp3DomBuilder;
import org.codehaus.plexus.util.xml.pull.XmlPullParserException;

/**
 * The goals and parameters in the plugin.xml that the build has made from the Mojos and the option
 * table.
 */
record Descriptor(List<Goal> goals) {
  record Goal(
      String name, String phase, boolean compiles, String description, List<Parameter> parameters) {
    List<String> names() {
      return parameters.stream().map(Parameter::name).toList();
    }
  }

  record Parameter(
      String name, String property, String type, String byDefault, String description) {}

  static Descriptor read() throws IOException, XmlPullParserException {
    return read("plugin.xml");
  }

  static Descriptor read(String file) throws IOException, XmlPullParserException {
    try (Reader xml = Files.newBufferedReader(Path.of("target/classes/META-INF/maven", file))) {
      return new Descriptor(
          Stream.of(Xpp3DomBuilder.build(xml).getChild("mojos").getChildren())
              .map(Descriptor::goal)
              .sorted(comparing(Goal::name))
              .toList());
    }
  }

  Goal goal(String name) {
    return goals.stream().filter(goal -> goal.name().equals(name)).findFirst().orElseThrow();
  }

  /** Returns the parameters of all goals, each once, in the order of their names. */
  List<Parameter> parameters() {
    return goals.stream()
        .flatMap(goal -> goal.parameters().stream())
        .distinct()
        .sorted(comparing(Parameter::name))
        .toList();
  }

  private static Goal goal(Xpp3Dom mojo) {
    return new Goal(
        text(mojo, "goal"),
        text(mojo, "phase"),
        !text(mojo, "executePhase").isEmpty(),
        text(mojo, "description"),
        Stream.of(mojo.getChild("parameters").getChildren())
            .filter(parameter -> text(parameter, "editable").equals("true"))
            .map(parameter -> parameter(parameter, mojo.getChild("configuration")))
            .sorted(comparing(Parameter::name))
            .toList());
  }

  private static Parameter parameter(Xpp3Dom parameter, Xpp3Dom configuration) {
    String name = text(parameter, "name");
    return new Parameter(
        name,
        text(configuration, name).replaceAll("[${}]", ""),
        text(parameter, "type"),
        requireNonNullElse(configuration.getChild(name).getAttribute("default-value"), ""),
        text(parameter, "description"));
  }

  private static String text(Xpp3Dom parent, String name) {
    Xpp3Dom child = parent.getChild(name);
    return child == null
        ? ""
        : requireNonNullElse(child.getValue(), "").replaceAll("\\s+", " ").strip();
  }
}
