package dev.solvi.engine.internal.honesty;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.Commands;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.GoalResult.Level;
import dev.solvi.engine.internal.protocol.GoalResult.Verdict;
import dev.solvi.engine.internal.protocol.HonestyRequest;
import dev.solvi.engine.internal.report.ConsoleLines;
import dev.solvi.engine.internal.report.FlawText;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.run.GoalContext;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Words the sets' figures, what fails the gate, and what to do next. */
final class HonestyConsole {
  private static final int MAX_LISTED = 5;
  private static final int MAX_MATRICES = 3;
  private static final int MAX_WIDTH = 110;

  private final GoalContext context;
  private final ModuleLayout layout;
  private final HonestyRequest request;
  private final ConsoleLines console = new ConsoleLines();

  HonestyConsole(GoalContext context, HonestyRequest request) {
    this.context = context;
    this.layout = context.layout();
    this.request = request;
  }

  static String acceptCommand(GoalContext context) {
    Commands commands = context.commands();
    return commands.again(HonestyRequest.GOAL) + " " + commands.set("accept=honesty");
  }

  /** Returns the gate's result. */
  GoalResult judged(List<SetVerdict> verdicts) {
    verdicts.forEach(verdict -> describe(verdict, Level.ERROR));
    List<SetVerdict> failed = verdicts.stream().filter(verdict -> !verdict.ok()).toList();
    if (failed.isEmpty()) {
      return result(
          Verdict.PASSED, "Honesty: no metric is worse than its baseline, on " + size(verdicts));
    }
    if (failed.stream().allMatch(verdict -> verdict.flaws().isEmpty())) {
      boolean first = verdicts.stream().allMatch(verdict -> verdict.before() == null);
      console.add(
          Level.ERROR,
          (first ? "to make these figures the baseline: " : "if intended: ")
              + acceptCommand(context));
    }
    SetVerdict first = failed.get(0);
    return result(
        Verdict.FAILED,
        "the honesty gate fails on %s: %s%s"
            .formatted(
                path(first),
                String.join("; ", first.problems()),
                failed.size() == 1 ? "" : "; and on " + Text.count(failed.size() - 1, "more set")));
  }

  /** Returns the result of writing the baseline, given how the sets stood against the old one. */
  GoalResult accepted(List<SetVerdict> verdicts) {
    for (SetVerdict verdict : verdicts) {
      if (verdict.set() == null) {
        console.warn(path(verdict) + "  is no longer measured, and has left the baseline");
      } else {
        describe(verdict, Level.WARN);
      }
    }
    return result(
        Verdict.PASSED,
        "Wrote the figures of %s to %s. Review it, and commit it."
            .formatted(size(verdicts), layout.onConsole(HonestyBaseline.file(layout))));
  }

  GoalResult refused(List<SetVerdict> verdicts) {
    verdicts.forEach(this::flaws);
    return result(Verdict.BROKEN, "no baseline was written, as a set could not be measured");
  }

  private GoalResult result(Verdict verdict, String summary) {
    return new GoalResult(verdict, Text.printable(summary), console.lines());
  }

  private static String size(List<SetVerdict> verdicts) {
    List<MeasuredSet> sets =
        verdicts.stream().flatMap(verdict -> Stream.ofNullable(verdict.set())).toList();
    return Text.count(sets.stream().mapToLong(set -> set.tally.answers()).sum(), "labelled answer")
        + " in "
        + Text.count(sets.size(), "set");
  }

  private String path(SetVerdict verdict) {
    return layout.onConsole(layout.base().resolve(verdict.file()).normalize());
  }

