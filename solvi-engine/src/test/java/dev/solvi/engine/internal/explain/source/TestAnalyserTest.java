package dev.solvi.engine.internal.explain.source;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.solvi.engine.internal.bytecode.CompiledClasses;
import dev.solvi.engine.internal.coverage.CoverageClassLoader;
import dev.solvi.engine.internal.variant.ProbedCopy;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("current-jackson")
class TestAnalyserTest {
  private static final String TESTS =
      """
      package shop;
      import static org.junit.jupiter.api.Assertions.*;
      import java.util.List;
      import org.junit.jupiter.api.*;
      public class RulesTest {
        int base;
        @BeforeEach void setUp() { base = 0; }
        @Test void jupiter() { assertEquals(6, Rules.fee(3), "message"); }
        @Test void junit4() { org.junit.Assert.assertEquals("message", 6.0, Rules.fee(3), 0.1); }
        @Test void fluent() { org.assertj.core.api.Assertions.assertThat(Rules.fee(3)).as("message").isEqualTo(6); }
        @Test void condition() { assertTrue(Math.abs(Rules.fee(3) - 6) < 1); }
        @Test void byHand() { if (Rules.fee(3) != 6) { fail("message"); } }
        @Test void variables() { int count = 3; int expected = 6; assertEquals(expected, Rules.fee(count)); }
        @Test void helper() { check(3, 6); }
        @Test void fixture() { assertEquals(0, Rules.fee(base)); }
        @Test void list() { assertEquals(3, Rules.sum(List.of(1, 2))); }
        @Test void twice() { assertEquals(6, Rules.fee(1)); assertEquals(8, Rules.fee(4)); }
        @Test void bothSides() { int count = 3; assertEquals(count * 2, Rules.fee(count)); }
        @Test void swapped() { assertEquals(Rules.fee(3), 6); }
        @Test void twoResults() { assertTrue(Rules.fee(3) == Rules.fee(4)); }
        @Test public void failing() { assertEquals(8, Rules.fee(3)); }
        void check(int count, int expected) { assertEquals(expected, Rules.fee(count)); }
      }
      """;

  private static CompiledClasses project;
  private static Javac javac;
  private static TestAnalyser analyser;

  @BeforeAll
  static void analyse(@TempDir Path folder) throws Exception {
    project =
        CompiledClasses.of(
            folder,
            """
        static int fee(int items) { return 2 * items; }
        static int sum(List<Integer> prices) { return prices.stream().mapToInt(n -> n).sum(); }
        """);
    javac = new Javac(Stream.concat(Stream.of(folder), ProbedCopy.classPath().stream()).toList());
    analyser = analyserOf(TESTS);
  }

  @AfterAll
  static void close() throws IOException {
    javac.close();
  }

  private static TestAnalyser analyserOf(String source) throws TestSourceException {
    return new TestAnalyser(
        javac,
        List.of(new TestSourceFile(Path.of("RulesTest.java"), source)),
        CompiledClasses.RULES::equals);
  }

  private static AnalysedTest read(String method) throws TestSourceException {
    return analyser.read(new TestAnalyser.Method("shop.RulesTest", method), List.of());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
      jupiter;   items=3
      junit4;    items=3
      fluent;    items=3
      condition; items=3
      byHand;    items=3
      variables; count=3
      helper;    count=3
      fixture;   base=0
      list;      prices=List.of(1, 2)
      twice;     items=1 items#2=4
      """)
  void inputsAreToldFromOraclesAndMessages(String method, String inputs)
      throws TestSourceException {
    AnalysedTest test = read(method);

    assertThat(
            test.inputs().stream()
                .map(input -> input.name() + "=" + input.span().text())
                .collect(joining(" ")))
        .isEqualTo(inputs);
    assertThat(test.notes()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "bothSides, count at RulesTest.java:18 flows into an oracle too",
    "swapped, are its arguments swapped?",
    "twoResults, either may be the oracle"
  })
  void aValueThatMayBeAnOracleIsNotVariedAndANoteSaysWhy(String method, String note)
      throws TestSourceException {
    assertThat(read(method).inputs()).isEmpty();
    assertThat(read(method).notes()).anyMatch(each -> each.contains(note));
  }

  @Test
  void testsAreSimilarByTheirClassesAndCalls() throws TestSourceException {
    assertThat(read("helper").isCallSimilarTo(read("jupiter"))).isTrue();
    assertThat(read("list").isCallSimilarTo(read("jupiter"))).isFalse();
    assertThat(read("list").isScopeSimilarTo(read("jupiter"))).isTrue();
  }

  @Test
  void aRewrittenTestLooksUpItsInputAndReportsItsAssertion() throws Exception {
    AnalysedTest test = read("failing");
    var events = new ArrayList<String>();
    RewrittenTestHooks.set(
        new RewrittenTestHooks.Handler() {
          @Override
          public Object valueOf(int id, Object written) {
            events.add(id + " is " + written);
            return 4;
          }

          @Override
          public void reached(int check) {
            events.add("reached " + check);
          }
        });
    try (URLClassLoader parent = project.loader()) {
      Class<?> rewritten =
          new CoverageClassLoader(
                  parent, List.of(project.folder()), List.of(), name -> false, name -> false)
              .freshCopy(analyser.rewritten(List.of(test)))
              .loadClass("shop.RulesTest");
      rewritten.getMethod("failing").invoke(rewritten.getConstructor().newInstance());
    } finally {
      RewrittenTestHooks.set(null);
    }

    assertThat(events)
        .containsExactly(
            "reached " + test.checks().get(0).id(), test.inputs().get(0).id() + " is 3");
  }

  @Test
  void aSourceThatDoesNotCompileIsRefusedWithItsLine() {
    assertThatThrownBy(() -> analyserOf("class RulesTest {\n Missing field; }"))
        .isInstanceOf(TestSourceException.class)
        .hasMessageContaining("RulesTest.java:2: cannot find symbol");
  }
}
