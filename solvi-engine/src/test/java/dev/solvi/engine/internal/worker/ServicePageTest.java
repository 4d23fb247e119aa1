package dev.solvi.engine.internal.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.report.Browser;
import dev.solvi.engine.internal.report.HtmlReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("current-jackson")
class ServicePageTest extends ServiceFixture {
  @RegisterExtension final Browser browser = new Browser();

  @Test
  void aWrongReplyIsShownAsTextAndWithoutTheToken() throws IOException {
    properties.put("env.TOKEN", "hush-hush");
    service =
        (exchange, state) ->
            reply(
                exchange,
                200,
                state.has("score")
                    ? "{'outcome': 'APPROVE'}"
                    : "{'outcome': 'hush-hush " + Browser.MARKUP + "'}");

    show(
        run(
            URL + ", 'headers': {'X-Token': '${env.TOKEN}'}",
            APPROVED,
            "{'name': 'no score', 'state': {}, 'expected': {'outcome': 'REFER'}}"));

    assertThat(browser.text("nav .bad")).isEqualTo("Service 1 failed 2 cases in 1 file");
    assertThat(browser.text("#integration-test")).contains("no score", "*** " + Browser.MARKUP);
    assertThat(Files.readString(page())).doesNotContain("hush");
  }

  @Test
  void aStoreThatWasNotCheckedTurnsPassingCasesRed() throws IOException {
    timeout = Duration.ofSeconds(2);

    show(run(URL + ", 'store': 'absent.db'", APPROVED));

    assertThat(browser.text("nav .bad")).startsWith("Service");
    assertThat(browser.text(".notice.bad")).contains("the service's store was not checked");
  }

  private void show(FinishedGoal result) {
    HtmlReport.update(layout(), result.outcome());
    browser.open(page());
  }

  private Path page() {
    return layout().results().resolve("index.html");
  }
}
