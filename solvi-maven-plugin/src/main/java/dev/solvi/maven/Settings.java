package dev.solvi.maven;

import static java.util.Objects.requireNonNullElse;

import dev.solvi.engine.internal.protocol.SourceSpec;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/**
 * Reads parameters so that a {@code -D} value overrides the POM's, the reverse of Maven's own rule.
 */
final class Settings {
  private static final String PREFIX = "solvi.";
  private static final Pattern PLACEHOLDER = Pattern.compile("[@$]\\{([^}]+)}");

  private final MavenSession session;
  private final MavenProject project;

  Settings(MavenSession session, MavenProject project) {
    this.session = session;
    this.project = project;
  }

  /** Whether the parameter was given on the command line. */
  boolean isTyped(String name) {
    return session.getUserProperties().containsKey(PREFIX + name);
  }

  /** Returns the parameter's value; null if it has none or an empty one. */
  @Nullable String text(String name, @Nullable String inPom) {
    String value = session.getUserProperties().getProperty(PREFIX + name, inPom);
    return value == null || value.isBlank() ? null : value;
  }

  /**
   * Returns a parameter that names a file: from where Maven was started if typed, else from the
   * module.
   */
  Path path(String name, String value) {
    Path base =
        isTyped(name)
            ? Path.of(session.getExecutionRootDirectory())
            : project.getBasedir().toPath();
    return base.resolve(value.strip()).toAbsolutePath().normalize();
  }

  /** Returns a JDBC URL as it is, and a file as {@link #path} does. */
  String location(String name, String value) {
    return isTyped(name) ? typedLocation(value) : location(project.getBasedir().toPath(), value);
  }

  String typedLocation(String value) {
    return location(Path.of(session.getExecutionRootDirectory()), value);
  }

  private static String location(Path base, String value) {
    String bare = value.strip().replaceFirst("^jdbc:sqlite:", "");
    return SourceSpec.isUrl(bare)
        ? bare
        : base.resolve(bare).toAbsolutePath().normalize().toString();
  }

  /** Returns a value that was given on the command line without the prefix. */
  @Nullable String typedPlainly(String name) {
    return session.getUserProperties().getProperty(name);
  }

  /** Returns a parameter's values, which the command line separates by commas. */
  List<String> list(String name, @Nullable List<String> inPom) {
    List<String> all =
        isTyped(name)
            ? List.of(requireNonNullElse(text(name, null), "").split(",", -1))
            : requireNonNullElse(inPom, List.of());
    return all.stream()
        .filter(value -> value != null && !value.isBlank())
        .map(String::strip)
        .toList();
  }

  /** Returns a number from 0 to a maximum; if that is 100, it may have a percent sign. */
  double number(String name, @Nullable String inPom, int max) throws MojoFailureException {
    String value = String.valueOf(text(name, inPom)).strip();
    String digits = max == 100 ? value.replaceFirst(" ?%$", "") : value;
    if (!digits.matches("\\d*\\.?\\d+") || Double.parseDouble(digits) > max) {
      throw new MojoFailureException(
          PREFIX
              + name
              + " must be a number from 0 to "
              + max
              + ", such as 0.5, not \""
              + value
              + "\"");
    }
    return Double.parseDouble(digits);
  }

  int count(String name, @Nullable String inPom) throws MojoFailureException {
    String value = String.valueOf(text(name, inPom)).strip();
    if (!value.matches("\\d{1,9}")) {
      throw new MojoFailureException(
          PREFIX + name + " must be a whole number, 0 or more, not \"" + value + "\"");
    }
    return Integer.parseInt(value);
  }

  /** Returns a whole number of either sign. */
  long integer(String name, @Nullable String inPom) throws MojoFailureException {
    String value = String.valueOf(text(name, inPom)).strip();
    try {
      return Long.parseLong(value);
    } catch (NumberFormatException e) {
      throw new MojoFailureException(
          PREFIX + name + " must be a whole number of up to 18 digits, not \"" + value + "\"");
    }
  }

  /** Returns a flag by its property's full name. Those of other plugins are read as they do. */
  boolean flag(String property, boolean inPom) throws MojoFailureException {
    String value = session.getUserProperties().getProperty(property, "").strip();
    if (property.startsWith(PREFIX) && !value.matches("(?i)|true|false")) {
      throw new MojoFailureException(property + " must be true or false, not \"" + value + "\"");
    }
    return value.isEmpty() ? inPom : Boolean.parseBoolean(value);
  }

  /** Returns a flag that is a property and nothing else. */
  boolean flag(String property) {
    return Boolean.parseBoolean(property(property));
  }

  /**
   * Replaces each {@code @{name}} by the property's present value, and an unknown one by nothing.
   */
  String expand(String text) {
    String expanded = text;
    // A property may itself be written with placeholders, as argLine often is.
    for (int depth = 0; depth < 4; depth++) {
      expanded =
          PLACEHOLDER
              .matcher(expanded)
              .replaceAll(match -> Matcher.quoteReplacement(property(match.group(1))));
    }
    return PLACEHOLDER.matcher(expanded).replaceAll("");
  }

  private String property(String name) {
    return Stream.of(
            session.getUserProperties(),
            Layouts.built(project).getProperties(),
            project.getProperties(),
            session.getSystemProperties())
        .map(properties -> properties.getProperty(name))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse("");
  }
}
