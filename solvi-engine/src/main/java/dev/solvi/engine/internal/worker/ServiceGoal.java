package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.cases.CaseReports;
import dev.solvi.engine.internal.cases.CaseResultSink;
import dev.solvi.engine.internal.cases.service.ServiceRunner;
import dev.solvi.engine.internal.corpus.CorpusReport;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.fuzz.FuzzReport;
import dev.solvi.engine.internal.fuzz.FuzzResult;
import dev.solvi.engine.internal.fuzz.ServiceFuzzer;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.ServiceRequest;
import dev.solvi.engine.internal.report.RerunAdvice;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.source.casefile.CaseFileException;
import dev.solvi.engine.internal.source.casefile.CaseFileHeader;
import dev.solvi.engine.internal.source.casefile.CaseFileScanner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs the case files that name a service, and writes the reports. None of the user's code runs
 * here, so there is no crash to guard against.
 */
final class ServiceGoal {
  private ServiceGoal() {}

  /** The outcome claims each file that was run, by its path in the module. */
  static GoalResult run(GoalContext context, ServiceRequest goal) throws IOException {
    ModuleLayout layout = context.layout();

    Map<Path, CaseFileHeader> files = serviceFiles(goal.test().files());
    if (files.isEmpty()) {
      return new GoalResult(GoalResult.Verdict.NOTHING, "no case file has a \"url\"", List.of());
    }
    var caseReports = new CaseReports(context, ServiceRequest.GOAL);
    CaseResultSink reports = caseReports.sink();
    var runner = new ServiceRunner(layout, goal, context.timeout());
    for (Map.Entry<Path, CaseFileHeader> file : files.entrySet()) {
      reports.start(file.getKey());
      reports.end(runner.run(file.getKey(), file.getValue(), reports));
    }
    FuzzResult found = ServiceFuzzer.fuzz(goal.test().search(), runner.targets());
    var advice =
        RerunAdvice.of(context, ServiceRequest.GOAL).with("fuzzService=" + found.perCase());
    return caseReports
        .publish(
            goal.test().filter(),
            new CorpusReport(context, List.of()),
            new FuzzReport(layout, advice, found))
        .sharing(files.keySet().stream().map(layout::inModule).toList(), List.of());
  }

  private static Map<Path, CaseFileHeader> serviceFiles(List<Path> all) {
    var files = new LinkedHashMap<Path, CaseFileHeader>();
    for (Path file : all) {
      try {
        CaseFileScanner.of(file)
            .filter(header -> header.service() != null)
            .ifPresent(header -> files.put(file, header));
      } catch (CaseFileException e) {
        // Whoever a broken file is for, verify reports it with the other case files.
      }
    }
    return files;
  }
}
