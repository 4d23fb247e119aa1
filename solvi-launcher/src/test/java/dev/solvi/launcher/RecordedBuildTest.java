package dev.solvi.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.GoalResult.Verdict;
import dev.solvi.engine.internal.protocol.Request;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

@DisabledOnOs(OS.WINDOWS)
class RecordedBuildTest extends GitFixture {
  private static final GoalResult RED = ToyModule.result(Verdict.FAILED, "3 changed");

  @Test
  void aRedDiffIsRepeatedWithTheCommitThatMadeTheDecisions() throws IOException {
    String commit = commitRate("21");
    commitRate("22");

    failsWithChangesIn("git:" + commit + " shop:1.4.0");

    assertThat(rateIn(lastEarlierBuild())).hasContent("21");
    assertThat(toy.console)
        .anyMatch(line -> line.contains("with commit " + commit.substring(0, 7)));
    assertThat(toy.releasesAskedFor).isEmpty();
  }

  @Test
  void theReleaseStandsInForAnUnknownCommit() {
    failsWithChangesIn("git:0123456789 shop:1.4.0");

    assertThat(lastEarlierBuild().label()).isEqualTo("version 1.4.0");
  }

  @Test
  void aLocalInstallOfTodaysVersionIsNotTakenForTheRelease() {
    toy.installed.add("1.4.0");

    failsWithChangesIn("shop:1.4.0");

    assertThat(toy.releasesAskedFor).isEmpty();
    assertThat(toy.console).anyMatch(line -> line.matches("WARN .* may be any code"));
  }

  @Test
  void aCacheThatCannotBeWrittenLeavesTheDiffAsItWas() throws IOException {
    String commit = commitRate("21");
    write("target/solvi-earlier", "a file");

    failsWithChangesIn("git:" + commit);

    assertThat(toy.console).anyMatch(line -> line.matches("WARN Going on without.*solvi-earlier"));
  }

  @Test
  void aGreenDiffGetsNoBuildAndNorDoesOneThatIsToldNotTo() throws IOException {
    shop.answer(Request.Diff.class, ToyModule.PASSED.withChangesIn("shop:1.4.0"));
    toy.run(Goal.DIFF);
    assertThat(shop.requests).hasSize(1);

    toy.with(Options.AGAINST, "false");
    failsWithChangesIn("shop:1.4.0");
    assertThat(shop.request(Request.Diff.class).against().isEmpty()).isTrue();
    assertThat(toy.releasesAskedFor).isEmpty();
  }

  @Test
  void aNoteSelectsNothingButThisHistoryAndThisModulesReleases() throws IOException {
    String foreign = git("commit-tree", "HEAD^{tree}", "-m", "from a fork");
    git("update-ref", "refs/pull/1/head", foreign);
    git("branch", "abcdef0");
    for (String note :
        List.of(
            "git:" + foreign,
            "git:abcdef0",
            "git:HEAD",
            "git:--all",
            "other:1.0",
            "org.other:shop:1.0",
            "shop:1.0-SNAPSHOT",
            "shop:1.0-20260101.120000-3",
            "shop:1/../2",
            "shop:-Dx=1",
            "shop:..",
            "shop:1..2",
            "git:--output=abcdef0",
            "shop/classes",
            "Ann Smith")) {
      failsWithChangesIn(note);

      assertThat(shop.request(Request.Diff.class).against().isEmpty()).as(note).isTrue();
      assertThat(toy.console.get(0)).startsWith("WARN Going on without").doesNotContain("Smith");
    }
    assertThat(toy.compiler.runs).hasValue(0);
    assertThat(toy.releasesAskedFor).isEmpty();
  }

  @Test
  void aCommitThatCannotBeBuiltLeavesTheDiffAsItWas() throws IOException {
    write("build.sh", "exit 1");

    failsWithChangesIn("git:" + commitRate("21"));

    assertThat(toy.console).anyMatch(line -> line.matches("WARN .* cannot be built: see .*"));
  }

  @Test
  void recordNotesTheCommitOnlyIfTheCodeIsThatCommits() throws IOException {
    String commit = commitRate("21");
    write("main.db", "");
    assertThat(recordedVersion()).isEqualTo("git:" + commit);

    write("shop/src/main/new", "");
    assertThat(recordedVersion()).isNull();

    commitRate("21");
    write(RATE, "22");
    assertThat(recordedVersion()).isNull();

    commitRate("22");
    write("target/copy/" + RATE, "1");
    openAt(root.resolve("target/copy"));
    assertThat(recordedVersion()).isNull();
  }

  private String recordedVersion() throws IOException {
    shop.requests.clear();
    toy.with(Options.INPUTS, "in.csv").with(Options.STORE, "new.db").run(Goal.RECORD);
    return shop.request(Request.Recording.class).version();
  }

  private void failsWithChangesIn(String note) {
    shop.requests.clear();
    toy.console.clear();
    shop.answer(Request.Diff.class, RED.withChangesIn(note));
    assertThatThrownBy(() -> toy.run(Goal.DIFF)).hasMessage("3 changed");
  }
}
