package dev.solvi.regions.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.solvi.engine.internal.mutants.Mutant;
import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import dev.solvi.engine.internal.protocol.SolverRequest;
import dev.solvi.engine.internal.solver.SolverBackend;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The solver's goals see all of an outcome, and all of an input. */
class SolvedOutcomeTest {
  private static final String MONO = "reactor.core.publisher.Mono";
  private static final String DECLINED =
      "enum Reason { LOW, YOUNG } static class Declined extends RuntimeException { private final Reason reason; private final int by; Declined(Reason r, int by) { super(\"short by \" + by); reason = r; this.by = by; } Reason getReason() { return reason; } } ";
  private static final String CUSTOMERS =
      "public static class Customer { public int age; } public static class Vip extends Customer { public int tier = 3; } ";
  private static final String ORDER =
      "public static class Order { public int kg; public Integer fee; public boolean held; } ";

  @TempDir Path temp;

  /** Code, and an edit that changes only the named part. */
  static Stream<Arguments> edits() {
    return Stream.of(
        arguments(
            "the result's class",
            "interface V {} record Yes(int id) implements V {} record No(int id) implements V {} V decide(int id, int n) { return n >= 680 ? new Yes(id) : new No(id); }",
            ">= 680",
            "< 680"),
        arguments(
            "a class of the same simple name",
            "interface V {} static class A { record R(int n) implements V {} } static class B { record R(int n) implements V {} } List<V> decide(int n) { return List.of(new A.R(n)); }",
            "new A.R",
            "new B.R"),
        arguments(
            "a constant's enum",
            "interface V {} enum A implements V { OK } enum B implements V { OK } V decide(int n) { return A.OK; }",
            "A.OK",
            "B.OK"),
        arguments(
            "a field without a getter",
            "static class Offer { private final boolean ok; Offer(boolean ok) { this.ok = ok; } public String getCurrency() { return \"EUR\"; } } Offer decide(int n) { return new Offer(n >= 680); }",
            ">= 680",
            "< 680"),
        arguments(
            "an exception's constant",
            DECLINED
                + "int decide(int n) { if (n < 600) throw new Declined(Reason.LOW, 600 - n); return 1; }",
            "(Reason.LOW",
            "(Reason.YOUNG"),
        arguments(
            "a cause's number",
            DECLINED
                + "int decide(int n) { if (n < 600) throw new IllegalStateException(new Declined(Reason.LOW, 600 - n)); return 1; }",
            "600 - n",
            "601 - n"),
        arguments(
            "a void method's argument",
            ORDER + "void decide(Order order) { if (order.kg > 5) order.fee = order.kg * 2; }",
            "* 2",
            "* 9"),
        arguments(
            "a write that is new",
            ORDER + "int decide(Order order) { return order.kg; }",
            "return order",
            "order.held = !order.held; return order"),
        arguments(
            "a write before a throw",
            ORDER
                + "void decide(Order order, int n) { order.kg = 7; if (n > 0) throw new IllegalStateException(); order.kg = 1; }",
            "= 7",
            "= 8"),
        arguments(
            "an array's element",
            "void decide(int[] all) { if (all.length > 0) all[0] = 5; }",
            "= 5",
            "= 9"),
        arguments(
            "a list's elements",
            "void decide(List<Integer> all) { all.replaceAll(n -> n + 5); }",
            "+ 5",
            "+ 9"),
        arguments(
            "what a list gains and loses",
            "void decide(List<Integer> all) { all.removeIf(n -> n < 0); all.add(5); }",
            "add(5)",
            "add(6)"),
        arguments(
            "a graph with a back reference",
            "public static class Order { public int total; public List<Line> lines = new ArrayList<>(); } public static class Line { public Order order; } Order decide(int n) { Order o = new Order(); Line l = new Line(); l.order = o; o.lines.add(l); o.total = n * 3; return o; }",
            "l.order = o;",
            ""),
        arguments(
            "a supplied Mono",
            MONO
                + "<Integer> decide(int kg) { return "
                + MONO
                + ".fromSupplier(() -> kg > 3 ? kg * 2 : 1); }",
            "* 2",
            "* 9"),
        arguments(
            "a Mono's error",
            DECLINED
                + MONO
                + "<Integer> decide(int n) { return n > 0 ? "
                + MONO
                + ".just(1) : "
                + MONO
                + ".error(new Declined(Reason.LOW, 1)); }",
            "(Reason.LOW",
            "(Reason.YOUNG"),
        arguments(
            "a stage",
            "java.util.concurrent.CompletionStage<Integer> decide(int n) { return java.util.concurrent.CompletableFuture.completedFuture(n + 1); }",
            "+ 1",
            "+ 2"),
        arguments(
            "the fee of a subclass",
            CUSTOMERS + "int decide(Customer c) { return c instanceof Vip ? 10 : 10; }",
            "? 10",
            "? 9999"),
        arguments(
            "an implementation's method",
            "interface Pay { int fee(); } record Card(int limit) implements Pay { public int fee() { return 1; } } enum Cash implements Pay { COINS; public int fee() { return 2; } } int decide(Pay pay, int n) { return pay.fee(); }",
            "return 2",
            "return 3"));
  }

  private JsonNode compared(String before, String after) throws IOException {
    TestProject current = TestProject.desk(temp, after).withoutTrials();
    current.run(
        new SolverRequest.Compare(
            EarlierBuildFiles.of(List.of(TestProject.desk(temp, before).classes))));
    return new ObjectMapper().readTree(current.layout.results().resolve("compare.json").toFile());
  }

