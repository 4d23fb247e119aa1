package dev.solvi.engine.internal.diff;

import static dev.solvi.engine.internal.report.Browser.MARKUP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.page.ReportPage;
import dev.solvi.engine.internal.report.Browser;
import dev.solvi.engine.internal.worker.FinishedGoal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("current-jackson")
class DiffPageTest extends DiffFixture {
  @RegisterExtension final Browser browser = new Browser();

  @Test
  void aDiffShowsItsMatrixItsShiftsAndTheCausesOnTheGraph() throws IOException {
    recordLoans("main.db");
    build(
        ShopClass.LOANS
            .with("score / 10", "score / 10 - 2")
            .with("score * 5L", "score * 5L + (score > 600 ? 40 : score < 590 ? -7 : 0)"));
    diff("main.db").fails();

    browser.open(page());

    assertThat(browser.texts(".matrix tr"))
        .containsExactly(
            "was ↓ now → APPROVE DECLINE REFER", "APPROVE 4 · 2", "DECLINE · 1 ·", "REFER · · 3");
    assertThat(browser.attribute(".histogram", "aria-label")).isEqualTo("5 up by 1 to 2%");
    assertThat(browser.text("#diff")).contains("Not drawn: 3 decisions");
    assertThat(browser.text("#privacy")).contains("holds no input");
    assertThat(browser.texts(".graph .cause text:first-of-type")).containsOnly("points", "limit");
    assertThat(browser.count(".graph .lit[data-name=outcome]")).isOne();
    assertThat(browser.count(".graph [data-name=adult]:not(.lit)")).isOne();

    diff("main.db", "showValues=limit").fails();
    browser.open(page());

    assertThat(browser.attribute(".histogram", "aria-label")).contains("down by 0 to 1%");
    assertThat(browser.text("#diff")).doesNotContain("Not drawn");
    assertThat(browser.text("#privacy")).contains("holds production data: limit");
  }

  @Test
  void aCauseIsShownAsItsEditedLine() throws IOException {
    String against = build(ShopClass.LOANS);
    recordLoans("main.db");
    build(STRICTER);
    diff("main.db", against).fails();

    browser.open(page());

    assertThat(browser.text("#diff"))
        .containsPattern("Loans.java:6 +points >= 60 +is now +points >= 62");
    assertThat(browser.texts(".graph .cause text:first-of-type")).containsOnly("outcome");
  }

  @Test
  void aGroupSaysWhereItLies() throws IOException {
    var code =
        new ShopClass("Gate", "public class Gate { public boolean of(int n) { return n >= 20; } }");
    String against = build(code);
    write("log.jsonl", lines(40, n -> "{'state': {'n': " + n + "}, 'answers': " + (n >= 20) + "}"));
    build(code.with("20", "30"));
    diff("log.jsonl", "method=shop.Gate#of", against).fails();

    browser.open(page());

    assertThat(browser.text("#diff")).contains("where 20 <= n < 30 (all 10 decisions there)");
  }

  @Test
  void valuesAppearOnlyIfAllowedAndThenAsText() throws IOException {
    build(
        new ShopClass(
            "Echo", "public class Echo { public String say(String text) { return text; } }"));
    write("log.jsonl", "{'state': {'text': '" + MARKUP + "'}, 'answers': {'say': 'hello'}}");

    diff("log.jsonl", "method=shop.Echo#say").fails();
    assertThat(page()).content().doesNotContain("alert(1)", "hello");
    browser.open(page());
    assertThat(browser.text("#diff")).contains("(text) → (text)");
    assertThat(browser.count(".matrix")).isZero();

    diff("log.jsonl", "method=shop.Echo#say", "showValues=true").fails();
    browser.open(page());
    assertThat(browser.text("#diff")).contains("</script><script>alert(1)", "hello");
  }

  @Test
  void anExampleHasItsWholeInputWithWhatFeedsTheCauseMarked() throws IOException {
    recordLoans("main.db");
    build(STRICTER);

    diff("main.db", "showValues=true").fails();
    browser.open(page());
    assertThat(browser.texts(".examples .fields > div"))
        .containsExactlyInAnyOrder("age 21", "score 600 feeds the cause");

    diff("main.db", "showValues=age").fails();
    browser.open(page());
    assertThat(browser.texts(".examples .fields > div")).containsExactly("age 21");
  }

