package dev.solvi.engine.internal.cases;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.compare.CaseVerdict;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.report.ConsoleLines;
import dev.solvi.engine.internal.report.ReportSection;
import dev.solvi.engine.internal.report.SourceExcerpt;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.report.XmlSuites;
import dev.solvi.engine.internal.rules.RuleTrace;
import dev.solvi.engine.internal.rules.TableRule;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.GuardedSubject;
import dev.solvi.internal.json.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Notes which rules of decision tables the cases match, and lists the others. */
public final class UnmatchedRules implements CaseListener, ReportSection {
  private static final int ON_CONSOLE = 20;

  private final CaseListener next;
  private final boolean seesAllCases;
  private final Set<Object> seenLists = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<TableRule> all = new LinkedHashSet<>();
  private final Set<TableRule> matched = new HashSet<>();

  /** Lists nothing unless it sees all cases, since any other might match a rule. */
  public UnmatchedRules(CaseListener next, boolean seesAllCases) {
    this.next = next;
    this.seesAllCases = seesAllCases;
  }

  @Override
  public Outcome decide(
      Example theCase, GuardedSubject subject, String system, CrashGuard crashGuard) {
    Outcome outcome = next.decide(theCase, subject, system, crashGuard);
    RuleTrace trace = outcome.rules();
    if (trace != null && seesAllCases) {
      if (seenLists.add(trace.all())) {
        all.addAll(trace.all());
      }
      matched.addAll(trace.matched());
    }
    return outcome;
  }

  @Override
  public void judged(Example theCase, CaseVerdict verdict) {
    next.judged(theCase, verdict);
  }

  private List<TableRule> unmatched() {
    return all.stream().filter(rule -> !matched.contains(rule)).toList();
  }

  @Override
  public GoalResult addTo(GoalResult earlier) {
    List<TableRule> unmatched = unmatched();
    if (unmatched.isEmpty()) {
      return earlier;
    }
    var lines = new ArrayList<String>();
    lines.add(
        "No case matches %s of %s:"
            .formatted(Text.number(unmatched.size()), Text.count(all.size(), "rule")));
    unmatched.stream()
        .limit(ON_CONSOLE)
        .forEach(
            rule -> lines.add("  " + new SourceExcerpt(rule.file(), rule.line(), rule.text())));
    if (unmatched.size() > ON_CONSOLE) {
      lines.add("  and " + Text.number(unmatched.size() - ON_CONSOLE) + " more in test.json");
    }
    var console = new ConsoleLines();
    console.paragraph(GoalResult.Level.WARN, lines);
    return console.after(earlier, true, earlier.summary());
  }

  @Override
  public void writeSuites(XmlSuites suites) {}

  @Override
  public ObjectNode toJson() {
    ObjectNode json = Json.object();
    if (!all.isEmpty()) {
      ArrayNode list = json.putArray("unmatchedRules");
      for (TableRule rule : unmatched()) {
        list.addObject()
            .put("file", rule.file())
            .put("line", rule.line())
            .put("decision", rule.step())
            .put("rule", rule.place())
            .put("cells", rule.cells());
      }
    }
    return json;
  }
}
