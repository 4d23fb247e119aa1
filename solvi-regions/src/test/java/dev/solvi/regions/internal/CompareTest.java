package dev.solvi.regions.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.SolverRequest;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Two builds, compared without data. */
class CompareTest {

  private static final String PAY =
      "String decide(boolean card, double amount) { int limit = card ? 10000 : 50000; return amount > limit ? \"review\" : \"approve\"; }";

  @TempDir Path temp;
  private JsonNode report = MissingNode.getInstance();

  private GoalResult compare(TestProject earlier, TestProject current) throws IOException {
    GoalResult outcome =
        current.run(new SolverRequest.Compare(EarlierBuildFiles.of(List.of(earlier.classes))));
    report = new ObjectMapper().readTree(current.layout.results().resolve("compare.json").toFile());
    return outcome;
  }

  private String verdict(String before, String after) throws IOException {
    return verdict(before, TestProject.desk(temp, after));
  }

  private String verdictWithoutNull(String before, String after) throws IOException {
    return verdict(before, TestProject.desk(temp, after).withoutNull());
  }

  private String verdict(String before, TestProject current) throws IOException {
    GoalResult outcome = compare(TestProject.desk(temp, before), current);
    String verdict = report.get("verdict").asText();
    assertThat(outcome.verdict())
        .isEqualTo(
            verdict.matches("same-code|equivalent")
                ? GoalResult.Verdict.PASSED
                : GoalResult.Verdict.FAILED);
    return verdict;
  }

  @Test
  void anOrderThatMattersOnlyIfTwoArgumentsAreOneObjectIsNotProvedHarmless() throws IOException {
    String transfer =
        "static class Account { public int balance; } void decide(Account from, Account to, int sum) { int known = to.balance; %s }";
    String before = transfer.formatted("from.balance -= sum; to.balance += sum;");

    assertThat(
            verdict(
                before,
                transfer.formatted(
                    "from.balance = from.balance - sum; to.balance = sum + to.balance;")))
        .isEqualTo("equivalent");
    assertThat(
            verdict(before, transfer.formatted("from.balance -= sum; to.balance = known + sum;")))
        .isEqualTo("unknown");
    assertThat(report.toString()).contains("for objects that may be one", "reads to");
  }

  @Test
  void commentsLayoutAndLocalNamesAreTheSameCode() throws IOException {
    assertThat(
            verdict(
                PAY,
                "\n// The limits.\n"
                    + PAY.replace("limit", "most").replace("amount", "sum").replace("; ", ";\n")))
        .isEqualTo("same-code");
  }

  @Test
  void aFreshIdOrStampIsNoDifferenceAndHidesNone() throws IOException {
    String before =
        "String decide(int amount) { return (amount > 100 ? \"big \" : \"small \") + java.util.UUID.randomUUID() + java.time.Instant.now(); }";

    assertThat(verdict(before, before.replace("> 100", ">= 101"))).isNotEqualTo("different");
    assertThat(verdict(before, before.replace("> 100", "> 101"))).isEqualTo("different");
  }

  @Test
  void aPathThatUsesASocketIsAGapAndReachesNoServer() throws IOException {
    try (var server = ServerSocketChannel.open()) {
      server
          .bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
          .configureBlocking(false);
      String before =
          "String decide(int amount) { if (amount > 100) try { new java.net.Socket(\"localhost\", %d).close(); } catch (Exception e) {} return \"ok\"; }"
              .formatted(server.socket().getLocalPort());

      assertThat(verdict(before, before.replace("> 100", ">= 101")))
          .isNotIn("equivalent", "different");
      assertThat(report.toString()).contains("uses a socket", "solvi.allowLive");
      assertThat(server.accept()).isNull();
    }
  }

  @Test
  void aMovedBoundaryChangesJustTheInputsOnIt() throws IOException {
    String before =
        "String decide(boolean card, double amount) { return card && amount > 10000 ? \"review\" : \"approve\"; }";
    assertThat(verdict(before, before.replace("> 10000", ">= 10000"))).isEqualTo("different");
    assertThat(report.get("changes").toString())
        .isEqualTo(
            "[{\"subject\":\"com.acme.Desk#decide\",\"constraints\":[\"card\",\"amount == 10000.0\"],\"model\":{\"card\":true,\"amount\":10000.0},\"old\":\"approve\",\"new\":\"review\"}]");
  }

  @Test
  void bothGoalsReadTheCasesOfASheet() throws IOException {
    TestProject current = TestProject.desk(temp, PAY.replace("amount > limit", "limit < amount"));
    current.write("src/test/resources/pay.cases.csv", "card,amount,expected\nyes,5,approve\n");

    assertThat(compare(TestProject.desk(temp, PAY), current).verdict())
        .isEqualTo(GoalResult.Verdict.PASSED);
    assertThat(current.run(new SolverRequest.Regions(temp, false, false, false)).summary())
        .contains("1 covered by cases");
  }