  private void describe(SetVerdict verdict, Level ofProblems) {
    MeasuredSet set = verdict.set();
    if (set == null) {
      console.add(ofProblems, path(verdict) + "  " + verdict.incomparable());
      return;
    } else if (!set.flaws.isEmpty()) {
      flaws(verdict);
      return;
    }
    console.info(
        "%s  %s of %s%s"
            .formatted(
                path(verdict),
                Text.count(set.tally.answers(), "labelled answer"),
                Text.count(set.cases, "case"),
                set.unlabelled == 0
                    ? ""
                    : "; " + Text.number(set.unlabelled) + " more expect no answer"));
    for (HonestyMetric metric : HonestyMetric.values()) {
      boolean worse = verdict.regressions().contains(metric);
      console.add(
          worse ? ofProblems : Level.INFO,
          "  %-21s%s%s"
              .formatted(metric.words, verdict.figures(metric), remark(set, metric, worse)));
    }
    set.matrices.entrySet().stream()
        .limit(MAX_MATRICES)
        .forEach(each -> console.add(Level.INFO, matrix(each.getKey(), each.getValue().grid())));
    if (verdict.incomparable() != null && !(request.accept() && verdict.before() == null)) {
      console.add(ofProblems, "  " + verdict.incomparable());
    } else if (!verdict.regressions().isEmpty() && !request.accept()) {
      list(mistakes(path(verdict), set));
    }
  }

  private String remark(MeasuredSet set, HonestyMetric metric, boolean worse) {
    if (worse) {
      return "; the tolerance is "
          + BigDecimal.valueOf(request.tolerance()).stripTrailingZeros().toPlainString();
    } else if (metric != HonestyMetric.COVERAGE_AT_RISK) {
      return "";
    }
    Double threshold = set.tally.threshold();
    return "; at most %s wrong%s"
        .formatted(
            Proportion.percent(BigDecimal.valueOf(request.risk())),
            threshold == null ? "" : ", from confidence " + brief(threshold));
  }

  private static String brief(double confidence) {
    return BigDecimal.valueOf(confidence)
        .setScale(4, RoundingMode.HALF_UP)
        .stripTrailingZeros()
        .toPlainString();
  }

  private void flaws(SetVerdict verdict) {
    list(FlawText.lines(path(verdict), verdict.flaws()));
  }

  private void list(List<String> lines) {
    console.add(Level.ERROR, lines.subList(0, Math.min(lines.size(), MAX_LISTED)));
    if (lines.size() > MAX_LISTED) {
      String results = layout.onConsole(layout.results().resolve(HonestyRequest.GOAL + ".json"));
      console.add(Level.ERROR, "  and others, which are in " + results);
    }
  }

  /** Returns a line for each mistake, the most confident first. */
  static List<String> mistakes(String path, MeasuredSet set) {
    return set.mistakes.stream()
        .sorted(Comparator.comparingDouble(mistake -> -mistake.answer().confidence()))
        .map(
            mistake -> {
              ScoredAnswer answer = mistake.answer();
              return "  %s:%s  \"%s\"  %s: expected %s, got %s%s%s"
                  .formatted(
                      path,
                      mistake.line(),
                      mistake.name(),
                      answer.question(),
                      answer.expected(),
                      answer.actual(),
                      answer.confidence() == 1
                          ? ""
                          : " at confidence " + brief(answer.confidence()),
                      answer.injection() == ScoredAnswer.Injection.FOLLOWED ? ", as injected" : "");
            })
        .toList();
  }

  /** Returns no lines for a matrix that is too wide to read here; the page has it. */
  private static List<String> matrix(String question, ConfusionMatrix.Grid grid) {
    String corner = question + ": expected \\ got";
    int first =
        Math.max(
            corner.length(), grid.expected().stream().mapToInt(String::length).max().orElse(0));
    var lines = new ArrayList<>(List.of(row(corner, first, grid.actual(), grid)));
    for (int i = 0; i < grid.expected().size(); i++) {
      List<String> counts = grid.counts().get(i).stream().map(Text::number).toList();
      lines.add(row(grid.expected().get(i), first, counts, grid));
    }
    return lines.get(0).length() > MAX_WIDTH ? List.of() : lines;
  }

  private static String row(String head, int width, List<String> cells, ConfusionMatrix.Grid grid) {
    var line = new StringBuilder("    ").append(head).append(" ".repeat(width - head.length()));
    for (int i = 0; i < cells.size(); i++) {
      int column = i;
      int widest =
          grid.counts().stream()
              .mapToInt(row -> Text.number(row.get(column)).length())
              .reduce(grid.actual().get(i).length(), Math::max);
      line.append(" ".repeat(2 + widest - cells.get(i).length())).append(cells.get(i));
    }
    return line.toString();
  }
}
