package dev.solvi.regions.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.SolverRequest;
import dev.solvi.internal.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Stubs, defaults and runs that do not end: a comparison takes none of them on trust. */
class WholeBuildsTest {
  private static final String STUBBED =
      "{\"%s\": \"%s\", \"instance\": \"com.acme.Desk#make\", \"cases\": [{\"state\": {\"n\": 1}, \"throws\": \"Any\"}]}";

  @TempDir Path temp;
  private JsonNode report = Json.object();

  private void assertVerdict(String expected, String code, String from, String to)
      throws IOException {
    assertThat(code).contains(from);
    TestProject earlier = TestProject.desk(temp, code);
    TestProject current = TestProject.desk(temp, code.replace(from, to));
    if (code.contains(" make()")) {
      current.write(
          "src/test/resources/own.cases.json",
          code.contains("@Rule")
              ? STUBBED.formatted("task", "com.acme.Desk")
              : STUBBED.formatted("method", "com.acme.Desk#decide"));
    }
    assertVerdict(expected, earlier, current);
  }

  private void assertVerdict(String expected, TestProject earlier, TestProject current)
      throws IOException {
    GoalResult result =
        current.run(new SolverRequest.Compare(EarlierBuildFiles.of(List.of(earlier.classes))));
    report = new ObjectMapper().readTree(current.layout.results().resolve("compare.json").toFile());
    assertThat(report.get("verdict").asText()).as("%s", report).isEqualTo(expected);
    assertThat(result.verdict() == GoalResult.Verdict.PASSED)
        .isEqualTo(expected.equals("equivalent"));
  }

  /** Returns a receiver whose field {@code it} a factory sets. */
  private static String holding(String type, String value, String decision) {
    return "interface Bureau { int score(int n); } %s it; static Desk make() { Desk d = new Desk(); d.it = %s; return d; } boolean decide(int n) { %s }"
        .formatted(type, value, decision);
  }