  @Test
  void aHardCheckThatGovernsNothingIsRefusedInTheCurrentBuildAlone() throws IOException {
    String rule = "@Rule boolean pay(int amount) { return amount < 100; }";
    String idle = rule + " @Check(hard = true) boolean screened(int amount) { return false; }";

    assertThat(verdict(idle, rule)).isEqualTo("equivalent");
    assertThatThrownBy(() -> verdict(rule, idle))
        .hasMessageContaining("the hard check screened governs no question");
  }

  @Test
  void anExtractedHelperIsEquivalent() throws IOException {
    assertThat(
            verdict(
                PAY,
                "static boolean within(double sum, boolean card) { return !(sum > (card ? 10000 : 50000)); } String decide(boolean byCard, double sum) { return within(sum, byCard) ? \"approve\" : \"review\"; }"))
        .isEqualTo("equivalent");
  }

  @Test
  void formulasAreCompared() throws IOException {
    String before =
        "record R(long n, BigDecimal m) {} R decide(long n, BigDecimal m) { return new R(2 * n, m.add(m).setScale(1, RoundingMode.HALF_UP)); }";
    assertThat(
            verdict(
                before,
                before
                    .replace("2 * n", "n + n")
                    .replace("m.add(m)", "m.multiply(new BigDecimal(2))")))
        .isEqualTo("equivalent");
    assertThat(verdict(before, before.replace("HALF_UP", "DOWN"))).isEqualTo("different");
  }

  @Test
  void aChangeInATableOrASubclassIsNotTheSameCode() throws IOException {
    String before =
        "interface L { int get(); } static class A implements L { public int get() { return 1; } } static final L IT = load(); static L load() { try { return (L) Class.forName(\"com.acme.Desk$A\").getDeclaredConstructor().newInstance(); } catch (Exception e) { return null; } } boolean decide(int n) { return n > IT.get(); }";
    assertThat(verdict(before, before.replace("return 1", "return 2"))).isEqualTo("different");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Desk.class.getResourceAsStream(\"/META-INF/limit\")",
        "Thread.currentThread().getContextClassLoader().getResourceAsStream(\"META-INF/limit\")",
        "Desk.class.getClassLoader().getResources(\"META-INF/limit\").nextElement().openStream()"
      })
  void eachBuildReadsItsOwnResources(String stream) throws IOException {
    String code =
        "final int limit; public Desk() throws Exception { limit = new Scanner("
            + stream
            + ").nextInt(); } boolean decide(int n) { return n > limit; }";
    TestProject earlier = TestProject.desk(temp, code);
    TestProject current = TestProject.desk(temp, code);
    earlier.write("target/classes/META-INF/limit", "5");
    current.write("target/classes/META-INF/limit", "7");
    compare(earlier, current);
    assertThat(report.at("/changes/0/constraints").toString()).isEqualTo("[\"5 < n <= 7\"]");
  }

  @Test
  void theEarlierBuildLacksANewResource() throws IOException {
    String code =
        "static final int LIMIT = Desk.class.getResource(\"/strict\") == null ? 7 : 5; boolean decide(int n) { return n > LIMIT; }";
    TestProject current = TestProject.desk(temp, code);
    current.write("target/classes/strict", "");
    compare(TestProject.desk(temp, code), current);
    assertThat(report.at("/changes/0/constraints").toString()).isEqualTo("[\"5 < n <= 7\"]");
  }

  @Test
  void anExceptionOfAnotherClassByTheSameNameIsAChange() throws IOException {
    String before =
        "interface A { class No extends RuntimeException {} } interface B { class No extends RuntimeException {} } int decide(int n) { if (n < 0) throw new A.No(); return n; }";
    assertThat(verdict(before, before.replace("new A.No", "new B.No"))).isEqualTo("different");
  }

  @Test
  void aNewRefusalIsAChange() throws IOException {
    String before = "record M(int n) { M { } } int decide(M m, int k) { return m.n(); }";
    assertThat(
            verdict(
                before,
                before.replace("M { }", "M { if (n < 0) throw new IllegalArgumentException(); }")))
        .isEqualTo("different");
  }

  @Test
  void bothBuildsGetTheSameInputWhenItsTypesChange() throws IOException {
    assertThat(
            verdict(
                "boolean decide(int n) { return n > 5; }",
                "boolean decide(long n) { return n > 5; }"))
        .isEqualTo("unknown");
    assertThat(
            verdict(
                "enum E { A } int decide(E e) { return 1; }",
                "enum E { A, B } int decide(E e) { return e == E.A ? 1 : 2; }"))
        .isEqualTo("different");
    assertThat(
            verdict(
                "int decide(Integer n) { return n - n; }",
                "@interface Nullable {} int decide(@Nullable Integer n) { return 0; }"))
        .isEqualTo("different");
  }

