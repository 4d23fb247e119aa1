package dev.solvi.regions.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.casefile.Assertion;
import dev.solvi.engine.internal.casefile.CaseFileException;
import dev.solvi.engine.internal.casefile.Suite;
import dev.solvi.engine.internal.casefile.Survey;
import dev.solvi.engine.internal.mutate.MutationRun;
import dev.solvi.engine.internal.probe.Mutant;
import dev.solvi.engine.internal.protocol.Attendant;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.Search;
import dev.solvi.engine.internal.report.MutationResult;
import dev.solvi.engine.internal.subject.Subject;
import dev.solvi.engine.internal.subject.Subjects;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a project's case files, which must pass, against its mutants. */
final class Mutation {
  private final MutationResult result;
  private final List<Mutant> living;

  Mutation(Workbench bench) throws IOException, CaseFileException {
    try (URLClassLoader loader = bench.loader()) {
      var subjects = new Subjects(loader, bench.layout);
      var assertions = new ArrayList<Assertion>();
      for (Path file : bench.caseFiles()) {
        Suite suite = Suite.of(file, Survey.of(file).orElseThrow(), bench.layout, subjects, null);
        Subject subject = subjects.load(suite.spec());
        suite.forEach(
            each -> {
              Assertion assertion = Assertion.of(file.toString(), suite.spec(), each);
              assertThat(each.flaws()).isEmpty();
              assertThat(assertion.holds().test(subject, subject.ask(each.query())))
                  .as(each.name())
                  .isTrue();
              assertions.add(assertion);
            });
      }
      var test = new Request.Test(bench.caseFiles(), null, null, "", null, Search.NONE);
      var run =
          new MutationRun(
              bench.layout,
              loader,
              new Request.Mutate(test, 0, List.of(), List.of(), 0),
              assertions);
      result =
          run.run(number -> Attendant.NONE, Files.createTempDirectory(bench.folder, "scratch"));
      living = run.living();
    }
  }

  MutationResult result() {
    return result;
  }

  List<Mutant> living() {
    return living;
  }
}
