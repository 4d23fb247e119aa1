package dev.solvi.engine.internal.worker;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.acme.desk.Screening;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.fuzz.FuzzResult;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.variant.VariantDifference;
import dev.solvi.internal.json.JsonReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("current-jackson")
class FuzzingTest extends SearchFixture {
  private static final String SCREENING =
      """
      {'task': 'com.acme.desk.Screening', 'cases': [{'name': 'plain', 'given': {'bureauScore': 720},
        'state': {'customer': 'c1', 'amount': 1200, 'months': 12}, 'expected': {'approve': true}}]}""";

  @BeforeEach
  void fuzz() {
    vary(0, List.of(), List.of());
    search = search.with(new SearchSettings.Fuzzing(600, false, false));
  }

  private static String tenCases(String method) {
    return IntStream.range(0, 10)
        .mapToObj(
            i ->
                """
                {'name': 'loan %d', 'expected': {'%s': 'approve'}, 'state': {'amount': %d000.00, 'term': %d, 'income': %d,
                 'debts': %d, 'purpose': '%s', 'channel': '%s', 'start': '2026-0%d-15'}}"""
                    .formatted(
                        i,
                        method,
                        5 + i,
                        12 + 6 * i,
                        41_300 + 977 * i,
                        5_150 + 313 * i,
                        i % 2 == 0 ? "New car" : "Kitchen",
                        i % 3 == 0 ? "WEB" : "BRANCH",
                        1 + i % 9))
        .collect(
            joining(",\n", "{'method': 'com.acme.desk.Desk#" + method + "', 'cases': [\n", "]}"));
  }

  private Searched hazard(String method, String state) {
    return hazard(method, "", state);
  }

  private Searched hazard(String method, String header, String state) {
    return run(
        "{'method': 'com.acme.desk.Hazards#%s', %s 'cases': [{'name': 'plain', 'state': {%s}, 'expected': {'%s': 1}}]}"
            .formatted(method, header, state, method));
  }

