package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.cases.CaseConsole;
import dev.solvi.engine.internal.cases.CaseListener;
import dev.solvi.engine.internal.compare.SubjectExample;
import dev.solvi.engine.internal.corpus.CorpusChecker;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.mutants.Mutant;
import dev.solvi.engine.internal.mutate.MutationReport;
import dev.solvi.engine.internal.mutate.MutationResult;
import dev.solvi.engine.internal.mutate.MutationRun;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SolverRequest;
import dev.solvi.engine.internal.report.RerunAdvice;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.run.SubjectLoader;
import dev.solvi.engine.internal.solver.SolvedMutants;
import dev.solvi.engine.internal.solver.SolverBackend;
import dev.solvi.engine.internal.solver.SolverSubjects;
import dev.solvi.engine.internal.source.casefile.CaseFileException;
import dev.solvi.engine.internal.source.casefile.CaseFileHeader;
import dev.solvi.engine.internal.source.casefile.CaseFileScanner;
import dev.solvi.engine.internal.source.casefile.CaseFileWithSubject;
import dev.solvi.engine.internal.source.casefile.CaseNameGlob;
import dev.solvi.engine.internal.subject.SubjectSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Checks that the cases and corpora pass, and then runs them against each mutant. */
final class MutateGoal {
  private final GoalContext context;
  private final ModuleLayout layout;
  private final Request.Test test;
  private final Request.Mutate request;

  MutateGoal(GoalContext context, Request.Mutate request) {
    this.context = context;
    this.layout = context.layout();
    this.test = request.test();
    this.request = request;
  }

  GoalResult run() throws IOException {
    var console =
        new CaseConsole(
            layout, new RerunAdvice(context.commands(), context.commands().again("test"), null));
    var session = new CaseSession(context, test, CaseListener.NONE, result -> false, console);
    session.runFiles();
    GoalResult unchanged = session.checkCorpora().addTo(console.result(test.filter()));
    if (unchanged.verdict() == GoalResult.Verdict.FAILED) {
      return new GoalResult(
          GoalResult.Verdict.FAILED,
          "no mutant was tried, as the cases must be green first: " + unchanged.summary(),
          unchanged.lines());
    }
    if (unchanged.verdict() != GoalResult.Verdict.PASSED) {
      return unchanged;
    }
    try {
      List<SubjectExample> assertions = assertions(session.subjects());
      var run = new MutationRun(layout, context.loader(), request, assertions);
      MutationResult result = run.run(context.crashGuards()::forMutant, context.scratch());
      return new MutationReport(
              context, result, solve(session.subjects(), assertions, run.living()))
          .publish();
    } catch (GoalException | CaseFileException e) {
      return GoalResult.broken(Text.printable("mutants cannot be judged: " + e.getMessage()));
    }
  }

  /** The solver gets the subject of a corpus but no values, as those may be customers'. */
  private SolvedMutants solve(
      SubjectLoader loader, List<SubjectExample> assertions, List<Mutant> living)
      throws IOException {
    SolverRequest solve = request.solve();
    if (solve == null || living.isEmpty()) {
      return SolvedMutants.NONE;
    }
    Map<SubjectSpec, List<SolverBackend.CaseInput>> cases =
        SolverSubjects.cases(layout, loader, test.files(), test.subject());
    List<SolverBackend.SubjectCases> subjects =
        assertions.stream()
            .map(SubjectExample::spec)
            .distinct()
            .filter(spec -> spec.model() == null && loader.namesAClass(spec.name()))
            .map(spec -> new SolverBackend.SubjectCases(spec, cases.getOrDefault(spec, List.of())))
            .toList();
    return SolverBackend.find().kill(new SolverBackend.Task(context, solve, subjects), living);
  }

  private List<SubjectExample> assertions(SubjectLoader loader)
      throws CaseFileException, IOException {
    var assertions = new ArrayList<SubjectExample>();
    Predicate<String> filter = CaseNameGlob.of(test.filter());
    for (Path file : test.files()) {
      CaseFileHeader header = CaseFileScanner.of(file).orElse(null);
      if (header != null && header.service() == null) {
        CaseFileWithSubject suite =
            CaseFileWithSubject.of(file, header, layout, loader, test.subject());
        suite.forEach(
            theCase -> {
              if (filter.test(theCase.name())) {
                assertions.add(
                    SubjectExample.ofCase(layout.onConsole(file), suite.spec(), theCase));
              }
            });
      }
    }
    var corpora = new CorpusChecker(layout, loader, test.subject());
    for (Path file : test.corpora()) {
      if (CorpusChecker.matching(test.filter()).test(file)) {
        assertions.addAll(corpora.assertions(file));
      }
    }
    return assertions;
  }
}
