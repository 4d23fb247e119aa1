package dev.solvi.engine.internal.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.report.Browser;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("current-jackson")
class HonestyPageTest extends HonestyFixture {
  @RegisterExtension final Browser browser = new Browser();

  @Test
  void showsWhatGotWorseTheMatrixAndTheWrongAnswers() throws IOException {
    edit(SET, "'name': 'd'", "'name': '" + Browser.MARKUP + "'");
    write("gone.honesty.json", read(SET));
    accept();
    Files.delete(module.resolve("gone.honesty.json"));
    knows("hello", Team.SUPPORT, 0.1);
    gate().fails();

    browser.open(module.resolve("target/solvi/index.html"));

    assertThat(browser.text("nav .bad")).isEqualTo("Honesty 2 metrics worse 8 labelled answers");
    assertThat(browser.texts(".confusion td.bad")).containsExactly("2");
    assertThat(browser.text("#honesty"))
        .contains("Confident errors worse 25% 12.5%", Browser.MARKUP, "is gone");
  }
}
