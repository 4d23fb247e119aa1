package dev.solvi.regions.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import dev.solvi.engine.internal.protocol.SolverRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A comparison holds for all values of the declared types, or within the user's limits. */
class ComparedBoundsTest {
  @TempDir Path temp;

  /** Compares code in which {@code «old¦new»} marks what is changed. */
  private JsonNode compare(String code, UnaryOperator<TestProject> settings) throws IOException {
    String edit = "«(.*?)¦(.*?)»";
    TestProject earlier = TestProject.desk(temp, code.replaceAll(edit, "$1"));
    TestProject current = settings.apply(TestProject.desk(temp, code.replaceAll(edit, "$2")));
    current.run(new SolverRequest.Compare(EarlierBuildFiles.of(List.of(earlier.classes))));
    return new ObjectMapper().readTree(current.layout.results().resolve("compare.json").toFile());
  }

  private void assertVerdict(String verdict, String code, UnaryOperator<TestProject> settings)
      throws IOException {
    JsonNode report = compare(code, settings);
    assertThat(report.get("verdict").asText()).as("%s: %s", code, report).isEqualTo(verdict);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          int decide(List<Integer> xs) { return xs.stream().limit(«5¦6»).mapToInt(x -> x).sum(); }
          int decide(List<Integer> xs) { int s = 0, n = 0; for (int x : xs) { n++; s += n % «4¦5» == 0 ? 0 : x; } return s; }
          int decide(List<Integer> xs) { return xs.size() / 4 * «10¦99»; }
          boolean decide(List<Boolean> xs) { return xs.stream().filter(x -> x).count() >= «5¦50»; }
          boolean decide(BigDecimal r) { return r.doubleValue() > «0.431¦0.439»; }
          BigDecimal decide(BigDecimal r) { return r.setScale(2, RoundingMode.«HALF_UP¦DOWN»); }
          BigDecimal decide(BigDecimal r) { return r«.setScale(3, RoundingMode.HALF_UP)¦».setScale(2, RoundingMode.HALF_UP); }
          boolean decide(BigDecimal a, BigDecimal b) { return «a.compareTo(b) == 0¦a.equals(b)»; }
          boolean decide(BigDecimal a) { return a.scale() «< 0¦< -1»; }
          boolean decide(BigDecimal a) { return a.stripTrailingZeros().scale() <= «2¦4»; }
          BigDecimal decide(BigDecimal a) { return a.divide(BigDecimal.TEN, «¦2, »RoundingMode.UP); }
          enum K { A, B } int decide(K k) { «return k == K.A ? 1 : 2;¦switch (k) { case A: return 1; default: return 2; }» }
          enum K { A, B«, C¦» } int decide(K k) { return k == K.A ? 1 : 2; }
          enum K { A, B«, C¦» } boolean decide(Set<K> all) { return all.contains(K.A); }
          boolean decide(LocalDate end) { return end.getYear() > 2020«¦ && end.isBefore(LocalDate.of(9999, 12, 31))»; }
          boolean decide(LocalDate a, LocalDate b) { return «a.plusDays(1).isAfter(b)¦!a.isBefore(b)»; }
          boolean decide(String s) { return s.length() <= «2000¦4000»; }
          boolean decide(String s) { return «Set.of("A").contains(s)¦"A".equals(s)»; }
          record A(int n) {} int decide(A a) { «¦if (a == null) return 0;» return a.n(); }
          record A(String s) {} A decide(String s) { return new A(«s¦s + ""»); }
          boolean decide(double x) { return «x > 5¦!(x <= 5)»; }
          boolean decide(float x) { return «x > 5¦x > 5 && x <= Float.MAX_VALUE»; }
          boolean decide(double x) { return «x < 0¦Double.compare(x, 0) < 0»; }
          double decide(double x) { return 1 / «Math.abs(x)¦(x < 0 ? -x : x)»; }
          static final TreeMap<Double, String> M = new TreeMap<>(Map.of(1.0, "a")); boolean decide(double x) { return «M.floorKey(x) != null¦x >= 1»; }
          static final Set<Double> S = new TreeSet<>(Set.of(0.0)); boolean decide(double x) { return «S.contains(x)¦x == 0»; }
          record A(int n) { public String toString() { return "" + 5 / (n * 3 - 9999); } } record B(List<A> all) {} int decide(int n) { «¦String.format("%s", new B(List.of(new A(n))));» return 1; }
          """)
  void aChangeBeyondTheUsualValuesIsFound(String code) throws IOException {
    assertVerdict("different", code, project -> project);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          BigDecimal decide(BigDecimal m) { return «m.add(m)¦m.multiply(new BigDecimal(2))».setScale(2, RoundingMode.HALF_UP); }
          BigDecimal decide(BigDecimal m) { return «m.movePointLeft(2)¦m.divide(new BigDecimal(100))»; }
          boolean decide(BigDecimal a, BigDecimal b) { return a != null && «a.equals(b)¦b != null && a.compareTo(b) == 0 && a.scale() == b.scale()»; }
          boolean decide(LocalDate d) { return «d.getYear() > 2020¦d.isAfter(LocalDate.of(2020, 12, 31))»; }
          LocalDate decide(LocalDate d, int n) { return «d.plusWeeks(n)¦d.plusDays(7L * n)»; }
          LocalDate decide(LocalDate d) { return d.«plusYears(2)¦plusMonths(24)»; }
          boolean decide(String s, Integer n) { return «s.isEmpty() || n > 5¦s.length() == 0 || n >= 6»; }
          boolean decide(String s) { return «s.startsWith("VIP")¦s.indexOf("VIP") == 0»; }
          double decide(double x) { return «x > 5 ? x * 2 : 0¦5 < x ? 2 * x : 0»; }
          Instant decide(Instant t) { return t.«plusSeconds(60)¦plus(Duration.ofMinutes(1))»; }
          boolean decide(Instant a, Instant b) { return «Objects.equals(a, b)¦a == null ? b == null : a.equals(b)»; }
          """)
  void aRefactoringIsProvedForAllValues(String code) throws IOException {
    assertVerdict("equivalent", code, project -> project);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Object decide(char c) { return «c¦(int) c»; }",
        "Duration decide(Duration d) { return List.of(d.minusHours(12), Duration.ZERO).get(«0¦1»); }",
        "LocalTime decide(LocalTime t) { return List.of(t, LocalTime.NOON).get(«0¦1»); }"
      })
  void valuesThatLookAlikeInOneRunAreToldApart(String code) throws IOException {
    assertVerdict("different", code, project -> project.withoutNull().withoutTrials());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          compares the identity # boolean decide(int n) { return «Duration.ofSeconds(n + 17L) == Duration.ZERO¦false»; }
          may pass as one object # static class A { public int n; } boolean decide(A a, A b) { return «a != null && a == b¦false»; }
          may be invalid # int decide(String s) { «¦String.format("got " + s);» return 1; }
          has no model # boolean decide(int n) { «return "a".regionMatches(0, null, 4711 - n, 0);¦throw new NullPointerException();» }
          is not tried as # boolean decide(List<Integer> xs) { return «xs instanceof RandomAccess¦false»; }
          """)
  void whatOneRunDoesNotShowForAllInputsIsAGap(String gap, String code) throws IOException {
    assertThat(compare(code, TestProject::withoutTrials).get("gaps").toString()).contains(gap);
  }

  @Test
  void referencesThatAreOnlyPassedOnMakeNoPaths() throws IOException {
    String all = "String a, String b, String c, String d, BigDecimal e, LocalDate f, Integer g";
    String code =
        "record R(%s) {} R decide(%1$s, int n) { return new R(a, b, c, «n > 5¦n >= 6» ? d : a + b, e, f, g); }";
    assertVerdict("equivalent", code.formatted(all), project -> project.atMost(3));
  }

  @Test
  void aCallMayFailUnlessTheUserRulesThatOut() throws IOException {
    String desk =
        "interface Bank { int getLimit(); void post(int n); } final Bank bank; final Bank other; Desk(Bank bank, Bank other) { this.bank = bank; this.other = other; }";
    String postsFirst =
        desk
            + "int decide(int n) { «int limit = other.getLimit(); bank.post(n);¦bank.post(n); int limit = other.getLimit();» return limit; }";
    assertThat(compare(postsFirst, project -> project).at("/changes/0/constraints").toString())
        .contains("other.getLimit throws RuntimeException");
    assertVerdict("equivalent", postsFirst, TestProject::withoutThrows);
  }

  @Test
  void aHandlerThatGoesByTheMessageIsAGap() throws IOException {
    assertVerdict(
        "unknown",
        "interface Bank { int getLimit(); } final Bank bank; Desk(Bank bank) { this.bank = bank; } boolean decide(int n) { try { return n > bank.getLimit(); } catch (IllegalStateException e) { return \"«down¦busy»\".equals(e.getMessage()); } }",
        project -> project);
  }

  @Test
  void aChangeIsNotRepeatedForNull() throws IOException {
    String code = "int decide(String s, int n) { return n > «5¦6» ? s.length() : -1; }";
    assertThat(compare(code, project -> project).get("changes")).hasSize(1);
  }

  @Test
  void aChangeForNullIsNotHiddenByAnother() throws IOException {
    String code =
        "int decide(String s, int n) { if (n > «5¦6») return 1; «¦s.length();» return 2; }";
    assertThat(compare(code, project -> project).at("/subjects/0/where").toString())
        .contains("n == 6", "s == null");
  }

  @Test
  void aLimitThatTheUserWroteIsAccepted() throws IOException {
    assertVerdict(
        "equivalent",
        "boolean decide(String s) { return s.length() <= «2000¦4000»; }",
        project -> project.range("s=..100"));
    assertVerdict(
        "equivalent",
        "enum K { A, B } boolean decide(K k) { return «k == K.A¦k.equals(K.A)»; }",
        TestProject::withoutNull);
    assertVerdict(
        "equivalent",
        "boolean decide(double x) { return «x > 5¦!(x <= 5)»; }",
        TestProject::withoutNaN);
    assertVerdict(
        "equivalent",
        "BigDecimal decide(BigDecimal r) { return r.setScale(2, RoundingMode.«UP¦DOWN»); }",
        project -> project.range("decimals=..2"));
  }

  @Test
  void unusualValuesThatTheSolverCannotSettleAreAGapThatNamesTheSetting() throws IOException {
    String code =
        "boolean decide(BigDecimal r) { return r.multiply(new BigDecimal(3)).compareTo(BigDecimal.TEN) «>¦>=» 0; }";
    assertThat(compare(code, project -> project).get("gaps").toString())
        .contains("other than 2 decimals in r", "solvi.ranges=r.decimals=2..2");
    assertVerdict("equivalent", code, project -> project.range("r.decimals=2..2"));
  }

  @Test
  void aLengthThatIsNotTriedIsAGapUnlessTheUserRulesItOut() throws IOException {
    String code =
        "int decide(int[] xs) { int n = 0; for (int x : xs) n = x > 0 ? n + 1 : n; return n > «700¦900» ? 1 : 0; }";
    JsonNode report = compare(code, TestProject::withoutTrials);
    assertThat(report.get("verdict").asText()).isEqualTo("unknown");
    assertThat(report.get("gaps").toString()).contains("solvi.maxItems=3");
    assertVerdict("equivalent", code, project -> project.maxItems(3));
  }
}
