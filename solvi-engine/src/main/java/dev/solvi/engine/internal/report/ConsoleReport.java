package dev.solvi.engine.internal.report;

import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Outcome;
import dev.solvi.engine.internal.protocol.Outcome.Level;
import dev.solvi.engine.internal.protocol.Outcome.Line;
import dev.solvi.engine.internal.protocol.Outcome.Verdict;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gathers the console's lines and the verdict. Each section is capped and counts its remainder. */
public final class ConsoleReport implements ResultSink {
  private final Layout layout;
  private final Stories stories;
  private final Section fileLines = new Section(Level.INFO, 20, "more file");
  private final Section warnings = new Section(Level.WARN, 10, "more warning");
  private final Section failures = new Section(Level.ERROR, 20, "more failure");
  private final Section brokenFiles = new Section(Level.ERROR, 20, "more broken file");
  private final Counts all = new Counts();
  private Counts inFile = new Counts();
  private String path = "";
  private int filesRun;
  private int filteredOut;

  public ConsoleReport(Layout layout, Stories stories) {
    this.layout = layout;
    this.stories = stories;
  }

  @Override
  public void start(Path file) {
    path = layout.onConsole(file);
    inFile = new Counts();
  }

  @Override
  public void add(CaseResult result) {
    all.add(result.kind());
    inFile.add(result.kind());
    if (!result.ok()) {
      failures.add(() -> stories.of(path, result, false));
    } else if (!result.notes().isEmpty()) {
      warnings.add(
          () ->
              List.of(
                  Stories.heading(path, result) + " passed; " + String.join("; ", result.notes())));
    }
  }

  @Override
  public void end(FileResult result) {
    filteredOut += result.filteredOut();
    if (inFile.total() > 0) {
      filesRun++;
      fileLines.add(() -> List.of(path + ": " + inFile));
    }
    result.warnings().forEach(warning -> warnings.add(() -> List.of(path + ": " + warning)));
    if (!result.errors().isEmpty()) {
      brokenFiles.add(() -> stories.of(path, result));
    }
  }

  /** Returns the outcome of all that was added, under the given filter. */
  public Outcome outcome(@Nullable String filter) {
    var lines = new ArrayList<Line>();
    List.of(fileLines, warnings, failures, brokenFiles).forEach(section -> section.appendTo(lines));
    if (all.total() == 0 && brokenFiles.count == 0) {
      return filteredOut > 0 || (filter != null && path.isEmpty())
          ? new Outcome(
              Verdict.UNMATCHED,
              Text.printable(
                  "the filter '"
                      + filter
                      + "' matches none of "
                      + Text.count(filteredOut, "case")
                      + "; use * for any text"),
              lines)
          : new Outcome(Verdict.NOTHING, "its case files are all another tool's", lines);
    }
    var summary = new StringJoiner("; ");
    summary.add(
        all.total() == 0
            ? "no case was run"
            : Text.count(all.total(), "case") + " in " + Text.count(filesRun, "file") + ": " + all);
    if (brokenFiles.count > 0) {
      summary.add(Text.count(brokenFiles.count, "file") + " could not be run");
    }
    if (filteredOut > 0) {
      summary.add(Text.number(filteredOut) + " more left out by the filter");
    }
    return new Outcome(
        all.ok() && brokenFiles.count == 0 ? Verdict.PASSED : Verdict.FAILED,
        summary.toString(),
        lines);
  }

  private final class Section {
    private final Level level;
    private final int cap;
    private final String remainder;
    private final List<String> texts = new ArrayList<>();
    private int count;

    Section(Level level, int cap, String remainder) {
      this.level = level;
      this.cap = cap;
      this.remainder = remainder;
    }

    void add(Supplier<List<String>> entry) {
      if (++count <= cap) {
        if (level == Level.ERROR) {
          texts.add("");
        }
        entry.get().forEach(text -> texts.add(Text.printable(text)));
      }
    }

    void appendTo(List<Line> lines) {
      texts.forEach(text -> lines.add(new Line(text.isEmpty() ? Level.INFO : level, text)));
      if (count > cap) {
        String where = layout.onConsole(layout.results().resolve(JsonReport.NAME));
        lines.add(
            new Line(level, "and " + Text.count(count - cap, remainder) + "; all are in " + where));
      }
    }
  }
}