  private void assertVerdict(String before, String after, String verdict) throws IOException {
    JsonNode report = compared(before, after);
    assertThat(report.get("verdict").asText()).as(report.toString()).isEqualTo(verdict);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("edits")
  void theEditIsADifferenceAndTheGeneratedTestsFailAfterIt(
      String part, String code, String from, String to) throws Exception {
    TestProject project = TestProject.desk(temp, code).maxItems(3);
    Path tests = project.folder.resolve("src/test");
    assertThat(
            project
                .run(new SolverRequest.Regions(tests.resolve("resources"), false, false, false))
                .summary())
        .as(() -> project.decompose().gaps().toString())
        .contains(", complete;");
    project.run(new SolverRequest.Regions(tests.resolve("java"), true, false, false));
    assertThat(project.failingCases()).isEmpty();
    assertThat(GeneratedTestsTest.launch(project, "DeskDecideRegionsTest").getFailures()).isEmpty();

    Path source = project.folder.resolve("src/main/java/com/acme/Desk.java");
    project.compile(Files.writeString(source, Files.readString(source).replace(from, to)));

    assertThat(project.failingCases()).isNotEmpty();
    assertThat(GeneratedTestsTest.launch(project, "DeskDecideRegionsTest").getFailures())
        .isNotEmpty();
    JsonNode report = compared(code, code.replace(from, to));
    assertThat(report.get("verdict").asText()).as(report.toString()).isEqualTo("different");
    assertThat(report.at("/changes/0/old")).isNotEqualTo(report.at("/changes/0/new"));
  }

  @Test
  void aVoidMethodsRegionsSayWhatItSets() {
    TestProject project =
        TestProject.desk(
            temp,
            ORDER + "void decide(Order order) { if (order.kg > 5) order.fee = order.kg * 2; }");

    assertThat(TestProject.lines(project.decompose()))
        .containsExactlyInAnyOrder("kg > 5 -> sets fee = kg * 2", "kg <= 5 -> null");
  }

  @Test
  void aWriteIsComparedWithWhatThePlaceHad() throws IOException {
    String always = ORDER + "void decide(Order order) { order.held = false; }";

    assertVerdict(
        always, always.replace("order.held =", "if (order.held) order.held ="), "equivalent");
    assertVerdict(always, always.replace("order.held = false;", ""), "different");
  }

  @Test
  void aRefactoringOverSubclassesAndExceptionsIsProved() throws IOException {
    String code =
        CUSTOMERS
            + DECLINED
            + "int decide(Customer c) { if (c.age < 18) throw new Declined(Reason.YOUNG, 18 - c.age); return c instanceof Vip v ? v.tier : 10; }";

    assertVerdict(code, code.replace("< 18", "<= 17").replace("short by", "lacks"), "equivalent");
  }

  @Test
  void aPrivateFieldOfTheInputIsVaried() throws IOException {
    String code =
        "public static class C { private boolean flagged; public int age; void flag() { flagged = true; } } int decide(C c) { return c.flagged ? 1 : 0; }";

    assertVerdict(code, code.replace("? 1", "? 2"), "different");
  }

  static Stream<Arguments> unseenEdits() {
    return Stream.of(
        arguments(
            "record R(int n, IntSupplier rule) {} R decide(int n) { return new R(n, () -> 1); }",
            "-> 1",
            "-> 2",
            "cannot see into"),
        arguments(
            "static class R { private String token = \"one\"; public int n; } R decide(int n) { return new R(); }",
            "one",
            "two",
            "a secret, by its field's name"),
        arguments(
            MONO
                + "<Integer> decide(int n) { return "
                + MONO
                + ".just(n).map(k -> k == 4711 ? 1 : 0); }",
            "? 1",
            "? 2",
            "gives later"),
        arguments(
            CUSTOMERS + "int decide(Customer c) { return c instanceof Vip ? 1 : c.age; }",
            CUSTOMERS + "int decide(Customer c) { return c instanceof Vip ? 1 :",
            "public static class Customer { public int age; } int decide(Customer c) { return",
            "Vip, which only one of the builds has"),
        arguments(
            "interface Rule { int fee(); } record Flat() implements Rule { public int fee() { return 1; } } Rule other = () -> 2; int decide(Rule rule) { return rule.fee(); }",
            "rule.fee()",
            "1",
            "not tried as a lambda"));
  }

  @ParameterizedTest
  @MethodSource("unseenEdits")
  void whatCannotBeSeenOrTriedIsAGap(String code, String from, String to, String why)
      throws IOException {
    JsonNode report = compared(code, code.replace(from, to));

    assertThat(report.get("verdict").asText()).as(report.toString()).isEqualTo("unknown");
    assertThat(report.get("gaps").toString()).contains(why).doesNotContain("\"one");
  }

  @Test
  void aMutantThatChangesOnlyAnExceptionOrAnArgumentGetsACaseThatKillsIt() throws Exception {
    TestProject project =
        TestProject.desk(
            temp,
            ORDER
                + DECLINED
                + "void decide(Order order) { if (order.kg > 9) throw new Declined(Reason.LOW, order.kg - 9); order.fee = order.kg * 2; }");
    project.write(
        "src/test/resources/a.cases.json",
        "{\"method\": \"com.acme.Desk#decide\", \"cases\": [{\"state\": {\"kg\": 20, \"fee\": 0, \"held\": false}, \"throws\": \"Declined\"}]}");
    List<Mutant> living = new MutationCheck(project).living();

    try (URLClassLoader loader = project.loader()) {
      var work = new SolverRequest.Kill(project.folder.resolve("src/test/resources"));
      SolverBackend.find().kill(project.task("com.acme.Desk#decide", work, loader), living);
    }

    assertThat(living).hasSizeGreaterThan(3);
    assertThat(new MutationCheck(project).living()).extracting(Mutant::change).isEmpty();
  }
}