  static Stream<Arguments> slyChanges() {
    return Stream.of(
        arguments(
            "static class RiskLogger { int record(int n) { return n > 50 ? 1 : 0; } } int decide(int n) { return new RiskLogger().record(n); }",
            "50",
            "90"),
        arguments(
            "int decide(String code) { if (code == null) return 0; return code.length(); }",
            "if (code == null) return 0;",
            ""),
        arguments(
            "int decide(String code) { /* guard */ return code.length(); }",
            "/* guard */",
            "if (code == null) return 0;"),
        arguments(
            "boolean decide(BigDecimal rate) { return rate.compareTo(new BigDecimal(\"0.035\")) > 0; }",
            "0.035",
            "0.039"),
        arguments(
            "int decide(int a, int b) { return a - b; }",
            "int a, int b) { return a - b",
            "int b, int a) { return b - a"),
        arguments(
            "static final Map<BigDecimal, Integer> M = Collections.unmodifiableMap(new TreeMap<>(Map.of(BigDecimal.TEN, 1))); int decide(BigDecimal c) { return M.getOrDefault(c, 0); }",
            "TEN, 1",
            "TEN, 2"),
        arguments(
            "int decide(String s) { return \"A\".equals(s) ? 1 : 0; }",
            "\"A\".equals(s)",
            "s.equals(\"A\")"),
        arguments(
            "int decide(Boolean b) { return Boolean.TRUE.equals(b) ? 1 : 0; }",
            "Boolean.TRUE.equals(b)",
            "b"),
        arguments(
            "int decide(String s, String t) { return Objects.equals(s, t) ? 1 : 0; }",
            "Objects.equals(s, t)",
            "s.equals(t)"));
  }

  @ParameterizedTest(name = "{1} to {2}")
  @MethodSource("slyChanges")
  void aChangeOffTheBeatenTrackIsFound(String before, String from, String to) throws IOException {
    assertThat(verdict(before, before.replace(from, to))).isEqualTo("different");
  }

  @Test
  void aChangeInWhatIsLeftInTheInputIsNotEquivalent() throws IOException {
    String before =
        "public static class Order { public int n, fee; } void decide(Order order) { order.fee = order.n > 100 ? 0 : 5; }";

    assertThat(verdict(before, before.replace("> 100 ? 0 : 5", "<= 100 ? 5 : 0")))
        .isEqualTo("equivalent");
    assertThat(verdict(before, before.replace(": 5", ": 9"))).isEqualTo("different");
    assertThat(report.at("/changes/0/old/(arguments)/fee").asInt()).isEqualTo(5);
    assertThat(report.at("/changes/0/new/(arguments)/fee").asInt()).isEqualTo(9);
  }

  static Stream<Arguments> changesThatNeverRun() {
    return Stream.of(
        arguments(
            "Predicate<String> vip = id -> false; int decide(String id) { return vip.test(id) ? 15 : 0; }",
            "15",
            "50"),
        arguments(
            "Predicate<String> vip = id -> false; int decide(String id) { if (vip.test(id)) throw new Error(); return 0; }",
            "if (vip.test(id)) throw new Error();",
            ""),
        arguments(
            "Predicate<String> vip = id -> false; static final BigDecimal OFF = new BigDecimal(\"0.15\"); BigDecimal off() { return OFF; } BigDecimal decide(String id) { return vip.test(id) ? off() : null; }",
            "0.15",
            "0.50"),
        arguments(
            "boolean promo; int decide(int a, int b) { return promo ? a - b : a; }",
            "a - b",
            "b - a"),
        arguments(
            "enum M { A, B } M mode = M.A; int decide(int n) { return switch (mode) { case A -> n; case B -> n / 2; }; }",
            "/ 2",
            "/ 3"),
        arguments(
            "Function<String, Optional<Integer>> find = id -> Optional.empty(); int decide(String id) { return find.apply(id).map(n -> n * 2).orElse(0); }",
            "* 2",
            "* 3"),
        arguments(
            "IntSupplier rate = () -> 1; int decide(int n) { try { return n * rate.getAsInt(); } catch (IllegalStateException down) { return 7; } }",
            "7",
            "9"));
  }

