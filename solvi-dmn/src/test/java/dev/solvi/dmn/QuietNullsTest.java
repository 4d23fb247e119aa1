package dev.solvi.dmn;

import static dev.solvi.dmn.DmnProject.decision;
import static dev.solvi.dmn.DmnProject.input;
import static dev.solvi.dmn.DmnProject.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.dmn.DmnProject.Engine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class QuietNullsTest {
  private static final List<String> ONE = List.of("v");
  private static final String STATE = "{'x': 5, 'word': 'a', 'rates': %s}";

  @TempDir Path folder;

  /**
   * Holds that each wrong logic is an error, and that each other gives its answer. Those have the
   * rates 1 and 2 unless they name the empty list.
   */
  private void check(Engine engine, List<String> wrong, Map<String, String> meant, String... more)
      throws IOException {
    var elements = new ArrayList<>(List.of(more));
    elements.addAll(List.of(input("x", "number"), input("word", "Any"), input("rates", "Any")));
    var cases = new ArrayList<String>();
    var all = new ArrayList<>(wrong);
    all.addAll(meant.keySet());
    for (String logic : all) {
      String name = "d" + cases.size();
      elements.add(decision(name, logic, "x", "word", "rates"));
      cases.add(
          "{'name': '%s', 'state': %s, 'ask': ['%1$s'], %s}"
              .formatted(
                  name,
                  STATE.formatted(logic.contains("/* empty */") ? "[]" : "[1, 2]"),
                  meant.containsKey(logic)
                      ? "'expected': {'%s': %s}".formatted(name, meant.get(logic))
                      : "'throws': 'DmnEvaluationException'"));
    }
    assertThat(new DmnProject(folder, engine).test(elements, String.join(",", cases)))
        .startsWith("PASSED")
        .contains(all.size() + " passed");
  }

  @ParameterizedTest
  @EnumSource(names = {"KIE", "CAMUNDA"})
  void aBadIndexOrOperandIsAnErrorAndASearchMayFindNothing(Engine engine) throws IOException {
    var wrong =
        new ArrayList<>(
            List.of(
                "rates[x]",
                "[1, 2][x]",
                "max(1, x) * word",
                "{a: x * word}",
                table("hitPolicy='COLLECT'", "x", ONE, "-|1", "-|x * word"),
                table("hitPolicy='COLLECT' aggregation='SUM'", "x", ONE, "-|1", "-|x * word")));
    if (engine == Engine.CAMUNDA) {
      wrong.add(table("hitPolicy='FIRST'", "x * word", ONE, "> 1|1", "-|2"));
    }
    check(
        engine,
        wrong,
        Map.of(
            "rates[item > x][1]",
            "null",
            "/* empty */ rates[1]",
            "null",
            table("hitPolicy='COLLECT'", "x", ONE, "-|1", "-|null"),
            "[1, null]"));
  }

  @Test
  void soItIsInContextsAndKnowledgeModels() throws IOException {
    String lookUp = table("", "n", ONE, "> 9|1");
    check(
        Engine.KIE,
        List.of(
            context(entry("a", literal("1")), entry("b", literal("x * word"))),
            context(entry("a", literal("x * word")), entry("", literal("a + 1"))),
            knowing("Twice") + literal("Twice(word)"),
            knowing("Twice") + invocation("Twice", "word")),
        Map.of(
            context(entry("a", table("", "x", ONE, "> 9|1")), entry("b", literal("a + 1"))),
            "{'a': null, 'b': null}",
            context(entry("a", literal("rates[item > x]")), entry("b", literal("a[1]"))),
            "{'a': [], 'b': null}",
            knowing("Rate") + literal("Rate(x)"),
            "null",
            knowing("Rate") + invocation("Rate", "x"),
            "null"),
        function("Twice", literal("n * 2")),
        function("Rate", lookUp));
  }

  private static String literal(String text) {
    return "<literalExpression><text>" + text + "</text></literalExpression>";
  }

  private static String context(String... entries) {
    return "<context>" + String.join("", entries) + "</context>";
  }

  private static String entry(String name, String logic) {
    return "<contextEntry>%s%s</contextEntry>"
        .formatted(name.isEmpty() ? "" : "<variable name='" + name + "'/>", logic);
  }

  private static String knowing(String name) {
    return "<knowledgeRequirement><requiredKnowledge href='#" + name + "'/></knowledgeRequirement>";
  }

  private static String invocation(String name, String argument) {
    return "<invocation>%s<binding><parameter name='n'/>%s</binding></invocation>"
        .formatted(literal(name), literal(argument));
  }

  private static String function(String name, String logic) {
    return """
        <businessKnowledgeModel id='%s' name='%1$s'><variable name='%1$s'/>
          <encapsulatedLogic kind='FEEL'><formalParameter name='n'/>%s</encapsulatedLogic>
        </businessKnowledgeModel>"""
        .formatted(name, logic);
  }
}
