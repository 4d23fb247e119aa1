package dev.solvi.engine.internal.diff;

import static dev.solvi.engine.internal.report.Browser.MARKUP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.report.Browser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.Keys;

@Tag("current-jackson")
class ReviewPageTest extends ReviewFixture {
  @RegisterExtension final Browser browser = new Browser();

  @Test
  void aFullRoundGoesFromThePageToTheTallyAndTheCases() throws Exception {
    recordLoans("main.db");
    build(REVISED);
    make("main.db", 0, 40).passes();

    browser.open(packed(".html"));
    browser.press("w", "a bank's " + MARKUP, Keys.ESCAPE);
    judge();
    judge();

    browser.open(packed(".html"));
    assertThat(browser.text("h2")).isEqualTo("Decision 3 of 5");
    assertThat(browser.text("#progress")).isEqualTo("2 of 5 judged");
    judge();
    judge();
    judge();
    assertThat(browser.text("#message")).contains("Every decision has a verdict");
    browser.press("s");

    readBack(browser.awaitDownload(verdictsName()))
        .passes()
        .says("2 for the old answer, 3 for the new, 0 both, 0 neither, 0 open");
    assertThat(packed(".cases.json")).content().contains("a bank's " + MARKUP);
    assertThat(reviewedCases())
        .hasSize(5)
        .filteredOn(theCase -> !theCase.ok())
        .hasSize(2)
        .allMatch(theCase -> theCase.problems().toString().contains("expected APPROVE, got REFER"));

    browser.open(page());
    assertThat(browser.texts("#review tbody tr"))
        .satisfiesExactly(
            row -> assertThat(row).startsWith("limit: code changed").endsWith(" 0 3 0 0 0"),
            row -> assertThat(row).startsWith("outcome: code changed").endsWith(" 2 0 0 0 0"));
  }

  @Test
  void savedVerdictsGoOnInAnotherBrowserAndThoseOfAnotherReviewDoNot() throws Exception {
    recordLoans("main.db");
    build(REVISED);
    make("main.db", 0, 40).passes();
    browser.open(packed(".html"));
    browser.click("[data-choice=A]");
    browser.press("n", Keys.ENTER, Keys.ARROW_LEFT, Keys.ARROW_LEFT, "o", Keys.ENTER, "s");
    Path saved = browser.awaitDownload(verdictsName());

    browser.forget();
    browser.open(packed(".html"));
    browser.upload(write("other.json", "{'version': 1, 'review': 'other', 'verdicts': []}"));
    browser.awaitText("#message", "other.json was not loaded: it belongs to review other");
    assertThat(browser.text("#progress")).isEqualTo("0 of 5 judged");
    browser.upload(saved);
    browser.awaitText("#message", "Loaded 2 verdicts");

    assertThat(browser.text("h2")).isEqualTo("Decision 3 of 5");
    readBack(saved).passes().says("1 both, 1 neither, 3 open");
  }

  @Test
  void noVerdictIsCastByADoubleClickOrByTypingAndEachCanBeUndone() throws Exception {
    openAReview();

    browser.doubleClick("[data-choice=A]");
    assertThat(browser.text("#progress")).isEqualTo("1 of 5 judged");

    browser.press("no, a bad loan", Keys.ENTER, Keys.ESCAPE);
    assertThat(browser.value("textarea")).isEqualTo("no, a bad loan\n");
    browser.press("b", Keys.ESCAPE, Keys.ENTER, "b", Keys.ARROW_RIGHT, Keys.ENTER, "o");
    assertThat(browser.text("#progress")).isEqualTo("1 of 5 judged");
    assertThat(browser.text(".proposed")).isEqualTo("Both are fineEnter");

    browser.press(Keys.ENTER);
    assertThat(browser.text("#progress")).isEqualTo("2 of 5 judged");
    browser.pressWithControl("z");
    assertThat(browser.texts("h2, #progress")).containsExactly("1 of 5 judged", "Decision 3 of 5");
    browser.click("header button");
    browser.open(packed(".html"));
    assertThat(browser.texts("h2, #progress")).containsExactly("0 of 5 judged", "Decision 1 of 5");
  }

  @Test
  void savingMovesNoButtonAndLoadingOverwritesNoVerdictUnasked() throws Exception {
    openAReview();
    browser.press("a", Keys.ENTER, "a", Keys.ENTER);
    long top = browser.top(".choices");

    browser.click(".primary");
    Path saved = browser.awaitDownload(verdictsName());
    assertThat(browser.text("#message")).startsWith("Saved");
    assertThat(browser.top(".choices")).isEqualTo(top);
    browser.press("w", "later", Keys.ESCAPE);
    assertThat(browser.text("#message")).isEmpty();

    browser.press(Keys.ARROW_LEFT, "b", Keys.ENTER);
    browser.upload(saved);
    browser.awaitText("#message", "Kept yours where the file has another: decision 2.");
    assertThat(browser.attribute(".steps :nth-child(2)", "title")).isEqualTo("B is right");
    assertThat(browser.value("textarea")).isEqualTo("later");

    browser.click("#message button");
    assertThat(browser.attribute(".steps :nth-child(2)", "title")).isEqualTo("A is right");
    browser.pressWithControl("z");
    assertThat(browser.attribute(".steps :nth-child(2)", "title")).isEqualTo("B is right");
  }

  private void openAReview() throws IOException {
    recordLoans("main.db");
    build(REVISED);
    make("main.db", 0, 40).passes();
    browser.open(packed(".html"));
  }

  @Test
  void markupStaysTextAndNumbersStayExact() throws Exception {
    build(
        new ShopClass(
            "Echo",
            "public class Echo { public String say(String text, long id, BigDecimal sum) { return text; } }"));
    write(
        "log.jsonl",
        "{'state': {'text': '%s', 'id': 9007199254740993, 'sum': 40.00, '%s': 1}, 'answers': {'say': 'x\\u001b'}}"
            .formatted(MARKUP, MARKUP));
    make("log.jsonl", 0, 40, "method=shop.Echo#say").passes();

    browser.prefer("dark");
    browser.resize(380);
    browser.open(packed(".html"));

    assertThat(browser.texts(".input tr"))
        .containsExactly("text " + MARKUP, "id 9007199254740993", "sum 40.00", MARKUP + " 1");
    assertThat(browser.texts(".differs td")).containsExactlyInAnyOrder(MARKUP, "x\\u001b");
    assertThat(browser.isDark()).isTrue();
    assertThat(browser.scrollsSideways()).isFalse();
  }

  /** From the page alone, prefers an approval, which is old, and a higher limit, which is new. */
  private void judge() {
    List<String> sides = browser.texts(".differs td");
    boolean first =
        sides.contains("APPROVE")
            ? sides.get(0).equals("APPROVE")
            : Integer.parseInt(sides.get(0)) > Integer.parseInt(sides.get(1));
    browser.press(first ? "a" : "b", Keys.ENTER);
  }

  private String verdictsName() throws IOException {
    return packed(".html").getFileName().toString().replace(".html", ".verdicts.json");
  }
}