  static Stream<Arguments> stubs() {
    return Stream.of(
        arguments(
            "Predicate<Integer>",
            "x -> false",
            "return n > 0 && !it.test(n);",
            " && !it.test(n)",
            ""),
        arguments(
            "IntConsumer", "x -> {}", "it.accept(n); return true;", "accept(n)", "accept(n * 100)"),
        arguments(
            "Function<Integer, BigDecimal>",
            "x -> BigDecimal.TEN",
            "return it.apply(n).signum() > 0;",
            "> 0",
            ">= 0"),
        arguments(
            "List<Bureau>",
            "List.of(x -> 750, x -> 760)",
            "return it.stream().allMatch(b -> b.score(n) >= 640);",
            "640",
            "720"),
        arguments(
            "Map<String, Optional<Bureau[]>>",
            "Map.of(\"a\", Optional.of(new Bureau[] {x -> 750}))",
            "return it.get(\"a\").get()[0].score(n) >= 640;",
            "640",
            "720"),
        arguments(
            "record Pair(Bureau b) {} Pair",
            "new Pair(x -> 750)",
            "return it.b().score(n) >= 640;",
            "640",
            "720"),
        arguments("static Bureau", "x -> 750", "return it.score(n) >= 640;", "640", "720"),
        arguments(
            "static class Link { Link next; Bureau b; } static Link last; Link",
            "new Link(); Link l = d.it; for (int i = 0; i < 10_001; i++) l = l.next = new Link(); l.b = x -> 750; last = l",
            "return last.b.score(n) >= 640;",
            "640",
            "720"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("stubs")
  void aStubsAnswersAreFreeAndItsCallsAreCompared(
      String type, String value, String decision, String from, String to) throws IOException {
    assertVerdict("different", holding(type, value, decision), from, to);
  }

  @Test
  void aRefactoringAroundAStubIsProved() throws IOException {
    String code = holding("Predicate<Integer>", "x -> x > 9", "return n > 0 && !it.test(n);");
    assertVerdict(
        "equivalent",
        code,
        code,
        code.replace("n > 0 && !it.test(n)", "!(n < 1 || it.test(n))")
            .replaceAll("\\bit\\b", "banned"));
  }

  @Test
  void aStubThatOnlyTheEarlierBuildCallsIsSeen() throws IOException {
    String code = holding("IntConsumer", "x -> {}", "it.accept(n); return true;");
    assertVerdict(
        "different",
        code,
        code,
        "static Desk make() { return new Desk(); } boolean decide(int n) { return true; }");
  }

  @Test
  void aStubThatCannotBeReplacedIsNoProof() throws IOException {
    assertVerdict(
        "unknown",
        holding(
            "static Bureau logged(Bureau b) { return x -> b.score(x); } Bureau",
            "logged(x -> 750)",
            "return it.score(n) >= 640;"),
        "640",
        "720");
    assertThat(report.get("gaps").toString()).contains("which solvi cannot replace");
    String catalog =
        "IntSupplier most; static Desk make() { Desk d = new Desk(); d.most = () -> 5; return d; } @Rule boolean ok(int n) { return n < most.getAsInt(); }";
    assertVerdict("unknown", catalog, "most.getAsInt()", "Math.min(9, most.getAsInt())");
    assertThat(report.get("gaps").toString()).contains("intSupplier.getAsInt answers is no input");
  }

  @Test
  void aChangedDefaultOfTheInputIsFound() throws IOException {
    String code =
        "public static class Terms { public int months = 12; public int rate; } public static class Loan { public int amount; public Terms terms; } int decide(Loan loan) { return loan.terms.months > 18 ? loan.amount : -1; }";
    assertVerdict("different", code, "= 12", "= 24");
    assertThat(report.at("/changes/0/constraints").toString()).contains("months is left out");
    assertVerdict("unknown", code, "= 12", "= 13");
    assertThat(report.get("gaps").toString()).contains("Terms.months", "was 12 and is 13");
  }

  @Test
  void aChangedDefaultOfTheReceiverOrAStaticIsFound() throws IOException {
    String code =
        "int most = 5; static int least = 1; boolean promo; int off = 15; int decide(int n) { return promo ? off : n > most || n < least ? 1 : 0; }";
    assertVerdict("different", code, "most = 5", "most = 6");
    assertVerdict("different", code, "least = 1", "least = 2");
    assertVerdict("unknown", code, "off = 15", "off = 50");
  }

  @Test
  void aClassThatIsLoadedByItsNameIsAPartOfTheBuild() throws IOException {
    String code =
        "int decide(int n) throws Exception { return ((IntUnaryOperator) Class.forName(\"com.acme.F\".concat(\"ee\")).getDeclaredConstructor().newInstance()).applyAsInt(n); } }"
            + " class Fee implements IntUnaryOperator { public int applyAsInt(int n) { return n + 1; }";
    assertVerdict("different", code, "n + 1", "n + 2");
  }

  @Test
  void aChangedResourceThatTheEarlierBuildDidNotGetIsAGap() throws IOException {
    String code =
        "final int most; Desk() throws Exception { most = new Scanner(Desk.class.getClassLoader().getParent().getResourceAsStream(\"most.txt\")).nextInt(); } boolean decide(int n) { return n > most; }";
    TestProject earlier = TestProject.desk(temp, code);
    TestProject current = TestProject.desk(temp, code);
    earlier.write("target/classes/most.txt", "5");
    current.write("target/classes/most.txt", "7");

    assertVerdict("unknown", earlier, current);
    assertThat(report.at("/gaps/0/where").asText()).isEqualTo("most.txt");
  }

  @Test
  void aBuildThatOverflowsTheStackDiffersFromOneThatAnswers() throws IOException {
    String code = "int decide(int n) { return n == 7 ? decide(8) : 0; }";
    assertVerdict("different", code, "decide(8)", "decide(7)");
    assertThat(report.at("/changes/0/new/error").asText()).contains("overflows the stack");
  }

  @Test
  void aBuildThatNeverEndsDiffersFromOneThatAnswers() throws IOException {
    String code = "int decide(int n) { while (n == 7) { /* step */ } return n; }";
    assertVerdict("different", code, "/* step */", "n++;");
    assertThat(report.at("/changes/0/old/error").asText()).contains("did not finish");
  }
}
