package dev.solvi.engine.internal.report;

import dev.solvi.engine.internal.files.ModuleLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells a failure in a few lines: where, what, why, and what to run next. */
public final class FailureText {
  private static final int MAX_LINES = 12;

  /** For a run that no command line started. */
  public static final FailureText WITHOUT_COMMAND = new FailureText(null);

  private final @Nullable String command;
  private final @Nullable String report;

  /** The command repeats the run, and lacks only the filter. */
  public FailureText(@Nullable String command) {
    this(command, null);
  }

  private FailureText(@Nullable String command, @Nullable String report) {
    this.command = command;
    this.report = report;
  }

  /** For a goal that writes what the console leaves out to its result file. */
  public static FailureText ofGoal(String goal, String command, ModuleLayout layout) {
    return new FailureText(command, layout.onConsole(layout.results().resolve(goal + ".json")));
  }

  /** Returns the file that has all results, if the run writes one. */
  Optional<String> report() {
    return Optional.ofNullable(report);
  }

  /** Returns the line that counts what a list leaves out. */
  String remainder(int count, String noun) {
    return "and " + Text.count(count, noun) + (report == null ? "" : "; all are in " + report);
  }

  /** Tells a case; unless in full, with just one diff of paths. */
  List<String> of(String path, CaseResult result, boolean full) {
    var lines = new ArrayList<String>();
    lines.add(heading(path, result));
    result.problems().stream().limit(MAX_LINES).forEach(problem -> lines.add("  " + problem));
    if (result.problems().size() > MAX_LINES) {
      lines.add("  and " + Text.count(result.problems().size() - MAX_LINES, "more problem"));
    }
    result.notes().stream().limit(MAX_LINES).forEach(note -> lines.add("  note: " + note));
    if (result.explanation() != null) {
      lines.addAll(ExplanationText.of(result.explanation(), full));
    }
    again("", result.name()).ifPresent(lines::add);
    return lines.stream().map(Text::printable).toList();
  }

  List<String> of(String path, FileResult result) {
    return result.errors().stream()
        .flatMap(
            error ->
                (path + ":" + error.line() + "  " + error.message()).replace("\n", "\n  ").lines())
        .map(Text::printable)
        .toList();
  }

  /** Returns the line that offers to run one case again, with further options. */
  Optional<String> again(String options, String name) {
    return Optional.ofNullable(command)
        .map(start -> "  again: " + start + options + " -Dsolvi.filter='" + glob(name) + "'");
  }

  static String heading(String path, CaseResult result) {
    return path + ":" + result.line() + "  \"" + result.name() + "\"";
  }

  /** Returns a glob for the name that survives being pasted into a shell between single quotes. */
  private static String glob(String name) {
    var glob = new StringBuilder();
    name.codePoints()
        .forEach(
            c ->
                glob.appendCodePoint(
                    Text.isPrintable(c) && c != '\'' && c != '"' && c != '$' ? c : '?'));
    return glob.toString();
  }
}
