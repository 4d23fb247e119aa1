package dev.solvi.dmn;

import static dev.solvi.dmn.DmnProject.decision;
import static dev.solvi.dmn.DmnProject.model;
import static dev.solvi.dmn.DmnProject.table;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.dmn.internal.change.DmnFormat;
import dev.solvi.dmn.internal.model.FeelWords;
import dev.solvi.engine.internal.edits.EditText;
import dev.solvi.engine.internal.rules.RuleFile;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DmnFormatTest {
  private static final String RULE = "(?s)<rule id=\"%s\">.*?</rule>";

  private static RuleFile read(String xml) {
    return new DmnFormat().read("credit.dmn", xml.getBytes(UTF_8)).orElseThrow();
  }

  /** Also holds that the edits lead from the one version to the other. */
  private static List<String> edits(String old, String now) {
    RuleFile.Edits edits = read(now).since(read(old));
    assertThat(read(new String(edits.hybrid(edit -> false), UTF_8)).logic())
        .isEqualTo(read(old).logic());
    assertThat(read(new String(edits.hybrid(edit -> true), UTF_8)).logic())
        .isEqualTo(read(now).logic());
    return edits.list().stream().map(edit -> EditText.of(edit).words()).toList();
  }

  private static String rule(String xml, String id) {
    return Pattern.compile(RULE.formatted(id))
        .matcher(xml)
        .results()
        .findFirst()
        .orElseThrow()
        .group();
  }

  @Test
  void whatAnEditorAddsIsNoEdit() throws IOException {
    String old = DmnProject.credit();
    String score =
        old.lines()
            .filter(line -> line.contains("<inputData id=\"score\""))
            .findFirst()
            .orElseThrow();
    String now =
        old.replace(score, "")
            .replace(
                "<dmndi:DMNDI>",
                score + "<textAnnotation><text>note</text></textAnnotation><dmndi:DMNDI>")
            .replace("x=\"20\"", "x=\"99\"")
            .replace("id=\"credit\"", "id=\"_1\" exporter=\"Modeler\"")
            .replace("<rule id=\"", "<rule id=\"new-")
            .replace("</rule>", "<annotationEntry><text>why</text></annotationEntry></rule>")
            .replace("\n", "\r\n ");
    assertThat(read(now).logic()).isEqualTo(read(old).logic());
    assertThat(edits(old, now)).isEmpty();
  }

  @Test
  void rulesAreAddedRemovedAndMoved() throws IOException {
    String old = DmnProject.credit();
    String good = rule(old, "good-score");
    String poor = rule(old, "poor-score");
    assertThat(
            edits(
                old, old.replace(good, good.replace("680", "800").replace("good", "best") + good)))
        .containsExactly("risk rule 1 (best-score): added  score >= 800 -> \"LOW\"");
    assertThat(edits(old, old.replace(good, "")))
        .containsExactly("risk rule 1 (good-score): removed  score >= 680 -> \"LOW\"");
    assertThat(edits(old, old.replace(poor, "").replace(good, poor + good)))
        .containsExactly("risk rule 1 (poor-score) has moved");
  }

  @Test
  void rulesWithoutIdsGoByTheirPlaces() throws IOException {
    String old = DmnProject.credit().replaceAll("<rule id=\"[^\"]*\"", "<rule");
    assertThat(edits(old, old.replace("680", "690").replace("\"MEDIUM\"", "\"FAIR\"")))
        .containsExactly(
            "risk rule 1: score >= 680  is now  score >= 690",
            "risk rule 2: \"MEDIUM\"  is now  \"FAIR\"");
  }

  @Test
  void aNewColumnComesDownToItsCells() throws IOException {
    String now = DmnProject.credit();
    String old =
        now.replaceAll("<input id=\"outcome-employment\">.*", "")
            .replaceAll("</inputEntry>\\s*<inputEntry>.*", "</inputEntry>");
    assertThat(edits(old, now))
        .containsExactly(
            "outcome rule 1 (low-risk): employment is any  is now  employment is \"EMPLOYED\", \"RETIRED\"");
    assertThat(edits(now, old)).hasSize(1);
  }

  @Test
  void hitPoliciesExpressionsAndDecisionsAreEditsToo() throws IOException {
    String old = DmnProject.credit();
    String now =
        old.replaceFirst(" hitPolicy=\"FIRST\"", "")
            .replace("0.3", "0.4")
            .replace("<dmndi:DMNDI>", decision("fee", "9") + "<dmndi:DMNDI>");
    assertThat(edits(old, now))
        .containsExactly(
            "risk: hitPolicy FIRST  is now  hitPolicy UNIQUE",
            "limit: if outcome = \"APPROVE\" then income * 0.3 else 0  is now  if outcome = \"APPROVE\" then income * 0.4 else 0",
            "fee: added  decision fee");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "[1..5)|x in (1..5);x in [1..5]",
        "]-1..5[|x in [-1..5[;x in ]-1..5]",
        "[date(\"2026-01-01\")..date(\"2026-02-01\")]|x in (date(\"2026-01-01\")..date(\"2026-02-01\")];x in [date(\"2026-01-01\")..date(\"2026-02-01\"))",
        "\"a,b\", \"<\"|x is \"<\";x is \"a,b\"",
        "not(1, 2)|x is not(2);x is not(1)",
        "not(\"a\")|x is any"
      })
  void aTestIsMutatedAtEachBoundaryAndAlternative(String cell, String mutants) {
    RuleFile file = read(model("m", decision("d", table("", "x", List.of("v"), cell + "|0.07"))));
    assertThat(file.mutations().stream().map(it -> it.change().replaceFirst(".* -> ", "")))
        .containsExactly((mutants + ";0.08").split(";", -1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "if string length(name) > 3 and not(vip) then applicant.age else 0|[[name], [vip], [applicant, age]]",
        "sum(for line in lines return line.amount) + date and time(at).hour|[[lines], [at]]",
        "substring(string: word, start position: from)|[[word], [from]]",
        "items[price > floor].name|[[items]]",
        "{net: gross - tax, half: net / 2} // of pay|[[gross], [tax]]"
      })
  void variablesAreToldFromFunctionsAndLocalNames(String expression, String paths) {
    assertThat(FeelWords.variables(expression)).hasToString(paths);
  }

  @Test
  void headingsThatComputeAndDefaultsAreMutated() {
    String table =
        table("", "age &gt;= 18", List.of("v"), "true|1")
            .replace(
                "name='v'/>",
                "name='v'><defaultOutputEntry><text>7</text></defaultOutputEntry></output>");
    assertThat(read(model("m", decision("d", table))).mutations())
        .extracting(RuleFile.Mutation::change)
        .contains(
            "d input 1: age >= 18 -> age > 18",
            "d input 1: age >= 18 -> age >= 19",
            "d default of output 1: 7 -> 8");
  }

  @Test
  void theOrderOfRequiredDecisionsIsLogic() {
    String needs =
        "<informationRequirement><requiredDecision href='#%s'/></informationRequirement>";
    String both = model("m", decision("d", needs + needs));
    assertThat(edits(both.formatted("a", "b"), both.formatted("b", "a")))
        .singleElement()
        .asString()
        .contains("has moved");
  }

  @ParameterizedTest
  @CsvSource({
    "random number() < 0.1,true",
    "Math.random() < 0.1,true",
    "new Random().nextInt(9),true",
    "ThreadLocalRandom.current().nextBoolean(),true",
    "\"random()\",true",
    "random number < 0.1,false",
    "random sample(n),false"
  })
  void aDrawIsToldFromAnInputThatHoldsOne(String expression, boolean draws) {
    assertThat(FeelWords.drawsByChance(expression)).isEqualTo(draws);
  }

  @ParameterizedTest
  @CsvSource({
    "java.time.LocalDate.now(),true",
    "new Date().after(due),true",
    "System.currentTimeMillis() > due,true",
    "new Date(due),false",
    "now().hour,false"
  })
  void aScriptsClockIsToldFromFeels(String expression, boolean another) {
    assertThat(FeelWords.readsAnotherClock(expression)).isEqualTo(another);
  }
}
