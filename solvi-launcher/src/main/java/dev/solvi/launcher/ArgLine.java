package dev.solvi.launcher;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns the {@code argLine} option into the arguments of a JVM. */
final class ArgLine {
  private static final Pattern PLACEHOLDER = Pattern.compile("[@$]\\{([^}]+)}");

  /** A property may itself be written with placeholders, as argLine often is. */
  private static final int MAX_DEPTH = 4;

  private ArgLine() {}

  /** Replaces each {@code @{name}} by that property, or by nothing, and splits the line. */
  static List<String> parse(String line, Map<String, String> properties) {
    String expanded = line;
    for (int depth = 0; depth < MAX_DEPTH; depth++) {
      expanded =
          PLACEHOLDER
              .matcher(expanded)
              .replaceAll(
                  match -> Matcher.quoteReplacement(properties.getOrDefault(match.group(1), "")));
    }
    return split(PLACEHOLDER.matcher(expanded).replaceAll("").replaceAll("\\s", " "));
  }

  /** Splits at the blanks outside quotes. As in Surefire, a backslash escapes nothing. */
  private static List<String> split(String line) {
    var arguments = new ArrayList<String>();
    var argument = new StringBuilder();
    for (int at = 0; at <= line.length(); at++) {
      char next = at < line.length() ? line.charAt(at) : ' ';
      if (next == '"' || next == '\'') {
        int end = line.indexOf(next, at + 1);
        if (end < 0) {
          throw new LaunchException("argLine has a quote that is never closed");
        }
        argument.append(line, at + 1, end);
        at = end;
      } else if (next != ' ') {
        argument.append(next);
      } else if (!argument.isEmpty()) {
        arguments.add(argument.toString());
        argument.setLength(0);
      }
    }
    return arguments;
  }
}
