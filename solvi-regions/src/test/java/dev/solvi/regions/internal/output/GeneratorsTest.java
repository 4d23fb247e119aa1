package dev.solvi.regions.internal.output;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.solvi.engine.internal.protocol.Commands;
import dev.solvi.regions.internal.TestProject;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.explore.ConcreteRun;
import dev.solvi.regions.internal.term.Assignment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The text of generated case files and JUnit classes. */
class GeneratorsTest {
  @TempDir static Path temp;
  private static SymbolicDecision fare;

  @BeforeAll
  static void compile() {
    String code =
        "int decide(int age) { if (age < 0) throw new IllegalStateException(); return age * 2; }";
    fare = TestProject.desk(temp, code).decisions("com.acme.Desk#decide").get(0);
  }

  private static GeneratedTest test(String name, int age) {
    Assignment input = Assignment.seeds().with(fare.domain().variables().iterator().next(), age);
    return new GeneratedTest(fare, name, ConcreteRun.of(fare, input));
  }

  @Test
  void aCaseFileExpectsAnswersAndExceptionsUnderDistinctNames() throws IOException {
    String text = CaseFileGenerator.text(List.of(test("edge", 0), test("edge", -1)), "a test");

    assertThat(new ObjectMapper().readTree(text).get("cases"))
        .hasToString(
            "[{\"name\":\"edge\",\"state\":{\"age\":0},\"expected\":{\"decide\":0}},{\"name\":\"edge (2)\",\"state\":{\"age\":-1},\"throws\":\"IllegalStateException\"}]");
  }

  @Test
  void aJUnitClassHasAMethodForEachKindOfAssertion() {
    String source =
        JUnitGenerator.source(
            Path.of("FareTest.java"),
            List.of(test("adult", 30), test("unborn", -1)),
            Commands.NEUTRAL);

    assertThat(source)
        .containsSubsequence(
            "package com.acme;",
            "Assertions.assertEquals;",
            "Assertions.assertThrows;",
            "Written by solvi:regions from",
            "class FareTest {",
            "void returns(String theRegion, int age, Object expected)",
            "assertEquals(expected, new Desk().decide(age));",
            "arguments(\"adult\", 30, 60)",
            "void refuses(",
            "arguments(\"unborn\", -1, IllegalStateException.class)");
  }

  @Test
  void manyRowsAreSplitAmongSeveralSources() {
    List<GeneratedTest> tests =
        IntStream.range(0, 101).mapToObj(age -> test("age " + age, age)).toList();

    assertThat(JUnitGenerator.source(Path.of("FareTest.java"), tests, Commands.NEUTRAL))
        .containsSubsequence(
            "@MethodSource({\"returnsPart1\", \"returnsPart2\"})",
            "returnsPart1()",
            "\"age 99\"",
            "returnsPart2()",
            "\"age 100\"");
  }
}
