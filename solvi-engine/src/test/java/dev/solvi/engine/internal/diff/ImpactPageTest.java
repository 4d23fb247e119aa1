package dev.solvi.engine.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.page.ReportPage;
import dev.solvi.engine.internal.report.Browser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("current-jackson")
class ImpactPageTest extends ImpactFixture {
  @RegisterExtension final Browser browser = new Browser();

  @Test
  void thePageOpensWithThreeSentencesAndShowsSegmentsAsText() throws IOException {
    write("log.csv", read("log.csv").replace(",AT,", "," + Browser.MARKUP + ","));
    impact("by=country", "sum=amount", "favourable=outcome:APPROVE", "limits=changed <= 5%")
        .fails();

    browser.open(page());

    assertThat(browser.texts(".brief p"))
        .hasSize(3)
        .first()
        .asString()
        .startsWith("60 of 110 decisions");
    assertThat(browser.texts(".matrix tbody tr")).containsExactly("APPROVE 55 30", "REFER · 25");
    assertThat(browser.text(".bars")).contains("HU", "75%", Browser.MARKUP);
    assertThat(browser.text(".figures")).contains("broken", "1,000 EUR and 800,000 HUF");
    assertThat(browser.text("#privacy")).contains("segments by country");
    browser.emulate("print", "light");
    assertThat(browser.style("footer", "display")).isEqualTo("none");
    browser.prefer("light");
    browser.resize(375);
    assertThat(browser.scrollsSideways()).isFalse();
  }

  @Test
  void aLaterBuildTakesTheSegmentsOffThePage() throws IOException {
    write("log.csv", read("log.csv").replace(",HU,", ",Hungary,"));
    impact("by=country", "limits=changed <= 60% in each country").fails("Hungary");
    assertThat(page()).content().contains("Hungary");
    Path target = page().getParent().getParent();

    new ReportPage(new ModuleLayout("shop", module, module, List.of(), List.of(), target, boundary))
        .newBuild();

    assertThat(page()).content().doesNotContain("Hungary");
    browser.open(page());
    assertThat(browser.text("#diff")).contains("have been removed", "is broken", "APPROVE → REFER");
  }
}
