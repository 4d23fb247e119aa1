package dev.solvi.regions.internal.term;

import static java.util.stream.Collectors.joining;

import java.util.List;

/**
 * A condition as the user reads it.
 *
 * @param needsBrackets whether it binds less tightly than {@code &&}
 */
public record Constraint(String text, boolean needsBrackets) {
  /** Returns the conjunction of some constraints. */
  public static String join(List<Constraint> all) {
    return all.isEmpty()
        ? "any input"
        : all.stream()
            .map(each -> all.size() > 1 && each.needsBrackets ? "(" + each.text + ")" : each.text)
            .collect(joining(" && "));
  }

  public static List<String> texts(List<Constraint> all) {
    return all.stream().map(Constraint::text).toList();
  }
}
