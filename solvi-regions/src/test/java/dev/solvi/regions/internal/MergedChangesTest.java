package dev.solvi.regions.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The regions in which two builds differ, said in few conditions. */
class MergedChangesTest {
  private static final Path LOAN_DESK = Path.of("../examples/loan-desk/src");

  @TempDir Path temp;

  private TestProject loanDesk(String name, String threshold) throws IOException {
    var project = new TestProject(temp);
    String file = "main/java/com/acme/loans/" + name + ".java";
    String code = Files.readString(LOAN_DESK.resolve(file)).replace(">= 680", ">= " + threshold);
    String cases =
        "test/resources/com/acme/loans/"
            + (name.equals("Pricing") ? "Pricing.offer" : name)
            + ".cases.json";
    project.write("src/" + cases, Files.readString(LOAN_DESK.resolve(cases)));
    return project.compile(project.write("src/" + file, code));
  }

  @ParameterizedTest
  @CsvSource({"Pricing, Pricing#offer", "Underwriting, Underwriting"})
  void theEditOfTheLoanDeskIsOneRange(String name, String subject) throws IOException {
    var compared =
        ComparedProjects.of(
            loanDesk(name, "680"), loanDesk(name, "700"), "com.acme.loans." + subject);
    assertThat(compared.report().at("/subjects/0/where").toString())
        .isEqualTo("[\"680 <= creditScore < 700\"]");
    assertThat(compared.report().at("/subjects/0/exact").asBoolean()).isFalse();
    assertThat(compared.console()).contains("only where 680 <= creditScore < 700");
    assertThat(compared.notices()).hasSize(1);
  }

  static Stream<Arguments> edits() {
    return Stream.of(
        Arguments.of(
            "long decide(List<Integer> xs) { return xs.stream().limit(2).count(); }",
            "limit(2)",
            "limit(3)",
            "different exactly where xs.size() > 2"),
        Arguments.of(
            "int decide(int n, boolean a, boolean b) { int fee = a ? 1 : 2; fee += b ? 10 : 20; return n > 50 ? fee : 0; }",
            "> 50",
            "> 60",
            "different exactly where 50 < n <= 60"),
        Arguments.of(
            "int decide(int n) { if (n < 10) return 1; if (n < 20) return 2; return n < 30 ? 3 : 4; }",
            "return 2; return n < 30 ? 3",
            "return 7; return n < 30 ? 8",
            "different exactly where 10 <= n < 30"),
        Arguments.of(
            "int decide(int n) { if (n < 10) return 1; if (n < 20) return 2; return n < 30 ? 3 : 4; }",
            "return 1; if (n < 20) return 2; return n < 30 ? 3",
            "return 0; if (n < 20) return 2; return n < 30 ? 8",
            "different exactly where n < 10, or 20 <= n < 30"),
        Arguments.of(
            "enum K { A, B, C, D, E } int decide(K k) { return switch (k) { case A -> 1; case B -> 2; default -> 3; }; }",
            "A -> 1; case B -> 2",
            "A -> 5; case B -> 6",
            "different exactly where k == A || k == B"),
        Arguments.of(
            "int decide(int n, boolean a, boolean b, boolean c) { return a && b && c && n > 50 ? 1 : 0; }",
            "> 50",
            "> 60",
            "different only where 50 < n <= 60"),
        Arguments.of(
            "int decide(int n) { return n > 5 ? 1 : 2; }",
            "1 : 2",
            "3 : 4",
            "different for every input"),
        Arguments.of(
            "int decide(int n) { return n > 50 ? 1 : Integer.toHexString(n).hashCode() % 2 == 7 ? 2 : n > 40 ? 3 : 4; }",
            "? 1 :", "? 9 :", "different, so far only where n > 50"));
  }

  @ParameterizedTest(name = "{3}")
  @MethodSource("edits")
  void aConditionSaysWhetherItIsExact(String before, String from, String to, String headline)
      throws IOException {
    var compared =
        ComparedProjects.of(
            TestProject.desk(temp, before), TestProject.desk(temp, before.replace(from, to)));
    assertThat(compared.console().lines()).contains("com.acme.Desk#decide: " + headline);
    assertThat(compared.report().at("/subjects/0/exact").asBoolean())
        .isEqualTo(!headline.contains("only"));
  }
}
