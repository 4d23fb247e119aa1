package dev.solvi.engine.internal.diff;

import static dev.solvi.engine.internal.report.Browser.MARKUP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.report.Browser;
import java.io.IOException;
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

    assertThat(browser.texts(".matrix tr")).containsExactly("was ↓ now → REFER", "APPROVE 2");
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
  void anExplainedDecisionObeysShowValuesToo() throws IOException {
    recordLoans("main.db");
    build(STRICTER);

    explain("main.db", "6").passes();
    browser.open(page());
    assertThat(browser.text("#explain")).contains("another score").doesNotContain("610");

    explain("main.db", "6", "showValues=true").passes();
    browser.open(page());
    assertThat(browser.text("#explain")).contains("score 610 → 620");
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
