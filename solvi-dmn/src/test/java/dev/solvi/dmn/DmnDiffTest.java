package dev.solvi.dmn;

import static dev.solvi.dmn.DmnProject.decision;
import static dev.solvi.dmn.DmnProject.input;
import static dev.solvi.dmn.DmnProject.model;
import static dev.solvi.dmn.DmnProject.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.dmn.DmnProject.Engine;
import dev.solvi.engine.internal.protocol.AcceptSettings;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.internal.json.JsonReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class DmnDiffTest {
  private static final String GOOD_SCORE =
      "credit.dmn:17  risk rule 1 (good-score): score >= 680  is now  score >= 700";

  @TempDir Path folder;

  private DmnProject recorded(Engine engine) throws IOException {
    var project = new DmnProject(folder, engine);
    project.record();
    return project;
  }

  @ParameterizedTest
  @EnumSource
  void eachChangeIsBlamedOnItsOwnCell(Engine engine) throws IOException {
    DmnProject project = recorded(engine);
    project.keepAsTheEarlierBuild();
    project.edit("&gt;= 680", "&gt;= 700");
    project.edit("\"DECLINE\"", "\"REJECT\"");
    project.edit("x=\"230\" y=\"120\"", "x=\"1\" y=\"2\"");
    assertThat(project.diff())
        .startsWith("FAILED")
        .contains("30 of 120 decisions changed", "680 <= score < 700")
        .containsPattern("APPROVE -> REFER.*\n.*" + Pattern.quote(GOOD_SCORE))
        .containsPattern(
            "DECLINE -> REJECT.*\n.*outcome rule 2 \\(high-risk\\): \"DECLINE\"  is now  \"REJECT\"");
    assertThat(project.read("target/solvi/diff.json"))
        .containsPattern("\"file\": ?\"credit.dmn\"")
        .containsPattern("\"line\": ?17");
  }

  @Test
  void withoutTheEarlierBuildTheRecordNamesTheRule() throws IOException {
    DmnProject project = recorded(Engine.KIE);
    project.edit("&gt;= 680", "&gt;= 700");
    project.edit("\"DECLINE\"", "\"REJECT\"");
    assertThat(project.diff())
        .containsPattern("APPROVE -> REFER.*\n.*" + Pattern.quote(GOOD_SCORE) + "\n(?!.*rule)");
    project.edit("&gt;= 700", "&gt;= 650");
    assertThat(project.diff())
        .contains("risk rule 1 (good-score) now matches: score >= 650 -> \"LOW\"");
  }

  @Test
  void inputsThatLackWhatTheModelReadsAreNotRecorded() throws IOException {
    var project = new DmnProject(folder, Engine.KIE);
    String rows =
        "{\"rating\": 700, \"income\": 1}\n{\"rating\": 1, \"employment\": \"RETIRED\"}\n";
    SourceSpec inputs = SourceSpec.at(project.write("in.jsonl", rows).toString());
    Path store = folder.resolve("prod.jsonl");
    var request =
        new Request.Recording(
            project.subjects(), inputs, store.toString(), false, List.of(), 1, true);
    assertThat(project.run(request))
        .startsWith("BROKEN")
        .contains("credit.dmn reads score, which no row has");
    assertThat(store).doesNotExist();
  }

  @ParameterizedTest
  @EnumSource(names = {"KIE", "CAMUNDA"})
  void nestedInputsAndResultsAreComparedByPath(Engine engine) throws IOException {
    var project = new DmnProject(folder, engine);
    String type =
        "<itemDefinition name='tPerson'><itemComponent name='age'><typeRef>number</typeRef></itemComponent></itemDefinition>";
    String offer = table("", "person.age", List.of("rate", "tier"), ">= 18|0.07|\"adult\"");
    project.resource(
        "credit.dmn",
        model("m", type, input("person", "tPerson"), decision("offer", offer, "person")));
    String answers = ", 'answers': {'offer': {'rate': 0.070, 'tier': 'adult'}}}\n";
    project.write("log.jsonl", ("{'state': {'person': {'age': 30}}" + answers).replace('\'', '"'));
    project.write(
        "old.jsonl", ("{'state': {'person': {'years': 30}}" + answers).replace('\'', '"'));
    assertThat(project.run(project.diffOf("log.jsonl", null))).startsWith("PASSED");
    assertThat(project.run(project.diffOf("old.jsonl", null)))
        .contains("reads person.age, which the baseline never had");
    project.keepAsTheEarlierBuild();
    project.edit("\"adult\"", "\"grown\"");
    assertThat(project.run(project.diffOf("log.jsonl", null)))
        .contains("offer.tier  adult -> grown", "tier = \"adult\"  is now  tier = \"grown\"");
  }

  @Test
  void anAcceptanceOutlastsMovedBoxesAndNoEditedCell() throws IOException {
    DmnProject project = recorded(Engine.KIE);
    project.edit("&gt;= 680", "&gt;= 700");
    assertThat(project.run(project.diffOf("prod.jsonl", new AcceptSettings("stricter", List.of()))))
        .startsWith("PASSED");
    project.edit("x=\"230\" y=\"120\"", "x=\"1\" y=\"2\"");
    project.edit(
        "<rule id=\"fair-score\">",
        "<rule id=\"renamed\">\n\n<description>Most applicants</description>");
    // Only the digest of the logic lets it hold for another baseline.
    project.write(
        "log.csv", "score,income,employment,risk,outcome,limit\n690,5,RETIRED,LOW,APPROVE,1.5\n");
    assertThat(project.run(project.diffOf("log.csv", null))).startsWith("PASSED");
    project.edit("&gt;= 700", "&gt;= 701");
    assertThat(project.run(project.diffOf("log.csv", null))).startsWith("FAILED");
  }

  @Test
  void whereJavaCallsTheEngineTheRuleIsStillTheCauseAndIsMutated() throws IOException {
    var project = new DmnProject(folder, Engine.KIE);
    project.compile(
        "Desk",
        """
        package com.acme;
        import org.kie.dmn.api.core.*;
        public class Desk {
          private final DMNRuntime dmn = org.kie.dmn.core.internal.utils.DMNRuntimeBuilder.fromDefaults()
              .buildConfiguration().fromClasspathResource("/credit.dmn", Desk.class).getOrElseThrow(RuntimeException::new);
          public String decide(int score, int income, String employment) {
            DMNContext inputs = dmn.newContext();
            inputs.set("score", score);
            inputs.set("income", income);
            inputs.set("employment", employment);
            return (String) dmn.evaluateAll(dmn.getModels().get(0), inputs).getContext().get("outcome");
          }
        }
        """);
    project.write(
        "credit.cases.json",
        """
        {"method": "com.acme.Desk#decide", "cases": [
          {"state": {"score": 680, "income": 1, "employment": "RETIRED"}, "expected": {"decide": "APPROVE"}}]}
        """);
    project.resource("unused.dmn", model("unused", decision("fee", "9")));
    assertThat(project.mutate("credit.dmn#risk", "unused.dmn"))
        .startsWith("FAILED")
        .contains(
            "survived: risk rule 2 (fair-score): score >= 600 -> score > 600",
            "uncovered: fee: 9 -> 10",
            "3 killed")
        .doesNotContain("score > 680");
    project.record();
    project.keepAsTheEarlierBuild();
    project.edit("&gt;= 680", "&gt;= 700");
    project.edit("income * 0.3", "income * 0.4");
    assertThat(project.diff())
        .contains("APPROVE -> REFER", "680 <= score < 700", GOOD_SCORE)
        .doesNotContain("0.4");
  }

  @ParameterizedTest
  @EnumSource(names = {"KIE", "CAMUNDA"})
  void anInputThatTheBaselineNeverHadIsNoNull(Engine engine) throws IOException {
    var project = new DmnProject(folder, engine);
    project.write(
        "log.jsonl",
        "{\"state\": {\"score\": 610, \"income\": 5}, \"answers\": {\"outcome\": \"REFER\", \"limit\": 0}}\n");
    assertThat(project.run(project.diffOf("log.jsonl", null)))
        .doesNotStartWith("PASSED")
        .contains("reads employment, which the baseline never had");
    project.defaults("employment=RETIRED");
    assertThat(project.run(project.diffOf("log.jsonl", null))).startsWith("PASSED");
  }

  @ParameterizedTest
  @EnumSource(names = {"KIE", "CAMUNDA"})
  void anErrorIsAChangeAndQuotesNoValue(Engine engine) throws IOException {
    var project = new DmnProject(folder, engine);
    project.write("log.csv", "score,income,employment,limit\n700,10,Mrs Private,0\n");
    project.edit("else 0", "else date(employment).year");
    project.edit(
        "<requiredInput href=\"#income\"/>",
        "<requiredInput href=\"#income\"/></informationRequirement><informationRequirement><requiredInput href=\"#employment\"/>");
    String console = project.run(project.diffOf("log.csv", null));
    assertThat(console).startsWith("FAILED").contains("DmnEvaluationException");
    assertThat(console + project.read("target/solvi/diff.json")).doesNotContain("Private");
  }

  @ParameterizedTest
  @CsvSource({"KIE,tLines", "KIE,Any", "CAMUNDA,Any"})
  void aMemberOfAListOrOfAnUntypedInputMustHaveBeenRecorded(Engine engine, String type)
      throws IOException {
    var project = new DmnProject(folder, engine);
    String lines =
        "<itemDefinition name='tLines' isCollection='true'><itemComponent name='fragile'><typeRef>boolean</typeRef></itemComponent></itemDefinition>";
    String fee = "if list contains(lines.fragile, true) then 9 else 0";
    project.resource(
        "credit.dmn", model("m", lines, input("lines", type), decision("fee", fee, "lines")));
    String row = "{\"state\": {\"lines\": [%s]}, \"answers\": {\"fee\": 0}}\n";
    project.write("log.jsonl", row.formatted("{\"kg\": 1}"));
    assertThat(project.run(project.diffOf("log.jsonl", null)))
        .doesNotStartWith("PASSED")
        .contains("reads lines.fragile, which the baseline never had");
    project.write("log.jsonl", row.formatted("{\"fragile\": false}") + row.formatted(""));
    assertThat(project.run(project.diffOf("log.jsonl", null))).startsWith("PASSED");
  }

  @Test
  void anInputThatOnlyLaterRowsHaveIsNoNullInTheEarlierOnes() throws IOException {
    var project = new DmnProject(folder, Engine.KIE);
    String row =
        "{\"state\": {\"score\": 610, \"income\": 5%s}, \"answers\": {\"outcome\": \"REFER\", \"limit\": 0}}\n";
    String without = row.formatted("");
    String with = row.formatted(", \"employment\": \"RETIRED\"");
    project.write("log.jsonl", without.repeat(40) + with.repeat(40));
    assertThat(project.run(project.diffOf("log.jsonl", null)))
        .doesNotStartWith("PASSED")
        .contains("reads employment, which only another part of the baseline has");
    project.write("log.jsonl", (with + without).repeat(40));
    assertThat(project.run(project.diffOf("log.jsonl", null)))
        .startsWith("PASSED")
        .contains("Taken for null in the rows that leave it out: employment");
  }

  @Test
  void aDecisionThatTheLogLacksFailsUnlessALoggedOneRequiresIt() throws IOException {
    var project = new DmnProject(folder, Engine.KIE);
    project.write("log.csv", "score,income,employment,outcome\n610,5,RETIRED,REFER\n");
    assertThat(project.run(project.diffOf("log.csv", null)))
        .startsWith("FAILED")
        .contains("as the baseline lacks it: limit (1 decision);");
  }

  @Test
  void anAnswerThatIsDrawnByChanceIsUnstableThoughItIsOftenTheRecordedOne() throws IOException {
    var project = new DmnProject(folder, Engine.CAMUNDA);
    String audit = "n > 0 and random number() < 0.5";
    project.resource("credit.dmn", model("m", decision("audit", audit)));
    project.write("log.csv", "n,audit\n" + "1,false\n".repeat(100));
    String console = project.run(project.diffOf("log.csv", null));
    assertThat(console).startsWith("FAILED").contains("audit is unstable");
    // A single run would have half of them the same.
    assertThat(JsonReader.parse(project.read("target/solvi/diff.json")).get("same").asInt())
        .isLessThan(10);
  }

  @Test
  void aCatalogsReportShowsTheModelsTexts() throws IOException {
    var project = new DmnProject(folder, Engine.KIE);
    project.compile(
        "Desk",
        """
        package com.acme;
        import org.kie.dmn.api.core.*;
        @dev.solvi.Catalog public class Desk {
          private final DMNRuntime dmn = org.kie.dmn.core.internal.utils.DMNRuntimeBuilder.fromDefaults()
              .buildConfiguration().fromClasspathResource("/credit.dmn", Desk.class).getOrElseThrow(RuntimeException::new);
          @dev.solvi.Rule public String grade(int score) {
            DMNContext inputs = dmn.newContext();
            inputs.set("score", score);
            return (String) dmn.evaluateByName(dmn.getModels().get(0), inputs, "risk").getContext().get("risk");
          }
        }
        """);
    project.write(
        "credit.cases.json",
        """
        {"task": "com.acme.Desk", "cases": [{"state": {"score": 680}, "expected": {"grade": "LOW"}}]}
        """);
    project.write("log.csv", "score,grade\n690,LOW\n");
    project.edit("&gt;= 680", "&gt;= 700");
    assertThat(project.run(project.diffOf("log.csv", null))).contains("LOW -> MEDIUM");
  }

  @Test
  void aCentOfALargeAmountIsAChangeOnCamunda() throws IOException {
    var project = new DmnProject(folder, Engine.CAMUNDA);
    project.resource("credit.dmn", model("m", decision("cover", "sum + 0.01")));
    project.write("log.csv", "sum,cover\n25000000,25000000.01\n");
    assertThat(project.run(project.diffOf("log.csv", null))).startsWith("PASSED");
    project.edit("0.01", "0.02");
    assertThat(project.run(project.diffOf("log.csv", null))).contains("1 of 1 decision changed");
  }
}
