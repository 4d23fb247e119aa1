package dev.solvi.maven.manual;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;

/** Renders docs/reference.md. */
final class Reference {
  private static final String INTRODUCTION =
      """
      <!-- Made from the Mojos' Javadoc. ManualTest fails when it is stale, and says how to renew it. -->
      # Reference

      Every goal and parameter. [Goals](goals.md) has what they share: how values are given, skipping, failing and reactors.
      """;

  private Reference() {}

  static String of(Descriptor descriptor) {
    var page = new StringBuilder(INTRODUCTION).append("\n## Goals\n");
    descriptor.goals().forEach(goal -> page.append(section(goal)));
    page.append("\n## Parameters\n\n| Name | Default | Meaning |\n|---|---|---|\n");
    for (Map<Descriptor.Parameter, List<String>> meanings : descriptor.declarations().values()) {
      meanings.forEach(
          (parameter, goals) ->
              page.append(row(parameter, meanings.size() > 1 ? goals : List.of())));
    }
    return page.toString();
  }

  private static String section(Descriptor.Goal goal) {
    return "\n### solvi:%s\n\n%s\n\n%s%sParameters: %s.\n"
        .formatted(
            goal.name(),
            escaped(goal.description()),
            goal.compiles() ? "Compiles first. " : "",
            goal.phase().isEmpty() ? "" : "Default phase: `" + goal.phase() + "`. ",
            code(goal.names()));
  }

  /** The goals are named where others mean something else by the parameter. */
  private static String row(Descriptor.Parameter parameter, List<String> goals) {
    boolean usual = parameter.property().equals("solvi." + parameter.name());
    return "| `%s`%s%s | %s | %s%s |\n"
        .formatted(
            parameter.name(),
            parameter.type().equals(List.class.getName()) ? " (list)" : "",
            usual ? "" : " (`-D" + parameter.property() + "`)",
            parameter.byDefault(),
            goals.isEmpty() ? "" : "In " + code(goals) + ": ",
            escaped(parameter.description()));
  }

  private static String code(List<String> names) {
    return names.stream().map(name -> "`" + name + "`").collect(joining(", "));
  }

  private static String escaped(String text) {
    return text.replaceAll("[*<|]", "\\\\$0");
  }
}
