package dev.solvi.dmn;

import static dev.solvi.dmn.DmnProject.decision;
import static dev.solvi.dmn.DmnProject.input;
import static dev.solvi.dmn.DmnProject.model;
import static dev.solvi.dmn.DmnProject.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.dmn.DmnProject.Engine;
import dev.solvi.engine.internal.protocol.HonestyRequest;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.ReviewRequest;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.protocol.SubjectSelection;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DmnSearchTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(names = {"KIE", "CAMUNDA"})
  void mutantsChangeCellsAndDropRules(Engine engine) throws IOException {
    assertThat(new DmnProject(folder, engine).mutate("credit.dmn#risk"))
        .startsWith("FAILED")
        .contains(
            "survived: risk rule 2 (fair-score): score >= 600 -> score > 600",
            "survived: risk rule 3 (poor-score): \"HIGH\" -> \"LOW\"",
            "survived: risk rule 3 (poor-score): the rule is dropped",
            "8 mutants: 5 killed, 3 survived");
  }

  @ParameterizedTest
  @EnumSource(names = {"KIE", "CAMUNDA"})
  void fuzzingFindsTheOneValueAtWhichRulesOverlap(Engine engine) throws IOException {
    var project = new DmnProject(folder, engine);
    String overlapping = table("", "x", List.of("v"), "<= 73519|1", ">= 73519|2");
    project.test(
        List.of(input("x", "number"), decision("band", overlapping, "x")),
        "{'state': {'x': 5}, 'expected': {'band': 1}}");
    SearchSettings fuzzing = SearchSettings.NONE.with(new SearchSettings.Fuzzing(40, false, true));
    assertThat(project.run(project.cases(fuzzing, "m.cases.json")))
        .startsWith("FAILED")
        .contains("73519", "m.dmn:3");
  }

  @Test
  void aModelThatCannotBeMutatedGivesNoScore() throws IOException {
    var project = new DmnProject(folder, Engine.KIE);
    project.resource("other.dmn", "<!DOCTYPE definitions>" + model("other", decision("fee", "9")));
    assertThat(project.mutate()).startsWith("BROKEN").contains("other.dmn cannot be read");
  }

  @Test
  void anExplanationNamesTheEdgeAndTheRule() throws IOException {
    var project = new DmnProject(folder, Engine.KIE);
    project.edit("&gt;= 680", "&gt;= 4321");
    SearchSettings explaining =
        SearchSettings.NONE.with(new SearchSettings.Explaining(1, 300, 60, true));
    assertThat(project.run(project.cases(explaining))).contains("score 4321", "risk rule");
  }

  @Test
  void aChangedDecisionIsExplainedAndReviewed() throws IOException {
    var project = new DmnProject(folder, Engine.KIE);
    project.record();
    project.edit("&gt;= 680", "&gt;= 682");
    Request.Diff diff = project.diffOf("prod.jsonl", null);
    SearchSettings explaining =
        SearchSettings.NONE.with(new SearchSettings.Explaining(1, 300, 60, true));
    assertThat(project.run(new Request.ExplainDecisions(diff, null, explaining)))
        .contains("risk rule");
    project.shown = List.of("true");
    diff = project.diffOf("prod.jsonl", null);
    assertThat(
            project.run(
                new ReviewRequest(new ReviewRequest.Making(diff, 1, 5, "review"), null, null)))
        .startsWith("PASSED");
  }

  @Test
  void aCorpusAndALabelledSetHoldAModel() throws IOException {
    var project = new DmnProject(folder, Engine.KIE);
    List<Path> corpus = List.of(folder.resolve("credit.corpus.json"));
    String rows = project.write("rows.csv", "score,income,employment\n680,10,RETIRED\n").toString();
    var target =
        new SubjectSelection(
            new SubjectName(SubjectName.Kind.DMN, "credit.dmn"), null, null, null, List.of());
    List<String> fields = List.of("score", "income", "employment");
    assertThat(
            project.run(
                new Request.Pin(corpus, target, SourceSpec.at(rows), fields, List.of(), false)))
        .startsWith("PASSED");
    List<Path> sets = List.of(project.write("credit.honesty.json", DmnProject.CASES));
    assertThat(project.run(new HonestyRequest(sets, false, null, 0.1, 0.02, true)))
        .startsWith("PASSED");
    project.edit("&gt;= 680", "&gt; 680");
    assertThat(
            project.run(new Request.Test(List.of(), null, null, null, SearchSettings.NONE, corpus)))
        .startsWith("FAILED");
    assertThat(project.run(new HonestyRequest(sets, false, null, 0.1, 0.02, false)))
        .startsWith("FAILED");
  }
}
