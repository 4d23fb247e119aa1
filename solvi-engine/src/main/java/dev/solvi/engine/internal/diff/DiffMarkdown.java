package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.solvi.engine.internal.diff.impact.ImpactReport;
import dev.solvi.engine.internal.report.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A diff as a comment for a pull request, well under the 65,536 characters that GitHub allows. */
final class DiffMarkdown {
  private static final int MAX_ROWS = 25;
  private static final int MAX_CELL = 300;
  private static final int MAX_SENTENCE = 700;
  private static final int ROOM = 45_000;

  private DiffMarkdown() {}

  static String of(DiffResult result) {
    var out =
        new StringBuilder(
            "### solvi diff "
                + (result.ok() ? "passed" : "failed")
                + ": "
                + escape(result.headline())
                + "\n\n");
    result
        .impact()
        .summary()
        .forEach(sentence -> out.append(escape(sentence, MAX_SENTENCE)).append('\n'));
    out.append('\n').append(result.counts()).append(".\n");
    result.faults().forEach(fault -> out.append("\n**").append(escape(fault)).append("**\n"));
    table(
        out,
        List.of("#Decisions", "Question", "Change", "Cause", "Accepted"),
        result.groups(),
        group ->
            List.of(
                Text.number(group.count()),
                result.question(group),
                group.transition().replace(" -> ", " \u2192 ")
                    + (group.where() == null ? "" : ", " + group.where().describe()),
                group.causes(),
                requireNonNullElse(group.reason(), "no")));
    table(
        out,
        List.of("#Not re-run", "Why", "First"),
        result.obstacles(),
        obstacle ->
            List.of(
                Text.number(obstacle.count()),
                obstacle.reason(),
                obstacle.examples().get(0).toString()));
    figures(out, result.impact().tables());
    var notes = new ArrayList<>(result.warnings());
    notes.addAll(result.notes());
    notes.addAll(0, result.advice());
    out.append(notes.isEmpty() ? "" : "\n");
    notes.stream()
        .limit(MAX_ROWS)
        .forEach(note -> out.append("- ").append(escape(note)).append('\n'));
    remainder(out, notes.size(), "more note");
    return out.toString();
  }

  /** Adds the tables for which there is room. */
  private static void figures(StringBuilder out, List<ImpactReport.Table> tables) {
    for (ImpactReport.Table table : tables) {
      var part = new StringBuilder("\n#### " + escape(table.title()) + "\n");
      table(part, table.head(), table.rows(), row -> row);
      part.append(table.note().isEmpty() ? "" : "\n" + escape(table.note()) + "\n");
      if (out.length() + part.length() > ROOM) {
        out.append("\nMore figures are in `diff.json`.\n");
        return;
      }
      out.append(part);
    }
  }

  /** A heading that starts with # is of a column of numbers. */
  private static <T> void table(
      StringBuilder out, List<String> head, List<T> rows, Function<T, List<String>> cells) {
    if (rows.isEmpty()) {
      return;
    }
    out.append("\n| ")
        .append(
            head.stream().map(name -> escape(name.replaceFirst("^#", ""))).collect(joining(" | ")))
        .append(" |\n|")
        .append(
            head.stream().map(name -> name.startsWith("#") ? "--:|" : "---|").collect(joining()))
        .append('\n');
    rows.stream()
        .limit(MAX_ROWS)
        .forEach(
            row ->
                out.append(
                    cells.apply(row).stream()
                        .map(DiffMarkdown::escape)
                        .collect(joining(" | ", "| ", " |\n"))));
    remainder(out, rows.size(), "more row");
  }

  private static void remainder(StringBuilder out, int total, String noun) {
    if (total > MAX_ROWS) {
      out.append("\nAnd ").append(Text.count(total - MAX_ROWS, noun)).append(" in `diff.json`.\n");
    }
  }

  private static String escape(String text) {
    return escape(text, MAX_CELL);
  }

  /** Escapes a text, and cuts it between two characters if it is then too long. */
  private static String escape(String text, int most) {
    var out = new StringBuilder();
    for (var characters = text.codePoints().iterator(); characters.hasNext(); ) {
      if (out.length() >= most) {
        return out + "...";
      }
      out.append(escape(characters.nextInt()));
    }
    return out.toString();
  }

  /** Keeps text as text: no markup, no HTML, no end of a cell, and nobody mentioned. */
  private static String escape(int character) {
    return Text.printable(Character.toString(character))
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("@", "@&#8203;")
        .replaceAll("[\\\\`*_|~$\\[\\]]", "\\\\$0");
  }
}
