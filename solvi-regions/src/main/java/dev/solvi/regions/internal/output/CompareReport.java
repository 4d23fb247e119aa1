package dev.solvi.regions.internal.output;

import static dev.solvi.engine.internal.protocol.GoalResult.Level.ERROR;
import static dev.solvi.engine.internal.protocol.GoalResult.Level.INFO;
import static dev.solvi.engine.internal.protocol.GoalResult.Level.WARN;
import static java.util.Comparator.naturalOrder;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.report.ConsoleLines;
import dev.solvi.engine.internal.report.SuiteTestStatus;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.report.XmlSuites;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.internal.json.Json;
import dev.solvi.regions.internal.explore.DifferenceFinder.Difference;
import dev.solvi.regions.internal.machine.AnalysisGap;
import dev.solvi.regions.internal.merge.ChangeSummary;
import dev.solvi.regions.internal.output.BuildComparison.Verdict;
import dev.solvi.regions.internal.term.Constraint;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Shows a comparison on the console, and writes {@code compare.json} and an XML suite. */
public record CompareReport(GoalContext context, List<BuildComparison> comparisons) {
  private static final int VERSION = 1;
  private static final String NAME = "compare.json";

  public GoalResult publish(List<String> warnings) throws IOException {
    Verdict verdict =
        comparisons.stream()
            .map(BuildComparison::verdict)
            .max(naturalOrder())
            .orElse(Verdict.UNKNOWN);
    SolverReportParts.write(context.layout(), NAME, json(verdict));
    var page = new ConsoleLines();
    page.add(WARN, warnings);
    var suite = new XmlSuites(context.layout(), context.scratch(), "compare").open("decisions");
    for (BuildComparison each : comparisons) {
      boolean passes = each.verdict().passes();
      page.paragraph(passes ? INFO : ERROR, lines(each));
      SuiteTestStatus status = passes ? SuiteTestStatus.PASSED : SuiteTestStatus.FAILED;
      suite.add(each.decision().name(), status, 0, each.verdict().word(), lines(each));
    }
    suite.publish();
    return new GoalResult(
        verdict.passes() ? GoalResult.Verdict.PASSED : GoalResult.Verdict.FAILED,
        summary(verdict),
        page.lines());
  }

  private String summary(Verdict verdict) {
    var counts = new StringJoiner(", ");
    comparisons.stream()
        .collect(groupingBy(BuildComparison::verdict, TreeMap::new, counting()))
        .forEach((kind, count) -> counts.add(count + " " + kind.word()));
    String advice =
        "; no change was found, but the gaps leave room for one: narrow the domain, or run %s on real decisions"
            .formatted(context.commands().goal("diff"));
    String compared = Text.count(comparisons.size(), "decision") + " compared";
    String each = comparisons.size() > 1 ? " (" + counts + ")" : "";
    return verdict.word() + ": " + compared + each + (verdict == Verdict.UNKNOWN ? advice : "");
  }

  private List<String> lines(BuildComparison comparison) {
    var lines = new ArrayList<String>();
    String where = ChangeText.headline(comparison);
    lines.add(comparison.decision().name() + ": " + comparison.verdict().word() + where);
    if (comparison.verdict() != Verdict.SAME_CODE) {
      lines.addAll(SolverReportParts.domain(comparison.decision()));
    }
    if (comparison.verdict() == Verdict.DIFFERENT) {
      ChangeText.Table table = ChangeText.table(comparison);
      lines.add("");
      lines.addAll(table.lines());
      lines.addAll(
          SolverReportParts.legend(
              comparison.summary().conditions().stream().map(ChangeSummary.Condition::values),
              NAME));
      if (table.omitted() > 0) {
        lines.add(SolverReportParts.more(table.omitted(), context.layout(), NAME));
      }
    }
    lines.addAll(SolverReportParts.lines(comparison.gaps()));
    return lines;
  }

  private ObjectNode json(Verdict verdict) {
    ObjectNode root = Json.object().put("version", VERSION).put("verdict", verdict.word());
    Stream<String> domains =
        comparisons.stream().flatMap(each -> each.decision().domain().lines().stream());
    root.set("domain", Json.array(domains.distinct().toList()));
    Stream<AnalysisGap> gaps = comparisons.stream().flatMap(each -> each.gaps().stream());
    root.set("gaps", SolverReportParts.json(gaps.distinct().toList()));
    ArrayNode subjects = root.putArray("subjects");
    ArrayNode changes = root.putArray("changes");
    for (BuildComparison each : comparisons) {
      ObjectNode subject =
          subjects
              .addObject()
              .put("name", each.decision().name())
              .put("verdict", each.verdict().word());
      if (each.verdict() == Verdict.DIFFERENT) {
        ArrayNode where = subject.putArray("where");
        each.summary()
            .conditions()
            .forEach(condition -> where.add(Constraint.join(condition.constraints())));
        subject.put("exact", each.isExact()).put("complete", each.isComplete());
      }
      each.changes().forEach(change -> changes.add(json(each, change)));
      Difference stray = each.summary().stray();
      if (stray != null) {
        ObjectNode entry = json(each, stray).put("single", true);
        entry.putArray("constraints");
        changes.add(entry);
      }
    }
    return root;
  }

  private static ObjectNode json(BuildComparison comparison, Difference change) {
    ObjectNode entry = Json.object().put("subject", comparison.decision().name());
    entry.set("constraints", Json.array(Constraint.texts(change.constraints())));
    GeneratedTest.addTo(entry, "model", change.example().query());
    entry.set("old", change.other().json());
    return entry.set("new", change.example().result().json());
  }
}
