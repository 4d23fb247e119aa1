package dev.solvi.dmn;

import static dev.solvi.dmn.DmnProject.decision;
import static dev.solvi.dmn.DmnProject.input;
import static dev.solvi.dmn.DmnProject.model;
import static dev.solvi.dmn.DmnProject.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.dmn.DmnProject.Engine;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SubjectName;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DmnCasesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void anEditedCellFailsACaseAndUnmatchedRulesAreListed(Engine engine) throws IOException {
    var project = new DmnProject(folder, engine);
    assertThat(project.test())
        .startsWith("PASSED")
        .contains(
            "No case matches 2 of 6 rules:",
            "credit.dmn:24  risk rule 3 (poor-score): always -> \"HIGH\"",
            "outcome rule 2 (high-risk): risk is \"HIGH\" -> \"DECLINE\"");
    assertThat(project.read("target/solvi/test.json")).contains("unmatchedRules", "poor-score");
    project.edit("&gt;= 680", "&gt; 680");
    assertThat(project.test()).startsWith("FAILED").contains("risk: expected LOW, got MEDIUM");
  }

  @ParameterizedTest
  @EnumSource
  void hitPoliciesGiveTheSameShapesOnEachEngine(Engine engine) throws IOException {
    List<String> one = List.of("v");
    assertThat(
            new DmnProject(folder, engine)
                .test(
                    List.of(
                        input("x", "number"),
                        decision(
                            "all",
                            table("hitPolicy='COLLECT'", "x", one, "> 1|1", "> 2|2", "> 9|3"),
                            "x"),
                        decision(
                            "sum",
                            table(
                                "hitPolicy='COLLECT' aggregation='SUM'",
                                "x",
                                one,
                                "> 1|0.1",
                                "> 2|0.2"),
                            "x"),
                        decision("none", table("", "x", one, "> 9|1"), "x"),
                        decision(
                            "pair", table("", "x", List.of("rate", "ok"), "> 1|0.07|true"), "x"),
                        decision("due", "date(\"2026-01-31\") + duration(\"P1D\") * x", "x")),
                    """
                    {'state': {'x': 3}, 'expected': {'all': [1, 2], 'sum': 0.3, 'none': null,
                      'pair': {'rate': 0.07, 'ok': true}, 'due': '2026-02-03'}}
                    """))
        .startsWith("PASSED")
        .contains("No case matches 2 of 7 rules");
  }

  @ParameterizedTest
  @EnumSource
  void anEvaluationErrorIsNeverANull(Engine engine) throws IOException {
    var elements = new ArrayList<>(List.of(input("x", "number")));
    var cases = new ArrayList<String>();
    List<String> wrong =
        List.of(
            "1 / (x - 5)",
            "x + \"a\"",
            "date(\"soon\")",
            table("", "x", List.of("v"), "> 1|1", "> 2|2"),
            table("", "x", List.of("w"), "-|x * \"a\""));
    for (int i = 0; i < wrong.size(); i++) {
      elements.add(decision("d" + i, wrong.get(i), "x"));
      cases.add("{'state': {'x': 5}, 'ask': ['d%s'], 'expected': {'d%1$s': null}}".formatted(i));
    }
    elements.add(decision("meant", "if x > 1 then null else 1", "x"));
    elements.add(decision("passed", "x + 1", "x"));
    cases.add("{'state': {'x': 5}, 'ask': ['meant'], 'expected': {'meant': null}}");
    cases.add("{'state': {'x': null}, 'ask': ['passed'], 'expected': {'passed': null}}");
    cases.add("{'state': {'x': 5}, 'ask': ['d0'], 'throws': 'DmnEvaluationException'}");
    assertThat(new DmnProject(folder, engine).test(elements, String.join(",", cases)))
        .startsWith("FAILED")
        .contains("d0 cannot be evaluated", "d3 cannot be evaluated", "3 passed, 5 errors");
  }

  @ParameterizedTest
  @EnumSource
  void aCellThatLacksItsQuotesIsAnError(Engine engine) throws IOException {
    var project = new DmnProject(folder, engine);
    project.edit("<inputEntry><text>\"HIGH\"", "<inputEntry><text>HIGH");
    assertThat(project.test()).doesNotStartWith("PASSED").contains("HIGH");
  }

  @ParameterizedTest
  @EnumSource(names = {"KIE", "CAMUNDA"})
  void aStateMustFitTheInputs(Engine engine) throws IOException {
    var project = new DmnProject(folder, engine);
    project.write(
        "credit.cases.json",
        """
        {"dmn": "credit.dmn", "cases": [
          {"state": {"score": 700}, "expected": {"risk": "LOW"}},
          {"state": {"scroe": 700}, "ask": ["risk"], "expected": {"risk": "HIGH"}},
          {"state": {"score": "high"}, "ask": ["risk"], "expected": {"risk": "HIGH"}},
          {"state": {"score": 700}, "ask": ["rsik"], "expected": {"risk": "LOW"}},
          {"state": {"Score": 700, "risk": "HIGH", "employment": "RETIRED"}, "ask": ["outcome"],
           "expected": {"outcome": "APPROVE"}}]}
        """);
    assertThat(project.test())
        .contains(
            "employment: missing; give it",
            "score: missing; is \"scroe\" meant to be it?",
            "score: \"high\" is not a number",
            "did you mean \"risk\"?",
            "1 passed, 4 errors");
  }

  @ParameterizedTest
  @EnumSource
  void aModelThatReadsTheTimeGetsTheCasesOrIsRefused(Engine engine) throws IOException {
    assertThat(
            new DmnProject(folder, engine)
                .test(
                    List.of(decision("day", "today()"), decision("hour", "now().hour")),
                    """
                    {'clock': '2020-02-29T23:30:00-08:00', 'state': {}, 'expected': {'day': '2020-02-29', 'hour': 23}},
                    {'state': {}, 'expected': {'hour': 0}}
                    """))
        .contains("m.dmn calls now() or today()", "1 passed, 1 error");
  }

  @Test
  void csvColumnsHaveTheTypesOfItemDefinitions() throws IOException {
    var project = new DmnProject(folder, Engine.KIE);
    project.resource(
        "rules/m.dmn",
        model(
            "m",
            """
            <itemDefinition name='tPerson'>
              <itemComponent name='zip'><typeRef>string</typeRef></itemComponent>
              <itemComponent name='born on'><typeRef>date</typeRef></itemComponent>
            </itemDefinition>""",
            input("The Person", "tPerson"),
            decision(
                "Code",
                "replace(The Person.zip, \"4\", \"-\") + string(The Person.born on.month)",
                "The Person")));
    project.write(
        "m.cases.csv",
        "solvi.dmn: m.dmn\nname;The Person.zip;The Person.born on;expected.Code\nann;1420;25.12.1990;1-2012\n");
    assertThat(project.test("m.cases.csv")).startsWith("PASSED");
  }

  @Test
  void anEmptyCellIsANull() throws IOException {
    var project = new DmnProject(folder, Engine.KIE);
    project.write(
        "a.cases.csv",
        "solvi.dmn: credit.dmn\nscore,income,employment,expected.outcome\n700,5,,REFER\n");
    assertThat(project.test("a.cases.csv")).startsWith("PASSED");
  }

  @Test
  void importsAreFoundByTheirNamespaces() throws IOException {
    var project = new DmnProject(folder, Engine.KIE);
    List<String> importing =
        List.of(
            "<import name='base' namespace='urn:acme:credit' importType='https://www.omg.org/spec/DMN/20191111/MODEL/'/>",
            """
            <decision id='fee' name='fee'><variable name='fee'/>
              <informationRequirement><requiredDecision href='urn:acme:credit#risk'/></informationRequirement>
              <literalExpression><text>if base.risk = "LOW" then 0 else 9</text></literalExpression>
            </decision>""");
    String cases = "{'state': {'base': {'score': 700}}, 'expected': {'fee': 0}}";
    assertThat(project.test(importing, cases))
        .startsWith("PASSED")
        .contains("No case matches 2 of 3 rules");
    project.edit("urn:acme:credit", "urn:other");
    assertThat(project.test(importing, cases))
        .contains("m.dmn:2 imports the namespace urn:acme:credit, which no model");
  }

  @Test
  void aDamagedOrMissingModelIsNamed() throws IOException {
    var project = new DmnProject(folder, Engine.KIE);
    project.edit("&gt;= 600", "&gt;= (600");
    assertThat(project.test()).contains("KIE cannot compile credit.dmn");
    project.edit("</definitions>", "");
    assertThat(project.test()).contains("not well-formed XML");
    project.write("credit.cases.json", DmnProject.CASES.replace("credit.dmn", "credti.dmn"));
    assertThat(project.test())
        .contains("there is no model credti.dmn", "did you mean \"credit.dmn\"?");
  }

  @Test
  void noEntityIsRead() throws IOException {
    var project = new DmnProject(folder, Engine.KIE);
    String doctype =
        "<!DOCTYPE d [<!ENTITY e SYSTEM '"
            + project.write("other.txt", "\"OUTSIDE\"").toUri()
            + "'>]>";
    project.edit("<definitions", doctype + "<definitions");
    project.edit("\"MEDIUM\"", "&e;");
    project.write("a.cases.xml", doctype + "<testCases><modelName>&e;</modelName></testCases>");
    assertThat(project.test("credit.cases.json", "a.cases.xml"))
        .contains("credit.dmn:2: it has a DOCTYPE", "a.cases.xml:1")
        .doesNotContain("OUTSIDE");
  }

  @ParameterizedTest
  @EnumSource(names = {"KIE", "CAMUNDA"})
  void initDraftsACaseWithEveryInputAndDecision(Engine engine) throws IOException {
    var project = new DmnProject(folder, engine);
    var model = new SubjectName(SubjectName.Kind.DMN, "credit.dmn");
    assertThat(project.run(new Request.Init(model, folder.resolve("drafts")))).startsWith("PASSED");
    assertThat(project.read("drafts/credit.cases.json"))
        .contains(
            "\"dmn\": \"credit.dmn\"",
            "\"score\": 1",
            "\"income\": 1",
            "\"employment\": \"text\"",
            "\"limit\"");
    assertThat(project.test("drafts/credit.cases.json")).startsWith("FAILED").contains("HIGH");
  }

  @Test
  void aModelThatAsksJavaForTheTimeIsRefused() throws IOException {
    String day =
        "{f: function() external {java: {class: \"java.time.LocalDate\", method signature: \"now()\"}}, day: f()}.day";
    assertThat(
            new DmnProject(folder, Engine.KIE)
                .test(
                    List.of(decision("day", day)),
                    "{'clock': '2020-02-29T12:00:00Z', 'state': {}, 'expected': {'day': '2020-02-29'}}"))
        .contains("m.dmn:2: day asks Java or a script for the time", "1 error");
  }
}
