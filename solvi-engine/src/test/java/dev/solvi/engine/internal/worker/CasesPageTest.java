package dev.solvi.engine.internal.worker;

import static dev.solvi.engine.internal.report.Browser.MARKUP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.report.Browser;
import dev.solvi.engine.internal.report.HtmlReport;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("current-jackson")
class CasesPageTest extends SearchFixture {
  @RegisterExtension final Browser browser = new Browser();

  @BeforeEach
  void explain() {
    vary(0, List.of(), List.of());
    search = search.with(new SearchSettings.Explaining(3, 300, 0, true));
  }

  @Test
  void aFailureShowsItsVariantsAndThePathsOnTheSource() {
    show(
        """
        {'method': 'com.acme.desk.Edges#score', 'cases': [
          {'name': 'fine', 'state': {'score': 700, 'name': 'Ada', 'term': 3}, 'expected': {'score': true}},
          {'name': '%s', 'state': {'score': 679, 'name': 'Ada', 'term': 3}, 'expected': {'score': true}}]}"""
            .formatted(MARKUP));

    assertThat(browser.texts("nav strong")).containsExactly("1 failed");
    assertThat(browser.text("#test"))
        .contains(MARKUP, "score: expected true", "passes with score 679 → 680");
    assertThat(browser.text(".listing")).contains("com/acme/desk/Edges.java");
    assertThat(browser.text(".code:has(.badge)")).contains("// edge", "the paths part here");
    assertThat(browser.texts(".fields > div"))
        .containsExactly("score 679 decides", "name Ada", "term 3");
    assertThat(browser.text("#test"))
        .contains("A distance counts the lines")
        .doesNotContain("fails with", "distance 0");
  }

  @Test
  void aModelsVariantsAreHeatMaps() {
    show(
        """
        {'method': 'com.acme.models.Grader#linear',
         'model': {'range': [0, 10], 'step': 1, 'shape': [1, 3]},
         'cases': [{'name': 'close', 'state': {'marks': [3, 2, 5]}, 'expected': {'label': 1}}]}""");

    assertThat(browser.texts("figcaption").get(0)).isEqualTo("the input loss 4.51");
    assertThat(browser.texts("figcaption").get(1)).startsWith("passes");
    assertThat(browser.attribute("figure:nth-child(2) .heatmap", "viewBox")).isEqualTo("0 0 3 1");
    assertThat(browser.texts("figure:nth-child(2) rect.info")).containsExactly("marks[0]: 3 → 6");
  }

  @Test
  void aFuzzFindingTurnsPassingCasesRed() {
    search = search.with(new SearchSettings.Fuzzing(100, false, true));
    show(
        """
        {'task': 'com.acme.credit.Credit', 'cases': [
          {'state': {'debt': 1, 'income': 10, 'age': 30}, 'ask': ['outcome'], 'expected': {'outcome': 'APPROVE'}}]}""");

    assertThat(browser.text("nav .bad strong")).contains("fuzz finding");
    assertThat(browser.text("#test")).contains("ArithmeticException", "income 10 → 0");
  }

  @Test
  void aBrokenFileSaysWhy() {
    show("{'method': 'com.acme.desk.Edges#score', 'cases': [{'state': {}, '" + MARKUP + "': 1}]}");

    assertThat(browser.count("nav .bad")).isOne();
    assertThat(browser.text(".notice.bad")).contains("</script><script>");
  }

  private void show(String cases) {
    HtmlReport.update(layout(), run(cases).goal().outcome());
    browser.open(layout().results().resolve("index.html"));
  }
}
