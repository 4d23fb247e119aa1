package dev.solvi.regions.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.mutants.Mutant;
import dev.solvi.engine.internal.protocol.SolverRequest;
import dev.solvi.engine.internal.solver.SolvedMutants;
import dev.solvi.engine.internal.solver.SolverBackend;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each living mutant gets a case that kills it, a proof, or "unknown". */
class SolvedMutantsTest {
  private static final String SUBJECT = "com.acme.Desk#decide";

  @TempDir Path temp;

  private TestProject desk(String members) {
    TestProject project = TestProject.desk(temp, members);
    project.write(
        "src/test/resources/a.cases.json",
        "{\"method\": \""
            + SUBJECT
            + "\", \"cases\": [{\"state\": {\"n\": 1}, \"expected\": {\"decide\": 1}}]}");
    return project;
  }

  private static SolvedMutants solve(TestProject project, List<Mutant> living) throws IOException {
    try (URLClassLoader loader = project.loader()) {
      return SolverBackend.find()
          .kill(
              project.task(
                  SUBJECT,
                  new SolverRequest.Kill(project.folder.resolve("src/test/resources")),
                  loader),
              living);
    }
  }

  @Test
  void aMutantInALoopIsEquivalentOnlyIfItIsSoForAnyNumberOfRounds() throws Exception {
    TestProject project =
        desk(
            """
            int decide(int n) { int most = 0; for (int i = 0; i < n; i++) {
              if (i % 1000 > most) most = i % 1000; }
              return most > 500 ? 2 : 1; }""");
    List<Mutant> boundaries =
        new MutationCheck(project)
            .living().stream().filter(each -> each.kind() == Mutant.Kind.BOUNDARY).toList();
    SolvedMutants solutions = solve(project, boundaries);

    assertThat(boundaries).hasSize(3);
    assertThat(boundaries)
        .filteredOn(
            each -> solutions.byMutant().get(each.id()).kind() == SolvedMutants.Kind.EQUIVALENT)
        .extracting(Mutant::line)
        .containsExactly(2);
  }

  @Test
  void aMutantThatOnlyAStubHidesIsNotEquivalent() throws Exception {
    TestProject project =
        TestProject.desk(
            temp,
            "IntConsumer bank; static Desk make() { Desk d = new Desk(); d.bank = n -> {}; return d; }\n int decide(int n) { bank.accept(n * 2); return 1; }");
    project.write(
        "src/test/resources/a.cases.json",
        """
        {"method": "com.acme.Desk#decide", "instance": "com.acme.Desk#make",
         "cases": [{"state": {"n": 1}, "expected": {"decide": 1}}]}""");
    List<Mutant> living =
        new MutationCheck(project).living().stream().filter(each -> each.line() == 2).toList();

    assertThat(solve(project, living).byMutant().values())
        .isNotEmpty()
        .allMatch(solution -> solution.toString().contains("a stub hides the change"));
  }

  @Test
  void onlyThoseProvedEquivalentOutliveTheNewCases() throws Exception {
    TestProject project =
        desk(
            "static final int[] CAP = {90}; int decide(int n) { if (n > CAP[0]) return CAP[0]; return n % 7 == 3 ? 2 * n : n; }");
    List<Mutant> living = new MutationCheck(project).living();
    SolvedMutants solutions = solve(project, living);
    List<Mutant> equivalent =
        living.stream()
            .filter(
                mutant ->
                    solutions.byMutant().get(mutant.id()).kind() == SolvedMutants.Kind.EQUIVALENT)
            .toList();
    assertThat(equivalent).extracting(Mutant::kind).containsExactly(Mutant.Kind.BOUNDARY);
    assertThat(living).hasSizeGreaterThan(5);
    assertThat(new MutationCheck(project).living()).isEqualTo(equivalent);
  }

  @Test
  void newCasesGiveTheReadsAndExpectTheWritesThatKill() throws Exception {
    TestProject project =
        desk(
            """
            interface Bureau { int score(int n); void report(int n); }
            final Bureau bureau; Desk(Bureau bureau) { this.bureau = bureau; }
            int decide(int n) {
              if (n > 50 && bureau.score(n) < 680) bureau.report(n * 2);
              return n;
            }""");
    List<Mutant> living = new MutationCheck(project).living();

    SolvedMutants solutions = solve(project, living);

    assertThat(living).hasSizeGreaterThan(3);
    assertThat(solutions.files().get(0)).content().contains("bureau.score", "(writes)");
    assertThat(project.failingCases()).isEmpty();
    assertThat(new MutationCheck(project).living()).isEmpty();
  }

  @Test
  void behindAGapNothingIsCalledEquivalent() throws Exception {
    TestProject project = desk("int decide(int n) { return Integer.bitCount(n) > 40 ? 0 : n; }");
    SolvedMutants solutions = solve(project, new MutationCheck(project).living());
    assertThat(solutions.byMutant().values())
        .noneMatch(each -> each.kind() == SolvedMutants.Kind.EQUIVALENT)
        .anyMatch(
            each -> each.toString().equals("unknown: Desk.java:1: Integer.bitCount has no model"));
  }

  @Test
  void behindAStubNothingIsCalledEquivalent() throws Exception {
    TestProject project =
        desk(
            "IntPredicate vip = Objects::isNull; int decide(int n) {\n if (vip.test(n))\n return n / 2;\n return n; }");
    SolvedMutants solutions = solve(project, new MutationCheck(project).living());
    assertThat(solutions.byMutant().values())
        .isNotEmpty()
        .allMatch(each -> each.kind() == SolvedMutants.Kind.UNKNOWN);
  }

  @Test
  void aFileOfEarlierSolutionsThatIsInUseIsKept() throws Exception {
    TestProject project = desk("int decide(int n) { return n > 50 ? 0 : n; }");
    List<Mutant> living = new MutationCheck(project).living();
    Path first = solve(project, living.subList(0, 1)).files().get(0);
    assertThat(solve(project, living.subList(1, 2)).files())
        .containsExactly(first.resolveSibling("Desk.decide.mutants2.cases.json"));
  }

  @Test
  void anInputThatKillsSeveralIsWrittenOnce() throws Exception {
    TestProject project = desk("int decide(int n) { return n == 50 ? 7 * 3 + n * 2 : n; }");
    Path file = solve(project, new MutationCheck(project).living()).files().get(0);
    assertThat(Files.readString(file)).containsOnlyOnce("{\"n\": 50}");
  }

  @Test
  void aMutantThatOnlyLongerListsShowIsNotCalledEquivalent() throws Exception {
    TestProject project =
        TestProject.desk(
            temp,
            "int decide(int n, List<Integer> all) { return all == null ? n : n + all.size() / 700; }");
    project.write(
        "src/test/resources/a.cases.json",
        "{\"method\": \""
            + SUBJECT
            + "\", \"cases\": [{\"state\": {\"n\": 1, \"all\": []}, \"expected\": {\"decide\": 1}}]}");
    assertThat(solve(project, new MutationCheck(project).living()).byMutant().values())
        .noneMatch(each -> each.kind() == SolvedMutants.Kind.EQUIVALENT)
        .anyMatch(each -> each.toString().contains("solvi.maxItems=3"));
  }
}
