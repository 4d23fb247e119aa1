package dev.solvi.engine.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.page.ReportPage;
import dev.solvi.engine.internal.protocol.GoalResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;

class HtmlReportTest extends Results {
  @Test
  void theConsoleNamesThePageOnceInABuild() throws IOException {
    assertThat(ran("test", cases(1)).lines())
        .map(GoalResult.Line::text)
        .containsExactly("Report: target/solvi/index.html");
    assertThat(ran("mutate", "{}").lines()).isEmpty();

    new ReportPage(layout()).newBuild();

    assertThat(ran("diff", "{}").lines()).hasSize(1);
  }

  @Test
  void aSectionGoesWithItsResultAndThePageWithItsLastSection() throws IOException {
    var report = new ReportPage(layout());
    ran("test", cases(1));
    ran("diff", "{'baseline': 'MARKER'}");
    assertThat(page()).content().contains("order 1", "MARKER");

    Files.delete(report.resultOf("diff"));
    report.drop("diff");
    assertThat(page()).content().contains("order 1").doesNotContain("MARKER");

    Files.delete(report.resultOf("test"));
    report.drop("test");
    assertThat(page()).doesNotExist();
  }

  @Test
  void theValuesThatOneBuildAllowedAreNotInThePageOfTheNext() throws IOException {
    ran("diff", "{'showValues': ['name'], 'baseline': 'MARKER'}");
    ran("test", cases(1));
    assertThat(page()).content().contains("MARKER");

    new ReportPage(layout()).newBuild();
    assertThat(page()).content().doesNotContain("MARKER");
    ran("mutate", "{}");

    assertThat(page()).content().contains("order 1").doesNotContain("MARKER");
  }

  @Test
  void aResultThatIsRewrittenWithinOneTickOfTheFileSystemsClockGetsANewSection()
      throws IOException {
    var report = new ReportPage(layout());
    ran("diff", "{'baseline': 'FIRST'}");
    Path result = report.resultOf("diff");
    var time = Files.getLastModifiedTime(result);

    Files.writeString(result, Files.readString(result).replace("FIRST", "LATER"));
    Files.setLastModifiedTime(result, time);

    assertThat(report.lacks("diff")).isTrue();
  }

  @Test
  void valuesStayOffTheNextBuildsPageThoughACacheHasRestoredTheResultsWithNewTimes()
      throws IOException {
    ran("diff", "{'showValues': ['name'], 'baseline': 'MARKER'}");
    var report = new ReportPage(layout());
    Files.setLastModifiedTime(report.resultOf("diff"), FileTime.fromMillis(0));

    report.newBuild();
    ran("test", cases(1));

    assertThat(page()).content().contains("order 1").doesNotContain("MARKER");
  }

  @Test
  void thePageNeedsNoOtherFileAndMayLoadNone() throws IOException {
    ran("test", cases(1));

    assertThat(page())
        .content()
        .contains("default-src 'none'")
        .doesNotContain("src=", "<link", "@import", "url(", "<b id=injected>");
  }

  @Test
  void aPageThatCannotBeWrittenLeavesTheVerdict() throws IOException {
    Files.createDirectories(page().resolve("in the way"));

    GoalResult outcome = ran("test", cases(1));

    assertThat(outcome.verdict()).isEqualTo(GoalResult.Verdict.PASSED);
    assertThat(outcome.lines().get(0).text()).startsWith("The HTML report cannot be written");
  }

  @Test
  void thePageStaysUnderFiveMegabytesWithEveryListOverflowing() throws IOException {
    // Each < takes six bytes in a page.
    String text = "'text': '" + "<".repeat(400) + "'";
    String plain = list(300, n -> "{" + text + "}");
    String mixed = plain + "," + list(300, n -> "{'ok': false, " + text + "}");
    String files =
        "{'files': [{'cases': [%s]}, %s], 'corpora': [%s], 'fuzz': {'findings': [%s]}}"
            .formatted(mixed, mixed, mixed, plain);

    ran("test", files);
    ran("integration-test", files);
    ran("explain", "{'explanations': [%s]}".formatted(plain));
    ran(
        "diff",
        "{'groups': [%1$s], 'acceptedGroups': [%1$s], 'notRerun': [%1$s], 'decisions': [%1$s], 'catalogs': [%1$s]}"
            .formatted(plain));
    ran("review", "{'causes': [%s]}".formatted(plain));
    ran("compare", "{'changes': [%s]}".formatted(plain));
    ran("mutate", "{'mutants': [%s]}".formatted(mixed));
    ran("regions", "{'systems': [{'regions': [%s]}]}".formatted(plain));

    // The source that two sections quote takes up to a quarter of a megabyte in each.
    assertThat(Files.size(page())).isBetween(2_000_000L, 4_500_000L);
  }
}