  @Tag("current-jackson")
  @ParameterizedTest
  @ValueSource(longs = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9})
  void everySeedFindsThePlantedCrashesAndNothingInSoundCode(long seed) {
    vary(seed, List.of(), List.of());
    search = search.with(new SearchSettings.Fuzzing(2000, false, false));

    assertThat(run(tenCases("planted")).problems())
        .containsExactlyInAnyOrder(
            "threw IllegalStateException: term at Desk.java",
            "threw UnsupportedOperationException: keyword at Desk.java",
            "threw IndexOutOfBoundsException: amount at Desk.java",
            "threw ArithmeticException: / by zero at Desk.java");
    Searched sound = run(tenCases("sound"));
    assertThat(sound.goal().verdict()).as(sound::console).isEqualTo(GoalResult.Verdict.PASSED);
    assertThat(sound.fuzz().runs()).isEqualTo(20_000);
    assertThat(sound.fuzz().bound()).isBetween(15_000L, 19_999L);
    assertThat(sound.fuzz().refused()).isPositive();
  }

  @Test
  void aFindingIsShrunkToItsCaseAndTheFilterInItsCommandRepeatsIt() {
    Searched all = run(tenCases("planted"));
    FuzzResult.Finding keyword =
        all.fuzz().findings().stream()
            .filter(finding -> finding.problem().contains("keyword"))
            .findFirst()
            .orElseThrow();

    assertThat(keyword.changes())
        .extracting(VariantDifference::path)
        .containsExactly("purpose", "channel");
    assertThat(all.console())
        .contains(
            "with term 437 (is ",
            "again: mvn solvi:test -Dsolvi.fuzz=600 -Dsolvi.seed=0 -Dsolvi.filter='"
                + keyword.origin()
                + "'");
    filter = keyword.origin();
    assertThat(run(tenCases("planted")).fuzz().findings())
        .extracting(FuzzResult.Finding::asCase)
        .contains(keyword.asCase());
  }

  @Test
  void thePrintedCaseCanBePastedAndFailsTheSameWay() {
    String console = hazard("lends", "'amount': 5").console();
    String pasted =
        console
            .lines()
            .filter(line -> line.startsWith("  as a case: "))
            .findFirst()
            .orElseThrow()
            .substring("  as a case: ".length());
    search = SearchSettings.NONE;

    assertThat(console).contains("with amount 1001 (is 5)");
    assertThat(
            run("{'method': 'com.acme.desk.Hazards#lends', 'cases': [" + pasted + "]}").console())
        .contains("threw NoCredit at Hazards.java", "1 error");
  }

  @Test
  void oneSeedGivesOneResultAndAnotherSeedAnother() {
    String first = run(tenCases("planted")).console();

    assertThat(run(tenCases("planted")).console()).isEqualTo(first);
    vary(1, List.of(), List.of());
    assertThat(run(tenCases("planted")).console().replaceAll("seed.1", ""))
        .isNotEqualTo(first.replaceAll("seed.0", ""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          loops    | 'step': 1             | did not finish within 100,000 steps at Hazards.java | [step 77 (is 1)]
          swallows | 'step': 1             | did not finish within 100,000 steps at Hazards.java | [step 77 (is 1)]
          recurses | 'depth': 1            | threw StackOverflowError at Hazards.java            | [depth 77 (is 1)]
          exits    | 'code': 1             | called System.exit at Hazards.java                  | [code 77 (is 1)]
          ratio    | 'part': 1, 'whole': 1 | ratio is                                            | [whole 0 (is 1)]
          counts   | 'seat': 1             | counts has two answers to one input                 | [seat 77 (is 1)]
          """)
  void findsEachKindOfFault(String method, String state, String problem, String changes) {
    Searched result = hazard(method, state);

    assertThat(result.problems()).singleElement().asString().startsWith(problem);
    assertThat(result.changes()).isEqualTo(changes);
    assertThat(result.fuzz().runs()).as("the other inputs were run").isEqualTo(600);
    assertThat(result.goal().verdict()).isEqualTo(GoalResult.Verdict.FAILED);
  }

  @Test
  void followsSwitchesCollectionsDatesAndNestedValues() {
    assertThat(hazard("switches", "'code': 'x', 'plan': 1").console())
        .contains("with plan 9001 (is 1)", "with code \"perpetual\" (is \"x\")");
    assertThat(hazard("consults", "'country': 'DE', 'zone': 'west'").console())
        .contains("with country \"X", "with zone \"south\"");
    assertThat(hazard("dates", "'start': '2026-01-01', 'end': '2026-02-01'").console())
        .contains("span", "with start \"2031-07-19\"");
    assertThat(hazard("nests", "'items': [{'sku': 'a', 'count': 1}]").changes())
        .contains("'count':333");
  }

  @Test
  void theProjectsOwnValidationIsARefusal() {
    Searched result = hazard("refuses", "'age': 30, 'name': 'Ada', 'city': 'Ulm'");

    assertThat(result.problems()).isEmpty();
    assertThat(result.fuzz().refused()).isPositive();
    assertThat(result.fuzz().unreached()).isEmpty();
  }

  @Test
  void aSubclassTheJdksOwnComplaintAndAnImplicitNullCheckAreNot() {
    assertThat(hazard("parses", "'digits': '1'").problems())
        .singleElement()
        .asString()
        .contains("NumberFormatException");
    assertThat(hazard("looksUp", "'tier': 'SILVER'").problems())
        .singleElement()
        .asString()
        .contains("No enum constant");
    assertThat(hazard("refers", "'name': 'Ada'").problems())
        .singleElement()
        .asString()
        .contains("NullPointerException");
  }

  @Test
  void anExceptionThatTheFileListsOrACaseExpectsIsARefusal() {
    assertThat(hazard("lends", "'rejects': ['NoCredit'],", "'amount': 5").problems()).isEmpty();
    assertThat(
            run("""
                {'method': 'com.acme.desk.Hazards#lends', 'cases': [
                  {'state': {'amount': 5}, 'expected': {'lends': 1}}, {'state': {'amount': 5000}, 'throws': 'NoCredit'}]}""")
                .problems())
        .isEmpty();
  }

  @Test
  void aMethodGetsNullOnlyWhereItIsPlausibleOrAskedFor() {
    assertThat(hazard("trusts", "'name': 'Ada'").problems()).isEmpty();
    assertThat(hazard("orders", "'quantity': 1, 'coupon': 'A', 'country': 'DE'").changes())
        .startsWith("[coupon ");
    assertThat(
            run("""
                {'method': 'com.acme.desk.Edges#word', 'cases': [
                  {'state': {'text': 'a', 'term': 1}, 'expected': {'word': false}}, {'state': {'text': null, 'term': 1}, 'expected': {'word': false}}]}""")
                .changes())
        .isEqualTo("[text null (is 'a')]");
    search = search.with(new SearchSettings.Fuzzing(600, true, false));
    assertThat(hazard("trusts", "'name': 'Ada'").problems())
        .singleElement()
        .asString()
        .contains("NullPointerException");
  }

  @Test
  void aPartThatThrowsIsAWarningUnlessStrictAndABadConfidenceIsAFinding() {
    Searched lenient = run(SCREENING);
    assertThat(lenient.problems()).containsExactly("honest has the confidence 1.5");
    assertThat(lenient.fuzz().warnings())
        .singleElement()
        .extracting(FuzzResult.Finding::problem)
        .asString()
        .startsWith("instalment threw ArithmeticException");
    assertThat(lenient.console())
        .contains("\"given\": {\"bureauScore\": 720}", "1 finding, 1 warning");

    search = search.with(new SearchSettings.Fuzzing(600, false, true));
    assertThat(run(SCREENING).problems()).hasSize(2);
  }

  @Test
  void noVariantReachesAnExternalFactOrAStore() {
    System.clearProperty(Screening.CALLED);
    search = search.with(new SearchSettings.Explaining(1, 300, 0, true));
    String recording =
        SCREENING.replace(
            "'task': 'com.acme.desk.Screening'", "'system': 'com.acme.desk.Screening#recorded'");

    Searched result = run(recording.replace("720", "699"));

    assertThat(result.console()).contains("passes with bureauScore 700 (is 699)");
    assertThat(result.fuzz().runs()).isEqualTo(600);
    assertThat(System.getProperty(Screening.CALLED)).isNull();
    Screening.recorded().ask(Map.of("customer", "c1", "amount", 1, "months", 1));
    assertThat(System.getProperty(Screening.CALLED)).as("as a live decision does").isNotNull();
  }

  @Test
  void frozenFieldsAndRangesAreKeptAndAMisspeltOneIsNamed() {
    vary(0, List.of("channel", "chanel"), List.of("term=1..436", "amount=..50000"));
    Searched result = run(tenCases("planted"));

    assertThat(result.problems())
        .containsExactly("threw ArithmeticException: / by zero at Desk.java");
    assertThat(result.console())
        .contains("No input that was varied is called chanel", "did you mean \"channel\"?")
        .doesNotContain("called channel");
    vary(0, List.of("chanel"), List.of());
    run(tenCases("sound")).goal().fails("did you mean 'channel'?");
    vary(0, List.of("unheardOf"), List.of());
    run(tenCases("sound")).goal().passes("No input that was varied is called unheardOf");
    vary(0, List.of(), List.of("term=9..1"));
    assertThatThrownBy(() -> run(tenCases("sound"))).hasMessageContaining("\"term=9..1\"");
  }

  @Test
  void namesTheBranchesThatNothingReachedButNotTheCompilersOwn() {
    assertThat(hazard("hides", "'pin': 1").console())
        .containsPattern(
            "Branches reached: 1 of 2; nothing took one at\n  Hazards.java:\\d+  if \\(Integer.toString");
    assertThat(hazard("switches", "'code': 'x', 'plan': 1").console())
        .contains("Branches reached: 6 of 6\n");
  }

  @Test
  void aVariantThatEndedAnEarlierJvmIsAFindingAndIsNotRunAgain() {
    var announced = new ArrayList<Integer>();
    crashGuard = item -> announced.add(item) ? null : "";
    hazard("trusts", "'name': 'Ada'");
    int deadly =
        announced.stream().filter(item -> item >= 0).distinct().skip(5).findFirst().orElseThrow();
    crashGuard = item -> item == deadly ? "ended the JVM with exit code 134" : null;

    Searched result = hazard("trusts", "'name': 'Ada'");

    assertThat(result.problems()).containsExactly("ended the JVM with exit code 134");
    assertThat(result.fuzz().runs()).isEqualTo(600);
  }

  @Test
  void findingsAreInTheJsonAndTheXmlWithoutTheSeedInTheirNames() throws IOException {
    hazard("lends", "'amount': 5");

    JsonNode json = JsonReader.parse(written("solvi/test.json"));
    assertThat(json.get("ok").asBoolean()).isFalse();
    assertThat(json.at("/fuzz/runs").asInt()).isEqualTo(600);
    assertThat(json.at("/fuzz/findings/0/state").toString()).isEqualTo("{\"amount\":1001}");
    assertThat(written("surefire-reports/TEST-solvi.test.fuzzing.xml"))
        .contains("failures=\"1\"")
        .containsPattern("name=\"NoCredit at Hazards.java:\\d+\"");
  }

  @Test
  void aSlipInAnInputsConstructorIsAFindingAndItsValidationIsNot() {
    assertThat(hazard("plans", "'amount': 100, 'term': 13").changes())
        .isEqualTo("[term 12 (is 13)]");
  }

  @Test
  void anExceptionFromAnotherThreadIsJudgedAndPlacedByItsCause() {
    assertThat(hazard("awaits", "'seats': 1, 'name': 'Ada'").problems())
        .hasSize(2)
        .allMatch(
            problem -> problem.endsWith("at Hazards.java") && !problem.contains("Completion"));
  }

  @Test
  void triesHalfACentMapKeysMethodReferencesAndRateTables() {
    assertThat(hazard("rounds", "'price': 19.99").problems())
        .singleElement()
        .asString()
        .contains("Rounding necessary");
    assertThat(hazard("extras", "'extras': {'gift': 1}, 'tags': ['new'], 'weight': 1").console())
        .contains("with extras.promo 1 (is absent)", "\"embargo\"", "with weight 7300");
  }

  @Test
  void noBlankTextSlipsThroughAsNull() {
    assertThat(
            hazard("months", "'month': '2026-01', 'id': '00000000-0000-0000-0000-000000000001'")
                .problems())
        .isEmpty();
  }

  @Test
  void theCopyKnowsWhereItsClassesAreAndOneThatBehavesOtherwiseIsAnError() {
    assertThat(hazard("locates", "'n': 1").goal().verdict()).isEqualTo(GoalResult.Verdict.PASSED);

    Searched result = hazard("clings", "'n': 1");
    assertThat(result.console()).contains("cannot be fuzzed: on a second copy of the project");
    assertThat(result.goal().verdict()).isEqualTo(GoalResult.Verdict.FAILED);
  }

  @Test
  void fuzzingThatVariesNothingFails() {
    vary(0, List.of("name"), List.of());
    Searched result = hazard("trusts", "'name': 'Ada'");

    assertThat(result.console()).contains("Fuzzing tested nothing");
    assertThat(result.goal().verdict()).isEqualTo(GoalResult.Verdict.FAILED);
  }

  @Test
  void noMethodIsCalledOnAnObjectThatTheCodeCompares() {
    assertThat(hazard("asserts", "'name': 'Ada'").goal().verdict())
        .isEqualTo(GoalResult.Verdict.PASSED);
  }
}
