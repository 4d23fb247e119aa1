package dev.solvi.regions.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.solvi.engine.internal.mutate.MutationResult;
import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.SolverRequest;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** The tests that the goal regions writes. */
class GeneratedTestsTest {
  private static final String SUBJECT = "com.acme.Desk#decide";
  private static final String FARE =
      "int decide(int age) { if (age < 0) throw new IllegalArgumentException(); return age < 12 ? 0 : 10; }";

  @TempDir Path temp;

  private static SolverRequest.Regions into(TestProject project, String folder, boolean junit) {
    return new SolverRequest.Regions(project.folder.resolve(folder), junit, false, false);
  }

  static Stream<String> decisions() {
    return Stream.of(
        "enum M { CARD, BANK } String decide(M m, double amount, double risk) { if (risk > 0.8) return \"b\"; if (m == M.BANK) return amount >= 50000 ? \"r\" : \"a\"; return amount > 10000 || (amount > 500 && risk > 0.4) ? \"r\" : \"a\"; }",
        "record Fee(BigDecimal decide, List<String> why) {} Fee decide(BigDecimal a, Optional<String> code) { BigDecimal f = a.multiply(new BigDecimal(\"0.035\")).setScale(2, RoundingMode.HALF_UP); return f.compareTo(BigDecimal.TEN) > 0 ? new Fee(BigDecimal.TEN, List.of(\"\\\"cap\\\" \\u00e9\\n\")) : code.isEmpty() ? null : new Fee(f, List.of()); }",
        "public static class B { private long n; public long getN() { return n; } public void setN(long n) { this.n = n; } } B decide(B b, List<Short> all, Clock clock) { if (all.size() > 1 && LocalDate.now(clock).getYear() >= 2030) throw new IllegalStateException(); b.setN(b.getN() < 5 ? 1 : 2); return b; }",
        "sealed interface P {} record Card(char kind) implements P {} record Cash() implements P {} static double decide(P p, float f) { return p instanceof Card c && c.kind() < 'm' ? f / 3 : f > 2 ? 1 : 0; }",
        "public static class R { private final int n; private final String s; private R(B b) { n = b.count; s = b.s; } public int getN() { return n; } public String getS() { return s; } public static B builder() { return new B(); } public static class B { private int count; private String s; public B n(int n) { count = n; return this; } public B s(String s) { this.s = s; return this; } public R build() { if (count < 0) throw new IllegalStateException(); return new R(this); } } } int decide(R r) { return r.getN() > 5 ? 1 : r.getS().isEmpty() ? 2 : 3; }",
        "record Arguments(int n) {} long[] decide(Arguments a, int b) { return a.n() > b ? new long[] {b} : new long[0]; }",
        "void decide(String s, int[] all) { if (s.length() > 3 && all.length > 0) throw new IllegalArgumentException(); }",
        "enum V { OK, NO } @Fact(external = true) int score() { return 0; } @Check(hard = true, then = @Then(question = \"verdict\", answer = \"no\")) boolean adult(LocalDate born, Clock clock) { return born.plusYears(18).compareTo(LocalDate.now(clock)) <= 0; } @Rule V verdict(int score, BigDecimal debt) { return score >= 600 && debt.signum() <= 0 ? V.OK : V.NO; } @Rule boolean rich(Optional<Long> cash) { return cash.orElse(0L) > 9; }");
  }

  @ParameterizedTest
  @MethodSource("decisions")
  void theCasesPassAndKillEveryBoundaryMutant(String members) throws Exception {
    TestProject project = TestProject.desk(temp, members).maxItems(3);
    assertThat(project.run(into(project, "src/test/resources", false)).summary())
        .contains("complete");
    MutationResult result = new MutationCheck(project).result();
    assertThat(result.mutants())
        .filteredOn(mutant -> mutant.kind().equals("boundary"))
        .isNotEmpty()
        .allMatch(mutant -> mutant.status().isDead());
  }

  @ParameterizedTest
  @MethodSource("decisions")
  void theJUnitClassCompilesAndPasses(String members) throws Exception {
    TestProject project = TestProject.desk(temp, members);
    GoalResult outcome = project.run(into(project, "src/test/java", true));
    assertThat(outcome.verdict()).as(outcome.summary()).isEqualTo(GoalResult.Verdict.PASSED);
    TestExecutionSummary summary =
        launch(project, members.contains("@Rule") ? "DeskRegionsTest" : "DeskDecideRegionsTest");
    assertThat(summary.getFailures())
        .extracting(TestExecutionSummary.Failure::getException)
        .isEmpty();
    assertThat(summary.getTestsSucceededCount()).isGreaterThan(2);
  }