  @Test
  void readsArePartOfTheInputIfEverythingIsAllowed() throws Exception {
    String against = build(WatchedCallsTest.DESK);
    serve("Desk", "prod.jsonl");
    build(WatchedCallsTest.DESK.with("score < 700", "score < 710"));
    String method = "method=shop.Desk#decide";

    diff("prod.jsonl", method, against, "showValues=true").fails();
    browser.open(page());
    assertThat(browser.texts(".deciding")).containsOnly("bureau.score 700 feeds the cause");

    explain("prod.jsonl", "3", method, "showValues=true").passes();
    browser.open(page());
    assertThat(browser.texts(".deciding")).containsExactly("bureau.score 700 decides");

    diff("prod.jsonl", method, "showValues=amount").fails();
    assertThat(FinishedGoal.dataOf(Files.readString(page()))).doesNotContain("given", "Marker");
  }

  @Test
  void aLongInputIsNotCutBeforeTheFieldThatTheEditNames() throws IOException {
    var gate =
        new ShopClass(
            "Gate",
            """
        public class Gate {
          public record Person(String story, int score) {}
          public boolean opens(Person person, int term) { return person.score() >= 680; }
        }""");
    String against = build(gate);
    String story = MARKUP + " and so on".repeat(20);
    write(
        "log.jsonl",
        "{'state': {'person': {'story': '%s', 'score': 690}, 'term': 12}, 'answers': {'opens': true}}"
            .formatted(story));
    build(gate.with("680", "700"));
    diff("log.jsonl", "method=shop.Gate#opens", against, "showValues=true").fails();

    browser.open(page());

    assertThat(browser.texts(".examples .fields > div"))
        .containsExactly("person.story " + story, "person.score 690 feeds the cause", "term 12");
  }

  @Test
  void theNextBuildLeavesARedDiffOnThePageAsItWouldBeWithoutValues() throws IOException {
    build(
        new ShopClass(
            "Fees",
            """
        public class Fees {
          public record Bill(Map<String, Integer> byCustomer, String text) {}
          public Bill bill(String name) {
            return new Bill(Map.of(name, 7001, name + 2, 7001), name);
          }
        }"""));
    String line =
        "{'state': {'name': 'Marker%1$d'}, 'answers': {'byCustomer': {'Marker%1$d': 5000, 'Marker%1$d2': 5000}, 'text': 'Marker'}}";
    write(
        "log.jsonl",
        lines(3, line::formatted)
            + "{'state': {'name': ['Marker']}, 'answers': {'text': 'Marker'}}");
    diff("log.jsonl", "method=shop.Fees#bill").fails();
    browser.open(page());
    List<String> valueFree = browser.texts("#diff tbody tr");
    diff("log.jsonl", "method=shop.Fees#bill", "showValues=true").fails();
    assertThat(page()).content().contains("Marker1", "2001");

    Path target = page().getParent().getParent();
    new ReportPage(new ModuleLayout("shop", module, module, List.of(), List.of(), target))
        .newBuild();

    assertThat(FinishedGoal.dataOf(Files.readString(page())).replaceAll("\\d{13}", ""))
        .doesNotContain("Marker", "2001", "7001");
    browser.open(page());
    assertThat(browser.text("nav .bad")).contains("earlier build", "3 changed");
    assertThat(browser.texts("#diff tbody tr")).hasSize(3).isEqualTo(valueFree);
    assertThat(browser.text("#diff")).contains("have been removed");
    assertThat(browser.text("#privacy")).contains("holds no input");
  }

  @Test
  void anExplainedDecisionObeysShowValuesToo() throws IOException {
    recordLoans("main.db");
    build(STRICTER);

    explain("main.db", "6").passes();
    browser.open(page());
    assertThat(browser.text("#explain")).contains("another score").doesNotContain("610");

    explain("main.db", "6", "showValues=true").passes();
    browser.open(page());
    assertThat(browser.text("#explain")).contains("score 610 decides", "score 610 → 620");
    assertThat(browser.text("#privacy")).contains("holds production data");
  }

  @Test
  void aFaultyBaselineIsNotShownAsUnchanged() throws Exception {
    recordLoans("main.db");
    diff("main.db", "minCount=11").fails();

    browser.open(page());

    assertThat(browser.text("nav .bad strong")).isEqualTo("failed");
    assertThat(browser.text(".notice.bad")).contains("solvi.minCount");
  }
}
