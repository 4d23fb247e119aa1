package dev.solvi.engine.internal.worker;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.explain.Explanation;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.variant.VariantDifference;
import dev.solvi.internal.json.JsonReader;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("current-jackson")
class ExplainingTest extends SearchFixture {
  @BeforeEach
  void explain() {
    vary(0, List.of(), List.of());
    search = search.with(new SearchSettings.Explaining(3, 1000, 0, true));
  }

  private Searched edge(String method, String state) {
    return run(
        "{'method': 'com.acme.desk.Edges#%s', 'cases': [{'name': 'close', 'state': {%s}, 'expected': {'%s': true}}]}"
            .formatted(method, state, method));
  }

  private static Explanation only(Searched result) {
    assertThat(result.explanations()).as(result::console).hasSize(1);
    return result.explanations().get(0);
  }

  private static String changes(Explanation.Variant variant) {
    return variant.changes().stream()
        .map(VariantDifference::toString)
        .collect(joining(" and "))
        .replace('"', '\'');
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          score  | 'score': 679, 'name': 'Ada', 'term': 3   | score 680 (is 679)
          score  | 'score': 600, 'name': 'Ada', 'term': 3   | score 680 (is 600; not yet with 679)
          parity | 'score': 679, 'name': 'Ada'              | score 680 (is 679)
          amount | 'amount': 10000.00, 'name': 'Ada'        | amount 10000.01 (is 10000.00)
          amount | 'amount': 500, 'name': 'Ada'             | amount 10000.01 (is 500; not yet with 10000.00)
          gross  | 'net': 8403.35, 'name': 'Ada'            | net 8403.36 (is 8403.35)
          gross  | 'net': 20.00, 'name': 'Ada'              | net 8403.36 (is 20.00; not yet with 8403.35)
          ratio  | 'debts': 30000, 'name': 'Ada'            | debts 22360 (is 30000; not yet with 22361)
          rate   | 'rate': 0.5, 'name': 'Ada'               | rate 0.3909 (is 0.5; not yet with 0.3910)
          date   | 'day': '2026-03-31', 'name': 'Ada'       | day '2026-04-01' (is '2026-03-31')
          adult  | 'born': '2008-06-16', 'name': 'Ada'      | born '2008-06-15' (is '2008-06-16')
          adult  | 'born': '2019-01-02', 'name': 'Ada'      | born '2008-06-15' (is '2019-01-02'; not yet with '2008-06-16')
          tier   | 'tier': 'silver', 'name': 'Ada'          | tier 'GOLD' (is 'silver')
          word   | 'text': 'I want a refnd now', 'term': 3  | text 'I want a refund now' (is 'I want a refnd now')
          word   | 'text': 'Call me', 'term': 3             | text 'Call me refund' (is 'Call me')
          basket | 'items': ['a', 'knife', 'b'], 'term': 3  | items ['a','b'] (is ['a','knife','b'])
          """)
  void namesTheOneFieldAtItsExactEdgeAndTheLine(String method, String state, String change) {
    Searched result = edge(method, state);
    Explanation explanation = only(result);

    assertThat(changes(explanation.turning())).as(result::console).isEqualTo(change);
    assertThat(explanation.passing().get(0)).isEqualTo(explanation.turning());
    assertThat(explanation.turning().parting().text()).endsWith("// edge");
    assertThat(explanation.irrelevant()).containsAnyOf("name", "term");
    assertThat(explanation.failing())
        .isNotEmpty()
        .allMatch(variant -> !variant.outcome().isEmpty());
  }

  @Test
  void findsAPairWhereNoSingleChangePasses() {
    assertThat(
            changes(only(edge("both", "'score': 600, 'income': 20000, 'name': 'Ada'")).turning()))
        .isEqualTo(
            "score 680 (is 600; not yet with 679) and income 50001 (is 20000; not yet with 50000)");
  }

  @Test
  void theDiffOfThePathsIsFoldedAndAnEntryCostsTen() {
    Searched result = edge("audited", "'score': 679");

    assertThat(only(result).turning().distance()).isEqualTo(1 + 1 + 10 + 1);
    assertThat(result.console().replaceAll("\\.java:\\d+", ""))
        .contains(
            "steps the same\n        Edges  if (score >= 680) {\n      - Edges  return false;\n",
            "+ enters Edges.Audit.weight");
  }

  @Test
  void classesCanBeLeftOutOfPathsAndPathsCanBeHidden() {
    search =
        new SearchSettings(
            search.variation(),
            new SearchSettings.Scope(List.of(), List.of(), List.of(), List.of("*.Audit")),
            search.fuzzing(),
            search.explaining());
    assertThat(only(edge("audited", "'score': 679")).turning().distance()).isEqualTo(2);

    search = search.with(new SearchSettings.Explaining(3, 100, 0, false));
    assertThat(edge("audited", "'score': 679").console())
        .contains("the paths part at")
        .doesNotContain("return false");
  }

  @Test
  void withNoPassingVariantItSaysSoAndGivesTheFallbacks() {
    Searched result =
        run(
            """
            {'method': 'com.acme.desk.Edges#never', 'cases': [
              {'name': 'hopeless', 'state': {'score': 500, 'name': 'Ada'}, 'expected': {'never': 'medium'}},
              {'name': 'low', 'state': {'score': 1, 'name': 'Ada'}, 'expected': {'never': 'low'}},
              {'name': 'high', 'state': {'score': 99, 'name': 'Bob'}, 'expected': {'never': 'high'}}]}""");

    assertThat(only(result).passing()).isEmpty();
    assertThat(result.console())
        .containsPattern("none of [\\d,]+ variants passes")
        .contains(
            "the nearest that passes is \"low\"",
            "the smallest input that fails the same way:\n    score 11 (is 500) and name \"\" (is \"Ada\")");
  }

  @Test
  void aSimilarCaseIsAStartingPoint() {
    search = search.with(new SearchSettings.Explaining(3, 40, 0, true));
    Searched result =
        run(
            """
            {'method': 'com.acme.desk.Edges#secret', 'cases': [
              {'name': 'wrong', 'state': {'code': 'abc', 'term': 1}, 'expected': {'secret': true}},
              {'name': 'right', 'state': {'code': 'qzx', 'term': 2}, 'expected': {'secret': true}}]}""");

    assertThat(changes(only(result).turning())).isEqualTo("code 'qzx' (is 'abc')");
  }

  @Test
  void aPassingCaseIsExplainedByWhereItWouldFail() {
    filter = "close";
    Explanation explanation = only(edge("score", "'score': 720, 'name': 'Ada', 'term': 3"));

    assertThat(explanation.passes()).isTrue();
    assertThat(changes(explanation.failing().get(0)))
        .isEqualTo("score 679 (is 720; not yet with 680)");
  }

  @Test
  void aVariantThatHangsOrExitsCostsThatVariantOnly() {
    assertThat(changes(only(edge("perilous", "'score': 2")).turning())).startsWith("score 680");
  }

  @Test
  void aCaseThatThrowsIsExplainedToo() {
    Searched result =
        run(
            "{'method': 'com.acme.desk.Hazards#lends', 'cases': [{'state': {'amount': 1500}, 'expected': {'lends': 1}}]}");

    assertThat(changes(only(result).turning()))
        .isEqualTo("amount 1000 (is 1500; not yet with 1001)");
  }

  @Test
  void frozenFieldsAndRangesBoundTheSearch() {
    vary(0, List.of("score"), List.of());
    assertThat(only(edge("score", "'score': 679, 'name': 'Ada', 'term': 3")).passing()).isEmpty();
    vary(0, List.of(), List.of("score=300..679"));
    assertThat(only(edge("score", "'score': 600, 'name': 'Ada', 'term': 3")).passing()).isEmpty();
  }

  @Test
  void onlyTheFirstFewFailuresAreExplainedAndNoMistakeInACase() {
    String failing =
        "{'state': {'score': 1, 'name': 'Ada', 'term': 3}, 'expected': {'score': true}},";
    Searched result =
        run(
            "{'method': 'com.acme.desk.Edges#score', 'cases': ["
                + failing.replace("'score': true", "'scor': true")
                + failing.repeat(5)
                + "]}");

    assertThat(result.explanations())
        .extracting(Explanation::name)
        .containsExactly("case 2", "case 3", "case 4");
  }

  @Test
  void aFailureThatDependsOnEarlierCasesIsCalledSo() {
    Searched result =
        run(
            """
            {'method': 'com.acme.desk.Edges#first', 'cases': [
              {'state': {'seat': 1}, 'expected': {'first': true}}, {'state': {'seat': 2}, 'expected': {'first': true}}]}""");

    assertThat(result.console()).contains("so it depends on more than its input");
  }

  @Test
  void goesToTheXmlFailureAndToExplainJson() throws IOException {
    edge("score", "'score': 679, 'name': 'Ada', 'term': 3");

    assertThat(written("surefire-reports/TEST-solvi.test.cases.xml"))
        .contains("passes with score 680 (is 679); the paths part at Edges.java", "nearest passing")
        .doesNotContain("on the same path");
    JsonNode explanation = JsonReader.parse(written("solvi/explain.json")).at("/explanations/0");
    assertThat(explanation.get("name").asText()).isEqualTo("close");
    assertThat(explanation.get("tries").asInt()).isGreaterThan(100);
    assertThat(explanation.at("/passing/0/changes").toString())
        .isEqualTo("[{\"path\":\"score\",\"from\":679,\"to\":680}]");
    assertThat(explanation.at("/failing/0/distance").isInt()).isTrue();
  }

  @Test
  void aNumericAnswerIsSteeredToWhatIsExpected() {
    Searched result =
        run(
            "{'method': 'com.acme.desk.Edges#fee', 'cases': [{'state': {'amount': 1000.00}, 'expected': {'fee': 20}}]}");

    assertThat(changes(only(result).turning())).startsWith("amount 800.00 (is 1000.00");
  }

  @Test
  void noEdgeIsInventedForCodeThatKeepsState() {
    Searched result =
        run(
            "{'method': 'com.acme.desk.Edges#screen', 'cases': [{'state': {'id': '1', 'amount': 501}, 'expected': {'screen': 'fine'}}]}");

    assertThat(result.console()).contains("so the code keeps state").doesNotContain("passes with");
  }

  @Test
  void aConditionThatAlreadyHoldsIsNotCalledIrrelevant() {
    assertThat(only(edge("both", "'score': 679, 'income': 60000, 'name': 'Ada'")).irrelevant())
        .containsExactly("name");
  }
}
