package dev.solvi.maven.manual;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Renders docs/reference.md. */
final class Reference {
  private static final String INTRODUCTION =
      """
      <!-- Made from the launcher's table of options and the Mojos' Javadoc. ManualTest fails when it is stale, and says how to renew it. -->
      # Reference

      Every goal and parameter. [Goals](goals.md) has what they share: how values are given, skipping, failing and reactors.

      Write `-Dsolvi.NAME=...` or `<NAME>` in the plugin's `<configuration>`. A list has commas on the command line, and an element for each value in a POM.
      A path on the command line starts where Maven was started, and one in a POM in the module.
      """;

  private Reference() {}

  static String of(Descriptor descriptor) {
    var page = new StringBuilder(INTRODUCTION).append("\n## Goals\n");
    descriptor.goals().forEach(goal -> page.append(section(goal)));
    page.append("\n## Parameters\n\n| Name | Default | Meaning |\n|---|---|---|\n");
    descriptor.parameters().forEach(parameter -> page.append(row(parameter)));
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

  private static String row(Descriptor.Parameter parameter) {
    boolean usual = parameter.property().equals("solvi." + parameter.name());
    return "| `%s`%s%s | %s | %s |\n"
        .formatted(
            parameter.name(),
            parameter.type().equals(List.class.getName()) ? " (list)" : "",
            usual ? "" : " (`-D" + parameter.property() + "`)",
            parameter.byDefault(),
            escaped(parameter.description()));
  }

  private static String code(List<String> names) {
    return names.stream().map(name -> "`" + name + "`").collect(joining(", "));
  }

  private static String escaped(String text) {
    return text.replaceAll("[*<|]", "\\\\$0");
  }
}
