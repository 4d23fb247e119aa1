package dev.solvi.engine.internal.cases;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.ServiceRequest;
import dev.solvi.engine.internal.report.ReportSection;
import dev.solvi.engine.internal.report.RerunAdvice;
import dev.solvi.engine.internal.report.XmlSuites;
import dev.solvi.engine.internal.run.GoalContext;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The console, the JSON file and the XML suites of a goal that runs cases. */
public final class CaseReports {
  private final CaseConsole console;
  private final CaseJsonReport json;
  private final XmlSuites suites;
  private final CaseResultSink sink;

  public CaseReports(GoalContext context, String goal) throws IOException {
    ModuleLayout layout = context.layout();
    var advice = RerunAdvice.of(context, goal);
    this.console = new CaseConsole(layout, advice, goal.equals(ServiceRequest.GOAL));
    this.json = new CaseJsonReport(layout, context.scratch(), goal);
    this.suites = new XmlSuites(layout, context.scratch(), goal);
    this.sink = CaseResultSink.all(console, json, new CaseXmlReport(layout, advice, suites));
  }

  /** Returns where the cases' results go. */
  public CaseResultSink sink() {
    return sink;
  }

  /** Completes the files with other features' sections, and returns the result of it all. */
  public GoalResult publish(@Nullable String filter, ReportSection... sections) throws IOException {
    GoalResult result = console.result(filter);
    for (ReportSection section : sections) {
      result = section.addTo(result);
      section.writeSuites(suites);
    }
    json.publish(result.verdict() == GoalResult.Verdict.PASSED, List.of(sections));
    return result.sharing(List.of(), console.skipped());
  }
}
