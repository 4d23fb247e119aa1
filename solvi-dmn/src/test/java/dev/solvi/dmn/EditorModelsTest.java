package dev.solvi.dmn;

import static dev.solvi.dmn.DmnProject.decision;
import static dev.solvi.dmn.DmnProject.model;
import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.dmn.DmnProject.Engine;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Models in the styles of KIE's editor and of the Camunda Modeler. */
class EditorModelsTest {
  @TempDir Path folder;

  private DmnProject project(Engine engine, String sample, String state, String expected)
      throws IOException {
    var project = new DmnProject(folder, engine);
    project.resource("credit.dmn", DmnProject.sample(sample));
    project.write(
        "credit.cases.json",
        "{'dmn': 'credit.dmn', 'cases': [{'state': %s, 'expected': %s}]}"
            .formatted(state, expected)
            .replace('\'', '"'));
    project.write(
        "log.jsonl",
        "{'state': %s, 'answers': %s}\n".formatted(state, expected).replace('\'', '"'));
    project.keepAsTheEarlierBuild();
    return project;
  }

  @Test
  void tablesInKnowledgeModelsAndContextsHaveRulesToo() throws IOException {
    DmnProject project =
        project(
            Engine.KIE,
            "boxed.dmn",
            "{'Order Lines': [{'Net Price': 5}, {'netPrice': 99}], 'Placed At': '2026-01-31T15:00:00-08:00'}",
            "{'Total Fee': 14}");
    assertThat(project.test())
        .startsWith("PASSED")
        .contains(
            "No case matches 2 of 4 rules",
            "Line Fee rule 2: price >= 100 -> 5",
            "Total Fee.Bulk rule 1: count(Order Lines) > 9 -> -1");
    assertThat(project.run(project.diffOf("log.jsonl", null))).startsWith("PASSED");
    project.edit("<dmn:text>2<", "<dmn:text>3<");
    project.edit("<dmn:text>5<", "<dmn:text>6<");
    assertThat(project.run(project.diffOf("log.jsonl", null)))
        .contains("credit.dmn:21  Line Fee rule 1: 2  is now  3")
        .doesNotContain("rule 2");
  }

  @Test
  void camundasVariablesNeedNoBoxes() throws IOException {
    DmnProject project =
        project(
            Engine.CAMUNDA,
            "modeler.dmn",
            "{'invoice': {'amount': 249.99, 'vendor': 'acme'}, 'reminders': 0, 'due': '2026-01-31'}",
            "{'Approver Group': ['accounting'], 'Classification': {'invoiceClass': 'small', 'remark': null}}");
    assertThat(project.test()).startsWith("PASSED").contains("No case matches 2 of 4 rules");
    project.write(
        "a.cases.csv",
        """
        solvi.dmn: credit.dmn
        invoice.amount,invoice.vendor,reminders,due,expected.Classification.remark
        250,acme,0,2026-03-01,by ACME
        """);
    assertThat(project.test("a.cases.csv")).startsWith("PASSED");
    project.edit("&lt; 250", "&lt; 200");
    project.edit("biodi:width=\"192\"", "biodi:width=\"300\"");
    assertThat(project.run(project.diffOf("log.jsonl", null)))
        .contains("Classification rule 1 (Rule_3)", "sum < 250", "sum < 200");
  }

  @Test
  void aWholeModelMayBeInJuelWhichGetsDoubles() throws IOException {
    var project = new DmnProject(folder, Engine.CAMUNDA);
    project.resource(
        "credit.dmn",
        model("m", decision("d", "loan.rate == 0.1 and months gt 1 and not empty name"))
            .replace("id='m'", "id='m' expressionLanguage='juel'"));
    project.write(
        "credit.cases.json",
        """
        {"dmn": "credit.dmn", "cases": [
          {"state": {"loan": {"rate": 0.10}, "months": 2, "name": "a"}, "expected": {"d": true}}]}
        """);
    assertThat(project.test()).startsWith("PASSED");
  }
}
