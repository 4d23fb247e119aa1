package dev.solvi.regions.internal.output;

import static java.util.stream.Collectors.joining;

import dev.solvi.engine.internal.report.Text;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.explore.DifferenceFinder.Difference;
import dev.solvi.regions.internal.merge.ChangeSummary;
import dev.solvi.regions.internal.term.Constraint;
import java.util.HashSet;
import java.util.List;
import java.util.function.BiConsumer;

/** Words where two builds differ. */
public final class ChangeText {

  private static final int MAX_HEADLINE = 120;
  private static final int MAX_PART = 200;
  private static final int MAX_REGIONS = 20;
  private static final int EXAMPLES_OF_A_CONDITION = 3;

  private static final String ONE_INPUT = "(this input)";

  private ChangeText() {}

  /** Returns the line that is printed while the search goes on. */
  public static String first(SymbolicDecision decision, Difference found) {
    return Text.printable(
        "%s differs: %s (old: %s; new: %s)"
            .formatted(
                decision.name(),
                SolverReportParts.cut(GeneratedTest.whole(found.example().query()), MAX_PART),
                SolverReportParts.cut(found.other().toString(), MAX_PART),
                SolverReportParts.cut(found.example().result().toString(), MAX_PART)));
  }

  /** Returns what follows the verdict, such as " only where 680 <= score < 700". */
  static String headline(BuildComparison comparison) {
    List<ChangeSummary.Condition> conditions = comparison.summary().conditions();
    if (!isMerged(comparison)) {
      int regions = comparison.changes().size();
      return regions == 0 ? "" : " in " + Text.count(regions, "region");
    } else if (conditions.get(0).constraints().isEmpty()) {
      return " for every input";
    }
    String where =
        conditions.stream()
            .map(each -> Constraint.join(each.constraints()))
            .collect(joining(", or "));
    String extent =
        comparison.isExact()
            ? " exactly"
            : comparison.isComplete()
                ? " only"
                : comparison.summary().stray() == null ? ", so far only" : ", among other inputs";
    return where.length() <= MAX_HEADLINE
        ? extent + " where " + where
        : extent + " under " + Text.count(conditions.size(), "condition");
  }

  /** A condition that any input meets says nothing, unless it is exact. */
  private static boolean isMerged(BuildComparison comparison) {
    List<ChangeSummary.Condition> conditions = comparison.summary().conditions();
    return !conditions.isEmpty()
        && (comparison.isExact() || !conditions.get(0).constraints().isEmpty());
  }

  /** The rows for the console, and how many regions they leave out. */
  record Table(List<String> lines, int omitted) {}

  static Table table(BuildComparison comparison) {
    var table = new RegionsTable("where", "old", "new", "example");
    var shown = new HashSet<Difference>();
    BiConsumer<List<Constraint>, Difference> row =
        (where, change) -> {
          shown.add(change);
          add(
              table,
              where.isEmpty() && !comparison.isComplete() ? ONE_INPUT : Constraint.join(where),
              change,
              GeneratedTest.brief(comparison.decision(), change.example(), change.conditions()));
        };
    if (isMerged(comparison)) {
      for (ChangeSummary.Condition condition : comparison.summary().conditions()) {
        var outcomes = new HashSet<String>();
        condition.regions().stream()
            .filter(change -> outcomes.add(change.other() + " " + change.example().result()))
            .limit(EXAMPLES_OF_A_CONDITION)
            .forEach(change -> row.accept(condition.constraints(), change));
      }
    } else {
      comparison.changes().stream()
          .limit(MAX_REGIONS)
          .forEach(change -> row.accept(change.constraints(), change));
    }
    Difference stray = comparison.summary().stray();
    if (stray != null) {
      add(table, ONE_INPUT, stray, GeneratedTest.whole(stray.example().query()));
    }
    return new Table(table.lines(0), comparison.changes().size() - shown.size());
  }

  private static void add(RegionsTable table, String where, Difference change, String example) {
    table.add(where, change.other().toString(), change.example().result().toString(), example);
  }
}
