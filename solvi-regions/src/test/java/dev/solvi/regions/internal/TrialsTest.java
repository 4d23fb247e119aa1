package dev.solvi.regions.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.protocol.GoalResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Differences that are found by running both builds, in code that the solver cannot follow. */
class TrialsTest {
  private static final String HASHED =
      "int decide(String id, int n) { return Math.floorMod((id + n).hashCode(), 100) < 30 ? n : 0; }";

  @TempDir Path temp;

  private ComparedProjects compare(
      String before, String from, String to, UnaryOperator<TestProject> settings)
      throws IOException {
    return ComparedProjects.of(
        TestProject.desk(temp, before),
        settings.apply(TestProject.desk(temp, before.replace(from, to))));
  }

  static Stream<Arguments> beyondTheSolver() {
    return Stream.of(
        Arguments.of(HASHED, "< 30", "< 32"),
        Arguments.of(
            "static int issued; int decide(int n) { issued += n == 4 ? 5 : n; return issued; }",
            "? 5",
            "? 4"),
        Arguments.of(
            "long decide(int n) { return n == 1 ? 1 : n * decide(n - 1); }", "n == 1", "n <= 1"),
        Arguments.of(
            "String decide(double x) { return String.format(\"%.2f\", x).length() > 7 ? \"wide\" : \"ok\"; }",
            "> 7", "> 8"),
        Arguments.of(
            "int decide(List<Integer> all) { return Arrays.stream(all.toArray()).limit(60).toArray().length; }",
            "60",
            "61"),
        Arguments.of(
            "int decide(int n) { return n <= 0 || n > 2000 ? 0 : n == 700 ? 0 : 1 + decide(n - 1) % 900; }",
            "% 900", "% 901"),
        Arguments.of(
            "int decide(Map<String, Integer> m) { return m.getOrDefault(\"vip\", 0) > 4711 ? 1 : 0; }",
            "4711",
            "4712"),
        Arguments.of(
            "int decide(String s) { if (s.equals(\"quit\")) System.exit(1); return 0; }",
            "System.exit(1)",
            "return 0"));
  }

  @ParameterizedTest(name = "{1} to {2}")
  @MethodSource("beyondTheSolver")
  void aDifferenceIsFoundWithoutAnyCaseAndAnnouncedOnce(String before, String from, String to)
      throws IOException {
    ComparedProjects compared = compare(before, from, to, project -> project);
    assertThat(compared.verdict()).isEqualTo("different");
    assertThat(compared.result().verdict()).isEqualTo(GoalResult.Verdict.FAILED);
    assertThat(compared.notices())
        .singleElement()
        .asString()
        .startsWith("com.acme.Desk#decide differs: ");
  }

  @Test
  void theSameSeedGivesTheSameReport() throws IOException {
    assertThat(compare(HASHED, "< 30", "< 31", project -> project).report())
        .isEqualTo(compare(HASHED, "< 30", "< 31", project -> project).report());
  }

  @Test
  void theExampleIsShrunkAndRenamedParametersGetTheSameValues() throws IOException {
    String before =
        "int decide(int n, int other) { return Integer.toString(n).length() > 4 && n > 0 ? 1 : 0; }";
    String after =
        "int decide(int m, int rest) { return Integer.toString(m).length() > 5 && m > 0 ? 1 : 0; }";
    assertThat(compare(before, before, after, project -> project).notices())
        .containsExactly("com.acme.Desk#decide differs: m=10000, rest=1 (old: 1; new: 0)");
  }

  @Test
  void aCaseIsRunOnBothBuilds() throws IOException {
    String before =
        "boolean decide(String key) { return new StringBuilder(key).reverse().toString().hashCode() == \"emases nepo\".hashCode(); }";
    ComparedProjects compared =
        compare(
            before,
            "nepo",
            "tuhs",
            project -> {
              project.withCases(
                  "com.acme.Desk#decide", "{\"key\": \"a\"}", "{\"key\": \"open sesame\"}");
              return project;
            });
    assertThat(compared.report().at("/changes/0").toString())
        .isEqualTo(
            "{\"subject\":\"com.acme.Desk#decide\",\"constraints\":[],\"model\":{\"key\":\"open sesame\"},\"old\":\"yes\",\"new\":\"no\",\"single\":true}");
  }

  @Test
  void theAnswersOfCollaboratorsAreVaried() throws IOException {
    String before =
        "public interface Bureau { int score(String id); } Bureau bureau; public static Desk make(Bureau bureau) { Desk desk = new Desk(); desk.bureau = bureau; return desk; } boolean decide(String id) { return Integer.toString(bureau.score(id)).hashCode() % 50 == 7; }";
    ComparedProjects compared =
        compare(
            before,
            "== 7",
            "== 8",
            project -> {
              project.write(
                  "src/test/resources/a.cases.json",
                  "{\"method\": \"com.acme.Desk#decide\", \"instance\": \"com.acme.Desk#make\", \"cases\": [{\"state\": {\"id\": \"a\"}, \"throws\": \"Any\"}]}");
              return project;
            });
    assertThat(compared.verdict()).isEqualTo("different");
    assertThat(compared.notices()).singleElement().asString().contains("bureau.score=");
  }

  @Test
  void aDifferenceOutsideTheUsersLimitsIsNone() throws IOException {
    String before =
        "int decide(int n, List<Integer> all) { return n > 100 || all.size() > 4 ? 1 : 0; }";
    assertThat(
            compare(before, "? 1", "? 2", project -> project.range("n=..100").maxItems(4))
                .verdict())
        .isEqualTo("equivalent");
    assertThat(
            compare(
                    before,
                    "? 1",
                    "? 2",
                    project -> project.assuming("n < 50").range("all.size=..4"))
                .verdict())
        .isEqualTo("equivalent");
  }

  @Test
  void anAnswerThatDependsOnChanceIsNoDifferenceOfTheRuns() throws IOException {
    String before = "long decide(int n) { return n > 5 ? new Random().nextInt(2) : 0; }";
    assertThat(compare(before, "n > 5", "n >= 6", project -> project).report().findValues("single"))
        .isEmpty();
  }
}