  @ParameterizedTest(name = "{1} to {2}")
  @MethodSource("changesThatNeverRun")
  void aChangeThatNoInputComesToIsUnknown(String before, String from, String to)
      throws IOException {
    assertThat(verdict(before, before.replace(from, to))).isEqualTo("unknown");
    assertThat(report.at("/gaps/0/where").asText()).isEqualTo("Desk.java:1");
    assertThat(report.at("/gaps/0/why").asText()).contains("no input came to it");
  }

  @Test
  void aStubThatGoesByTheInputShowsTheChange() throws IOException {
    String before =
        "Predicate<String> vip = id -> id.equals(\"vip\"); int decide(String id) { return vip.test(id) ? 15 : 0; }";
    assertThat(verdict(before, before.replace("15", "50"))).isEqualTo("different");
  }

  @Test
  void anotherDecisionMayRunWhatOneMisses() throws IOException {
    String before =
        "boolean promo; int price(int n, boolean off) { return off ? n - n - n : n; } int decide(int n) { return price(n, promo); } int decide(long id) { return price((int) id, !promo); }";
    assertThat(verdict(before, before.replace("n - n - n", "-n"))).isEqualTo("equivalent");
  }

  @Test
  void theEndOfASealedTypesCasesMayGo() throws IOException {
    String before =
        "int fee = 5; sealed interface P {} record A() implements P {} record B() implements P {} int decide(P p) { if (p instanceof A) return fee; if (p instanceof B) return 2; throw new Error(); }";
    assertThat(
            verdictWithoutNull(
                before,
                before.replace("if (p instanceof B) return 2; throw new Error();", "return 2;")))
        .isEqualTo("equivalent");
  }

  @Test
  void codeThatNeverRunsMayMove() throws IOException {
    String stub = "enum K { A, B } Predicate<String> vip = id -> false; ";
    assertThat(
            verdictWithoutNull(
                stub
                    + "int decide(String id, K k, int n) { if (vip.test(id)) return n / 2; return k == K.A ? n : 0; }",
                stub
                    + "int decide(String id, K k, int n) { return price(n, k, id); }\n int price(int n, K k, String id) { if (vip.test(id)) {\n return n / 2; } return switch (k) { case A -> n; case B -> 0; }; }"))
        .isEqualTo("equivalent");
  }

  static Stream<Arguments> changesToContainers() {
    return Stream.of(
        arguments(
            "static class O { int n; private final transient List<String> flags = new ArrayList<>(); } void decide(O o) { if (o.n > 5) o.flags.add(\"big\"); }",
            "big",
            "large"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("changesToContainers")
  void aChangeInWhatIsLeftInAListIsNotEquivalent(String before, String from, String to)
      throws IOException {
    assertThat(verdict(before, before.replace(from, to))).isEqualTo("unknown");
    assertThat(report.at("/gaps/0/why").asText()).contains("may leave");
    assertThat(verdict(before, before + "void unused() {}")).isEqualTo("equivalent");
  }

  @Test
  void aLostOverloadIsNotTakenForTheOneThatStays() throws IOException {
    String stays = "int decide(int n) { return 1; }";

    assertThat(
            verdict(
                "int decide(String s) { return 2; } int decide(boolean b) { return 3; }" + stays,
                stays))
        .isEqualTo("equivalent");
  }

  @Test
  void aCatalogsWiringCounts() throws IOException {
    String before =
        "@Check(hard = true, then = @Then(question = \"limit\", answer = \"0\")) boolean adult(int age) { return age >= 18; } @Rule int limit(int a, int b) { return a - b; }";
    assertThat(verdict(before, before)).isEqualTo("same-code");
    assertThat(verdict(before, before.replace("\"0\"", "\"1\""))).isEqualTo("different");
    assertThat(
            verdict(
                before, before.replace("int a, int b", "int b, int a").replace("a - b", "b - a")))
        .isEqualTo("different");
  }

  @Test
  void whatCannotBeProvedIsUnknownAndFails() throws IOException {
    String before = "int decide(int n) { return Integer.bitCount(n); }";
    assertThat(verdict(before, "int decide(int n) { return Long.bitCount(n & 0xffffffffL); }"))
        .isEqualTo("unknown");
    assertThat(verdict("int other() { return 0; }", before)).isEqualTo("unknown");
    assertThat(report.at("/gaps/0/why").asText())
        .startsWith("the earlier build cannot decide this");
  }

  @Test
  void aBuildWithoutTheClassIsNeverTheSameCode() throws IOException {
    TestProject other = new TestProject(temp);
    assertThat(
            compare(other.compile(other.write("A.java", "class A {}")), TestProject.desk(temp, PAY))
                .verdict())
        .isEqualTo(GoalResult.Verdict.FAILED);
    assertThat(report.at("/gaps/0/why").asText())
        .contains("solvi.against has no class com.acme.Desk");
  }
}
