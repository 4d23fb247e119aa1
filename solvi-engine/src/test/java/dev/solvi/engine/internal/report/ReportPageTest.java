package dev.solvi.engine.internal.report;

import static dev.solvi.engine.internal.report.Browser.MARKUP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.page.ReportPage;
import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.Keys;

@Tag("current-jackson")
class ReportPageTest extends Results {
  private static final String REGIONS =
      """
      {'systems': [{'name': '%s', 'complete': false, 'domain': [],
        'gaps': [{'where': 'Loan.java:9', 'why': 'a regular expression'}], 'unreachable': [],
        'regions': [
          {'label_path': '1', 'constraints': ['age < 18'], 'invariant': 'DECLINE',
           'model': {'age': 17}, 'model_eval': {'throws': 'TooYoung'}, 'covered_by': ['minor']},
          {'label_path': '2.1', 'constraints': ['age >= 18', 'score >= 680'], 'invariant': 'APPROVE',
           'model': {'age': 18}, 'model_eval': 'APPROVE', 'covered_by': ['good']},
          {'label_path': '2.2', 'constraints': ['age >= 18', 'score < 680'], 'invariant': 'REFER',
           'model': {'age': 18}, 'model_eval': 'REFER', 'covered_by': []}]}]}"""
          .formatted(MARKUP);

  @RegisterExtension final Browser browser = new Browser();

  @Test
  void regionsAreATree() throws IOException {
    ran("regions", REGIONS);

    browser.open(page());

    assertThat(browser.text("h1")).contains(MARKUP);
    assertThat(browser.text("#regions")).contains(MARKUP, "partial", "Not followed at Loan.java:9");
    assertThat(browser.texts(".root > details > summary"))
        .containsExactly("age < 18 → DECLINE 1 case 1", "age >= 18 2 regions");
    assertThat(browser.texts(".root .tree summary"))
        .containsExactly("score >= 680 → APPROVE 1 case 2.1", "score < 680 → REFER no case 2.2");
    browser.click(".root summary");
    assertThat(browser.text(".root .pairs")).contains("{\"age\": 17}", "throws TooYoung");
  }

  @Test
  void aComparisonShowsAnInputWithBothAnswers() throws IOException {
    ran(
        "compare",
        """
        {'verdict': 'different', 'subjects': [{'name': 'Loan#fee', 'verdict': 'different'}],
         'changes': [{'subject': 'Loan#fee', 'constraints': ['id > 0'],
          'model': {'id': 9007199254740993}, 'old': 40.00, 'new': '%s'}]}"""
            .formatted(MARKUP));

    browser.open(page());

    assertThat(browser.texts("#compare dd"))
        .containsExactly("{\"id\": 9007199254740993}", "40.00", '"' + MARKUP + '"');
  }

  @Test
  void aComparisonGivesEachVerdictAndSaysOnceWhatItsChangesShare() throws IOException {
    ran(
        "compare",
        """
        {'verdict': 'different', 'domain': ['score: any int', 'car: true or false'],
         'subjects': [{'name': 'limit', 'verdict': 'equivalent'}, {'name': 'term', 'verdict': 'unknown'},
                      {'name': 'rate', 'verdict': 'different'}],
         'changes': [
           {'subject': 'rate', 'constraints': ['car || van', 'score < 700', 'loyal'], 'model': {},
            'given': {'fx': 1.10}, 'clock': '2026-04-30T09:00:00Z', 'old': 7, 'new': {'refused': true}},
           {'subject': 'rate', 'constraints': ['bike', 'score < 700'], 'model': {}, 'old': 7, 'new': 8}]}""");

    browser.open(page());

    assertThat(browser.texts("#compare h3"))
        .containsExactly("term unknown", "rate different", "limit equivalent");
    assertThat(browser.text("#compare .notice")).isEqualTo("In each of these, score < 700");
    assertThat(browser.texts("#compare .item > summary"))
        .containsExactly("(car || van) and loyal", "bike");
    assertThat(browser.texts("#compare dd"))
        .contains("{\"fx\": 1.10}", "2026-04-30T09:00:00Z", "is refused by the binder");
    browser.click(".domain summary");
    assertThat(browser.text(".domain pre")).isEqualTo("score: any int car: true or false");
    browser.press("p");
    assertThat(browser.texts("#compare h3")).containsExactly("term unknown", "rate different");
  }

