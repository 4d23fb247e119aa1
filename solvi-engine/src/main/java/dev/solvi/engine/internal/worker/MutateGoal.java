package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.casefile.Assertion;
import dev.solvi.engine.internal.casefile.CaseFileException;
import dev.solvi.engine.internal.casefile.Header;
import dev.solvi.engine.internal.casefile.NameFilter;
import dev.solvi.engine.internal.casefile.Suite;
import dev.solvi.engine.internal.casefile.Survey;
import dev.solvi.engine.internal.cases.FileRunner;
import dev.solvi.engine.internal.cases.Supervisor;
import dev.solvi.engine.internal.cases.Witness;
import dev.solvi.engine.internal.mutate.MutationException;
import dev.solvi.engine.internal.mutate.MutationRun;
import dev.solvi.engine.internal.probe.Mutant;
import dev.solvi.engine.internal.protocol.Attendant;
import dev.solvi.engine.internal.protocol.Death;
import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Outcome;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.Solve;
import dev.solvi.engine.internal.report.ConsoleReport;
import dev.solvi.engine.internal.report.MutationReport;
import dev.solvi.engine.internal.report.MutationResult;
import dev.solvi.engine.internal.report.Solutions;
import dev.solvi.engine.internal.report.Stories;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.solver.Analyst;
import dev.solvi.engine.internal.solver.StudiedSubjects;
import dev.solvi.engine.internal.stability.Corpora;
import dev.solvi.engine.internal.subject.SubjectSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Predicate;

/** Sees that the cases and corpora are green, and then lets them at the mutants. */
final class MutateGoal {
  private final Searches.Setting setting;
  private final Layout layout;
  private final Request.Test test;
  private final Request.Mutate request;
  private final FileRunner runner;

  MutateGoal(Searches.Setting setting, Request.Mutate request) {
    this.setting = setting;
    this.layout = setting.layout();
    this.test = request.test();
    this.request = request;
    this.runner =
        new FileRunner(layout, setting.loader(), test.subject(), test.filter(), Witness.NONE);
  }

  /** Each function gives what stands by for a file, a corpus or a mutant by its index. */
  Outcome run(
      IntFunction<Supervisor> files,
      IntFunction<Attendant> corpora,
      IntFunction<Attendant> mutants,
      Path scratch)
      throws IOException {
    var console = new ConsoleReport(layout, new Stories(test.command()));
    for (int i = 0; i < test.files().size(); i++) {
      console.start(test.files().get(i));
      console.end(runner.run(test.files().get(i), files.apply(i), console));
    }
    Outcome unchanged =
        CorpusChecks.run(setting, runner.subjects(), corpora).addTo(console.outcome(test.filter()));
    setting.attendant().enter(Death.IDLE);
    if (unchanged.verdict() == Outcome.Verdict.FAILED) {
      return new Outcome(
          Outcome.Verdict.FAILED,
          "no mutant was tried, as the cases must be green first: " + unchanged.summary(),
          unchanged.lines());
    }
    if (unchanged.verdict() != Outcome.Verdict.PASSED) {
      return unchanged;
    }
    try {
      List<Assertion> assertions = assertions();
      var run = new MutationRun(layout, setting.loader(), request, assertions);
      MutationResult result = run.run(mutants, scratch);
      return new MutationReport(layout, result, solve(assertions, run.living(), scratch))
          .publish(scratch);
    } catch (MutationException | CaseFileException e) {
      return Outcome.broken(Text.printable("mutants cannot be judged: " + e.getMessage()));
    }
  }

  /** A corpus lends its subject but no values, as those may be customers'. */
  private Solutions solve(List<Assertion> assertions, List<Mutant> living, Path scratch)
      throws IOException {
    Solve solve = request.solve();
    if (solve == null || living.isEmpty()) {
      return Solutions.NONE;
    }
    Map<SubjectSpec, List<Analyst.Known>> cases =
        StudiedSubjects.cases(layout, runner.subjects(), test.files(), test.subject());
    List<Analyst.Studied> subjects =
        assertions.stream()
            .map(Assertion::spec)
            .distinct()
            .filter(spec -> spec.model() == null)
            .map(spec -> new Analyst.Studied(spec, cases.getOrDefault(spec, List.of())))
            .toList();
    return Analyst.find()
        .kill(
            new Analyst.Task(
                layout,
                setting.loader(),
                solve,
                subjects,
                setting.timeout(),
                setting.attendant(),
                scratch),
            living);
  }

  private List<Assertion> assertions() throws CaseFileException, IOException {
    var assertions = new ArrayList<Assertion>();
    Predicate<String> filter = NameFilter.of(test.filter());
    for (Path file : test.files()) {
      Header header = Survey.of(file).orElse(null);
      if (header != null && header.service() == null) {
        Suite suite = Suite.of(file, header, layout, runner.subjects(), test.subject());
        suite.forEach(
            theCase -> {
              if (filter.test(theCase.name())) {
                assertions.add(Assertion.of(layout.onConsole(file), suite.spec(), theCase));
              }
            });
      }
    }
    var corpora = new Corpora(layout, runner.subjects(), test.subject());
    for (Path file : test.corpora()) {
      if (Corpora.matching(test.filter()).test(file)) {
        assertions.addAll(corpora.assertions(file));
      }
    }
    return assertions;
  }
}
