package dev.solvi.engine.internal.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.report.Browser;
import dev.solvi.engine.internal.report.HtmlReport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("current-jackson")
class MutantsPageTest extends MutationFixture {
  @RegisterExtension final Browser browser = new Browser();

  @Test
  void mutantsSitOnTheirLines() throws IOException {
    compile(
        """
        public class Rules {
          // <script>alert(1)</script><b id=injected>
          static boolean decide(int score) {
            return score >= 680;
          }
        }
        """);
    cases("'score': 700 -> true", "'score': 679 -> false");
    mutate().fails();
    Path target = module.resolve("target");
    HtmlReport.update(
        new ModuleLayout("shop", module, module, List.of(module.resolve("src")), List.of(), target),
        GoalResult.broken(""));

    browser.open(target.resolve("solvi/index.html"));

    assertThat(browser.text("nav .bad")).isEqualTo("Mutants 80% killed 1 of 5 mutants alive");
    assertThat(browser.text(".line > summary"))
        .startsWith("4")
        .contains("return score >= 680;", "1 survived", "4 killed");
    assertThat(browser.text(".listing")).contains("// <script>alert(1)</script>");
    browser.press("p");
    assertThat(browser.texts(".line .item"))
        .containsExactly("survived score >= 680 -> score > 680");
  }
}