  @Test
  void aComparisonMarksOnlyTheMembersThatDiffer() throws IOException {
    ran(
        "compare",
        """
        {'verdict': 'different', 'subjects': [{'name': 'quote', 'verdict': 'different'}],
         'changes': [{'subject': 'quote', 'constraints': [], 'model': {},
          'old': {'zone': 'EU', 'fee': 4.50}, 'new': {'zone': 'EU', 'fee': 7.90}}]}""");
    browser.open(page());

    assertThat(browser.texts("#compare dd")).contains("{\"zone\": \"EU\", \"fee\": 4.50}");
    assertThat(browser.texts("#compare :is(del, ins)"))
        .containsExactly("\"fee\": 4.50", "\"fee\": 7.90");
  }

  @Test
  void manyRegionsAndChangesAreOneLineEachUntilTheyAreUnfolded() throws IOException {
    String formula = "1.0095.pow(termMonths) - 1 != 0 && ".repeat(6) + "term == ";
    ran(
        "regions",
        "{'systems': [{'name': 'loan', 'complete': true, 'regions': [%s]}]}"
            .formatted(
                list(
                    60,
                    n ->
                        "{'constraints': ['%s%d'], 'invariant': '%s', 'model': {}, 'covered_by': [%s]}"
                            .formatted(
                                formula,
                                n,
                                n % 2 == 0 ? "REFER" : "APPROVE",
                                n > 5 ? "'a'" : ""))));
    ran(
        "compare",
        "{'verdict': 'different', 'subjects': [{'name': 'loan', 'verdict': 'different'}], 'changes': [%s]}"
            .formatted(
                list(
                    24,
                    n ->
                        "{'subject': 'loan', 'constraints': ['score >= 680', '%s%d', 'score < 700'], 'model': {}, 'old': {'outcome': 'APPROVE', 'fee': 1}, 'new': {'outcome': 'REFER', 'fee': 1}}"
                            .formatted(formula, n))));

    browser.open(page());

    assertThat(browser.texts(".gist"))
        .containsExactly(
            "24 kinds of input with another answer, all with score >= 680 and score < 700. For example: outcome \"APPROVE\" → \"REFER\".",
            "60 regions, with 2 answers: APPROVE, REFER. 5 regions without a case.");
    assertThat(browser.text("main")).doesNotContain("pow");
    assertThat(browser.top("footer")).isLessThan(900);

    browser.press("/", "different");
    assertThat(browser.texts("#compare .item > summary")).hasSize(24);
    browser.press(Keys.ESCAPE, "/", "\"term == 24\"");
    assertThat(browser.texts(".item > summary")).hasSize(2).allMatch(row -> row.contains("== 24"));
  }

  @Test
  void theKeysStayWhereTheReaderIs() throws IOException {
    ran("test", cases(200));
    browser.open(page());
    browser.click("details.group > summary");
    String row = ".tree > :nth-child(100)";

    browser.scrollTo(row);
    long top = browser.top(row);
    browser.press("/");
    assertThat(browser.top(row)).isEqualTo(top);

    browser.press(Keys.ENTER, "j");
    assertThat(browser.text(":focus")).containsPattern("order (99|100|101) ");

    browser.click(".tree > :nth-child(105) summary");
    browser.click(".tree > :nth-child(105) dd");
    browser.press("j");
    assertThat(browser.text(":focus")).contains("order 106");
  }

  @Test
  void aDarkPagePrintsDarkOnWhite() throws IOException {
    ran("test", cases(3));
    browser.open(page());
    String ink = browser.style("body", "color");

    browser.emulate("print", "dark");
    assertThat(browser.style("body", "color")).isEqualTo(ink);

    browser.prefer("light");
    browser.press("t");
    browser.emulate("print", "light");
    assertThat(browser.style("body", "color")).isEqualTo(ink);
  }

  @Test
  void explanationsThatShowedValuesLeaveAWordBehind() throws IOException {
    ran("explain", "{'showValues': ['true'], 'explanations': [{'name': 'MARKER'}]}");

    new ReportPage(layout()).newBuild();

    assertThat(page()).content().doesNotContain("MARKER");
    browser.open(page());
    assertThat(browser.text("#explain")).contains("run the explain goal again");
  }

  @Test
  void aDecisionWithoutARegionIsRed() throws IOException {
    ran("regions", "{'systems': [{'name': 'fee', 'complete': true, 'regions': []}]}");

    browser.open(page());

    assertThat(browser.text("nav .bad")).contains("0 regions");
  }

