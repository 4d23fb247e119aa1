package dev.solvi.toy;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.protocol.Commands;
import dev.solvi.engine.internal.protocol.DiffLimits;
import dev.solvi.engine.internal.protocol.DiffSelection;
import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.LogicSources;
import dev.solvi.engine.internal.protocol.RefactoringSettings;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.protocol.SubjectSelection;
import dev.solvi.engine.internal.run.CrashGuards;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.worker.Goals;
import dev.solvi.hardening.Samples;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The engine knows nothing of this package but what META-INF/services says. */
class ExtensionPointsTest {
  private static final String ROWS =
      "weight=3 -> band=small\nweight=5 -> band=small\nweight=9 -> band=large\n";

  @TempDir Path module;

  @BeforeEach
  void aTableItsCasesAndABaseline() throws IOException {
    Files.writeString(module.resolve("parcels.txt"), "5 small\n30 large\n");
    Files.writeString(module.resolve("parcels.cases.arrows"), "bands=parcels.txt\n" + ROWS);
    Files.writeString(module.resolve("prod.arrows"), ROWS);
  }

  @Test
  void aToySubjectRunsTheCasesOfAToyFormat() throws IOException {
    assertThat(test()).startsWith("PASSED").contains("3 passed");

    Files.writeString(module.resolve("parcels.txt"), "4 small\n30 large\n");

    assertThat(test())
        .startsWith("FAILED")
        .contains(
            "parcels.cases.arrows:3", "band: expected small, got large", "2 passed, 1 failed");
  }

  @Test
  void aToySubjectIsHeldToABaselineOfAToyFormat() throws IOException {
    assertThat(diff()).startsWith("PASSED").contains("3 same");

    Files.writeString(module.resolve("parcels.txt"), "4 small\n30 large\n");

    assertThat(diff())
        .startsWith("FAILED")
        .contains("1 of 3 decisions changed", "1  band  small -> large");
  }

  @Test
  void theGuardStandsAroundAToySubjectToo() throws IOException {
    Files.writeString(module.resolve("parcels.txt"), "5 small\n");

    assertThat(test())
        .startsWith("FAILED")
        .contains("threw NullPointerException", "2 passed, 1 error");
    assertThat(diff()).startsWith("FAILED").contains("2 same", "1 could not be re-run");
  }

  private String test() throws IOException {
    return run(new Request.Test(caseFiles(), null, null, null, SearchSettings.NONE, List.of()));
  }

  private String diff() throws IOException {
    return run(
        new Request.Diff(
            new SubjectSelection(null, null, null, null, caseFiles()),
            SourceSpec.at(module.resolve("prod.arrows").toString()),
            DiffSelection.ALL,
            DiffLimits.STRICT,
            RefactoringSettings.NONE,
            EarlierBuildFiles.NONE,
            List.of(),
            2,
            true,
            LogicSources.NONE,
            null));
  }

  private List<Path> caseFiles() {
    return List.of(module.resolve("parcels.cases.arrows"));
  }

  /** Returns the verdict, and then the console. */
  private String run(Request.Goal goal) throws IOException {
    Path scratch = Files.createTempDirectory(module, "scratch");
    try (var loader =
        new URLClassLoader(new URL[] {module.toUri().toURL()}, getClass().getClassLoader())) {
      var context =
          new GoalContext(
              Samples.layout(module),
              loader,
              Commands.NEUTRAL,
              Duration.ZERO,
              scratch,
              CrashGuards.NONE,
              count -> {});
      GoalResult result = Goals.run(context, goal);
      return result.verdict()
          + "\n"
          + result.lines().stream().map(line -> line.text() + "\n").collect(joining())
          + result.summary();
    }
  }
}
