package dev.solvi.engine.internal.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.acme.desk.Letters;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SearchSettings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReviewedCasesTest {
  private static final SearchSettings SEARCH =
      SearchSettings.NONE
          .with(new SearchSettings.Fuzzing(20, false, false))
          .with(new SearchSettings.Explaining(3, 50, 0, true));

  @TempDir Path module;
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

  @ParameterizedTest
  @CsvSource({
    "review-0123456789ab.cases.json, '', order",
    "renamed.cases.json, The verdicts of blind review 0123456789ab (checksum 1), order",
    "copied.cases.json, '', reviewed record"
  })
  void anyOneMarkKeepsTheValuesOutOfEveryOutput(String file, String note, String name)
      throws IOException {
    Request.Test test = test(file, note, name);

    for (Request.Goal goal : List.of(test, new Request.ExplainCases(test))) {
      assertThat(run(goal).everything() + printed.toString(UTF_8)).doesNotContain("Erika");
    }
    run(test)
        .fails("1 passed")
        .logs(
            "the answer is not the one that the review chose",
            "the code threw an exception",
            "still expects TODO",
            "-Dsolvi.showValues=true");
  }

  @Test
  void showValuesReportsThemLikeAnyCases() throws IOException {
    Request.Test hidden = test("review-0123456789ab.cases.json", "", "reviewed record");
    var shown =
        new Request.Test(
            hidden.files(), null, null, null, SearchSettings.NONE, List.of(), List.of("true"));

    run(shown).fails().logs("Dear Erika B");

    assertThat(printed.toString(UTF_8)).contains("Erika");
    assertThat(List.of(hidden, shown))
        .map(Request.Goal::isConfidential)
        .containsExactly(true, false);
  }

  @Test
  void theirExplanationsAreMarkedAsProductionData() throws IOException {
    List<Path> files = test("copied.cases.json", "", "reviewed record").files();

    FinishedGoal shown =
        run(new Request.Test(files, null, null, null, SEARCH, List.of(), List.of("true")));

    assertThat(shown.files().get("explain.json")).contains("Erika B", "\"showValues\":[\"true\"]");
  }

  private Request.Test test(String file, String note, String name) throws IOException {
    String cases =
        """
        {"note": "%s", "method": "com.acme.desk.Letters#greeting", "cases": [
          {"name": "%2$s 1", "state": {"name": "Erika A"}, "expected": {"greeting": "Dear Erika A"}},
          {"name": "%2$s 2", "state": {"name": "Erika B"}, "expected": {"greeting": "Hi Erika B"}},
          {"name": "%2$s 3", "state": {"name": "Erika C."}, "expected": {"greeting": "Hi Erika C."}},
          {"name": "%2$s 4", "state": {"name": "Erika D"}, "expected": {"greeting": "TODO"}}]}""";
    Path written = Files.writeString(module.resolve(file), cases.formatted(note, name));
    return new Request.Test(List.of(written), null, null, null, SEARCH, List.of());
  }

  private FinishedGoal run(Request.Goal goal) throws IOException {
    ModuleLayout layout =
        GoalRunner.layout("desk", module, List.of(module), GoalRunner.locationOf(Letters.class));
    PrintStream out = System.out;
    System.setOut(new PrintStream(printed, true, UTF_8));
    try {
      return new GoalRunner(layout)
          .scratch(Files.createTempDirectory(module, "scratch"))
          .withHtmlReport()
          .run(goal);
    } finally {
      System.setOut(out);
    }
  }
}