  @Test
  void aSolvedMutantShowsItsCase() throws IOException {
    ran(
        "mutate",
        """
        {'ok': true, 'score': 0, 'mutants': [{'id': 'a', 'method': 'Loan#fee', 'line': 3, 'change': '1 -> 2',
          'status': 'survived', 'solved': 'case', 'solution': 'score=680 gives 1, not 2'}]}""");

    browser.open(page());
    browser.click(".mutants summary");

    assertThat(browser.text(".mutants"))
        .contains("the solver found a case", "new case score=680 gives 1, not 2");
  }

  @Test
  void casesThatNoServiceWasSentAreNotGreenAndAFilterForTheCodeIsNotRed() throws IOException {
    ran(
        "test",
        """
        {'ok': true, 'cases': 1, 'passed': 1, 'skipped': 5,
         'files': [{'path': 'a', 'cases': []}, {'path': 'web', 'cases': [], 'skipped': 5}]}""");
    browser.open(page());
    assertThat(browser.text("nav .warn"))
        .isEqualTo("Cases 1 passed 1 case in 1 file; 5 not sent to the service");
    assertThat(browser.text("#test")).contains("Not run here: 5 cases");

    ran("integration-test", "{'ok': false, 'cases': 0, 'filtered': 5, 'files': []}");
    browser.open(page());
    assertThat(browser.text("nav .good")).startsWith("Cases");
    assertThat(browser.text("#test")).doesNotContain("Not run here", "skipped");
    assertThat(browser.text("nav .quiet")).startsWith("Service none ran");
  }

  @Test
  void theKeyboardFiltersMovesAndOpens() throws IOException {
    ran("test", cases(3));
    ran("regions", REGIONS);
    browser.open(page());

    browser.press("/", "EU/ order 2");
    assertThat(browser.texts(".item")).containsExactly("passed order 2 line 2");
    assertThat(browser.texts("h2")).containsExactly("Cases");
    browser.press(Keys.ENTER, "j", "j", Keys.ENTER);
    assertThat(browser.text(".item")).contains("order 2", "fee 40.00");

    browser.press("/", "nowhere");
    assertThat(browser.text("main")).contains("Nothing matches");

    browser.press(Keys.ESCAPE, "p");
    assertThat(browser.texts(".item > summary"))
        .containsExactly("failed order 3 line 3", "score < 680 → REFER no case 2.2");

    browser.press("p", "2", "j");
    assertThat(browser.text(":focus")).startsWith("age < 18");
    browser.press("1", "j", "j", "k");
    assertThat(browser.text(":focus")).startsWith("failed order 3");
  }

  @Test
  void theThemeFollowsTheSystemUntilItIsSwitched() throws IOException {
    ran("test", cases(3));
    browser.open(page());
    assertThat(browser.isDark()).isFalse();

    browser.prefer("dark");
    assertThat(browser.isDark()).isTrue();

    browser.press("t");
    browser.open(page());
    assertThat(browser.isDark()).isFalse();
  }

  @Test
  void aSectionThatAnEarlierBuildLeftSaysSo() throws Exception {
    ran("regions", REGIONS);
    Thread.sleep(2); // the page compares times in milliseconds
    new ReportPage(layout()).newBuild();
    ran("test", cases(1));

    browser.open(page());

    assertThat(browser.texts("nav h4")).containsExactly("Cases", "Regions earlier build");
  }

  @Test
  void casesFromAReviewAreProductionDataWhateverTheirFileIsCalled() throws IOException {
    ran("test", cases(2));
    browser.open(page());
    assertThat(browser.count("#privacy")).isZero();

    ran("test", cases(2).replace("order 2", "reviewed record 107"));
    browser.open(page());
    assertThat(browser.text("#privacy.warn"))
        .contains("holds production data: the cases of a blind review");
  }

  @Test
  void thePageFitsAPhone() throws IOException {
    ran("test", cases(3));
    ran("regions", REGIONS);
    browser.resize(380);

    browser.open(page());

    assertThat(browser.scrollsSideways()).isFalse();
  }

  @Test
  void theOneFailureOfManyCasesIsShownAndTheRestAreCounted() throws IOException {
    ran("test", cases(20_000));

    browser.open(page());

    assertThat(browser.text("#test"))
        .contains("order 20000", "fee: expected 41", "19,999 passed")
        .containsPattern("and 1\\d,\\d{3} more cases; all are in test.json");
  }

  @Test
  void aDamagedResultFileCostsOnlyItsSection() throws IOException {
    ran("test", cases(1));
    ran("diff", "{'groups': [");

    browser.open(page());

    assertThat(browser.texts("nav strong")).containsExactly("1 failed", "unreadable");
    assertThat(browser.errors()).hasSize(1);
  }
}