  @Test
  void aMethodNamedLikeAnAssertionIsNotImportedAsOne() throws Exception {
    TestProject project =
        TestProject.desk(
            temp, "void assertAdult(int age) { if (age < 18) throw new IllegalStateException(); }");
    project.run("com.acme.Desk#assertAdult", into(project, "src/test/java", true));

    TestExecutionSummary summary = launch(project, "DeskAssertAdultRegionsTest");

    assertThat(summary.getTestsSucceededCount()).isEqualTo(2);
    assertThat(summary.getFailures()).isEmpty();
  }

  @Test
  void theJUnitClassGoesRedWhenTheCodeChanges() throws Exception {
    TestProject project = TestProject.desk(temp, FARE);
    project.run(into(project, "src/test/java", true));
    Path source = project.folder.resolve("src/main/java/com/acme/Desk.java");
    project.compile(Files.writeString(source, Files.readString(source).replace("< 12", "<= 12")));
    assertThat(launch(project, "DeskDecideRegionsTest").getTestsFailedCount()).isEqualTo(1);
  }

  static TestExecutionSummary launch(TestProject project, String name) throws Exception {
    project.compile(project.folder.resolve("src/test/java/com/acme/" + name + ".java"));
    var listener = new SummaryGeneratingListener();
    try (URLClassLoader loader = project.loader()) {
      LauncherFactory.create()
          .execute(
              LauncherDiscoveryRequestBuilder.request()
                  .selectors(DiscoverySelectors.selectClass(loader.loadClass("com.acme." + name)))
                  .build(),
              listener);
    }
    return listener.getSummary();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "record Rate(double value) {} Rate decide(int n) { return new Rate(n > 3 ? -0.0 : n < 0 ? 1 : 2); }",
        "int[][] decide(int n) { return new int[][] {{n > 3 ? 1 : n < 0 ? 2 : 3}}; }",
        "int decide(List<String[]> rows) { return rows.size() == 1 ? 1 : rows.isEmpty() ? 2 : 3; }"
      })
  void anAwkwardValueIsWrittenAsItIs(String members) throws Exception {
    theJUnitClassCompilesAndPasses(members);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "record Plan(int[] parts) {} Plan decide(int n) { return new Plan(new int[] {n > 3 ? 1 : 2}); }",
        "public static class Plan { public int[] parts = {1}; } Plan decide(int n) { return n > 3 ? new Plan() : null; }",
        "List<String[]> decide(int n) { return n > 3 ? Collections.singletonList(new String[0]) : null; }"
      })
  void anArrayInAResultIsComparedByItsElements(String members) throws Exception {
    TestProject project = TestProject.desk(temp, members);
    project.run(into(project, "src/test/java", true));

    TestExecutionSummary summary = launch(project, "DeskDecideRegionsTest");

    assertThat(summary.getFailures()).isEmpty();
    assertThat(summary.getTestsSucceededCount()).isEqualTo(2);
  }

  @Test
  void aResultThatEqualsNoCopyOfItselfGetsNoJUnitClass() {
    TestProject project =
        TestProject.desk(
            temp, "Deque<Integer> decide(int n) { return n > 3 ? new ArrayDeque<>() : null; }");
    assertThat(project.run(into(project, "out", true)).summary())
        .contains("equals no copy of itself", "case file");
  }

  @Test
  void noCaseDependsOnTheOrderOfASet() throws Exception {
    TestProject project =
        TestProject.desk(
            temp,
            "enum F { A, B } String decide(Set<F> all) { for (F f : all) return f.name(); return \"\"; }");
    assertThat(project.run(into(project, "src/test/resources", false)).summary())
        .startsWith("4 regions")
        .contains("partial");
    assertThat(new ObjectMapper().readTree(project.caseFiles().get(0).toFile()).findValues("all"))
        .extracting(Object::toString)
        .containsExactlyInAnyOrder("[]", "[\"A\"]", "[\"B\"]");
  }

  @Test
  void aBooleanIsTrueOrFalseOnTheConsoleAndYesOrNoInACaseFile() throws Exception {
    TestProject project = TestProject.desk(temp, "boolean decide(int n) { return n > 3; }");
    TestProject earlier = TestProject.desk(temp, "boolean decide(int n) { return n > 4; }");
    assertThat(
            project
                .run(new SolverRequest.Compare(EarlierBuildFiles.of(List.of(earlier.classes))))
                .lines())
        .anyMatch(line -> line.text().matches(" +n == 4 +false +true +n=4"));
    TestProject formula = TestProject.desk(temp, "boolean decide(boolean b) { return b; }");
    assertThat(formula.run(into(formula, "src/test/resources", false)).lines())
        .anyMatch(line -> line.text().endsWith("b=false gives false"));
    assertThat(formula.caseFiles().get(0)).content().contains("\"decide\": \"no\"");
  }

  @Test
  void aPrivateMethodCannotHaveAJUnitClass() {
    TestProject project = TestProject.desk(temp, "private " + FARE);
    GoalResult outcome = project.run(into(project, "out", true));
    assertThat(outcome.verdict()).isEqualTo(GoalResult.Verdict.BROKEN);
    assertThat(outcome.summary())
        .contains("Desk.decide cannot be reached from a test", "case file");
  }

  @Test
  void aFinalListIsVariedButOnlyInACaseFile() {
    TestProject project =
        TestProject.desk(
            temp,
            "public static class Cart { public final List<Integer> items = new ArrayList<>(); } boolean decide(Cart cart) { return cart.items.isEmpty(); }");
    assertThat(project.run(into(project, "out", false)).summary())
        .startsWith("2 regions in 1 decision, complete");
    assertThat(project.run(into(project, "out", true)).summary())
        .contains("the final fields of Cart", "case file");
  }

  @Test
  void theConsoleLeavesOutOfALongExampleWhatTheRegionIgnores() {
    TestProject project =
        TestProject.desk(
            temp,
            "int decide(String note, List<Integer> all) { return all.stream().anyMatch(n -> n > 5) ? 1 : 0; }");
    project.withCases(SUBJECT, "{\"note\": \"" + "idle ".repeat(20) + "\", \"all\": []}");
    String console = project.run(into(project, "out", false)).toString();
    assertThat(console).contains("all=[6], ...").doesNotContain("idle");
    assertThat(console.indexOf("all=[], ...")).isBetween(0, console.indexOf("all=[6], ..."));
  }

  @Test
  void anEditedFileIsNeverOverwritten() throws Exception {
    TestProject project = TestProject.desk(temp, FARE);
    Path file =
        project.folder.resolve("src/test/resources/com/acme/Desk.decide.regions.cases.json");
    project.run(into(project, "src/test/resources", false));
    String first = Files.readString(file);
    Files.writeString(file, first.replace("\n", "\r\n"));
    project.run(into(project, "src/test/resources", false));
    assertThat(project.caseFiles()).containsExactly(file);
    assertThat(file).hasContent(first);

    String edited = first.replace("age < 0", "not born yet");
    Files.writeString(file, edited);
    project.run(into(project, "src/test/resources", false));
    assertThat(file).hasContent(edited);
    assertThat(file.resolveSibling("Desk.decide.regions2.cases.json")).exists();
  }

  @Test
  void coveredRegionsAreMarkedAndCanBeLeftOut() throws Exception {
    TestProject project = TestProject.desk(temp, FARE);
    project.withCases(SUBJECT, "{\"age\": 40}", "{\"age\": -1}");
    GoalResult outcome =
        project.run(new SolverRequest.Regions(project.folder.resolve("out"), false, false, true));
    assertThat(outcome.summary())
        .isEqualTo("3 regions in 1 decision, complete; 2 covered by cases");
    JsonNode regions =
        new ObjectMapper()
            .readTree(project.layout.results().resolve("regions.json").toFile())
            .at("/systems/0/regions");
    assertThat(regions.get(0).toString())
        .isEqualTo(
            "{\"label_path\":\"1\",\"constraints\":[\"age < 0\"],\"invariant\":\"throws IllegalArgumentException\",\"model\":{\"age\":-1},\"model_eval\":{\"throws\":\"IllegalArgumentException\"},\"covered_by\":[\"case 2\"]}");
    JsonNode cases =
        new ObjectMapper()
            .readTree(
                project.folder.resolve("out/com/acme/Desk.decide.regions.cases.json").toFile());
    assertThat(cases.findValues("age"))
        .extracting(JsonNode::asInt)
        .containsExactlyInAnyOrder(0, 11, 12);
  }

  @Test
  void groupingByOutcomeShowsARowForEachResult() {
    TestProject project =
        TestProject.desk(
            temp,
            "boolean decide(List<Integer> all) { return all.stream().anyMatch(n -> n > 9); }");
    GoalResult outcome =
        project.run(new SolverRequest.Regions(project.folder.resolve("out"), false, true, false));
    assertThat(outcome.lines())
        .extracting(GoalResult.Line::text)
        .filteredOn(line -> line.matches(" +\\d +- +(true|false) .*"))
        .hasSize(2);
  }

  @Test
  void anEmptyDomainFails() {
    TestProject project = TestProject.desk(temp, FARE).assuming("age > 5 && age < 3");
    assertThat(project.run(into(project, "out", false)).verdict())
        .isEqualTo(GoalResult.Verdict.FAILED);
    assertThat(
            TestProject.desk(temp, FARE)
                .assuming("aeg > 5")
                .run(into(project, "out", false))
                .summary())
        .contains("about no decision's inputs");
  }
}
