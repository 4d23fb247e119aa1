package dev.solvi.engine.internal.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.report.Browser;
import dev.solvi.engine.internal.report.HtmlReport;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("current-jackson")
class CorpusPageTest extends CorpusFixture {
  @RegisterExtension final Browser browser = new Browser();

  @Test
  void aMovedRowAndABrokenCeilingAreShown() throws IOException {
    write(
        """
        {'method': 'com.acme.inbox.Inbox#route',
         'perturbations': [{'name': '%s', 'field': 'text', 'prefix': 'yes ', 'ceiling': 0}],
         'rows': [
          {'state': {'text': 'call me'}, 'answers': {'route': 'callback'}},
          {'state': {'text': 'hm'}, 'answers': {'route': 'callback'}}]}"""
            .formatted(Browser.MARKUP));
    check().fails();

    HtmlReport.update(layout(), new GoalResult(GoalResult.Verdict.FAILED, "", List.of()));
    browser.open(layout().results().resolve("index.html"));

    assertThat(browser.text("nav .bad")).isEqualTo("Cases 1 corpus file failed 2 corpus rows");
    assertThat(browser.text("#test"))
        .contains("1 stable", "1 moved", "real.corpus.json:5", "HUMAN");
    assertThat(browser.text("tr.item")).startsWith(Browser.MARKUP + " failed 2 2 of 0");
  }
}
