package dev.solvi.launcher;

import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.protocol.ForkFolder;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.GoalResult.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class ForkTest {
  @TempDir Path folder;
  private Sandbox sandbox;

  @BeforeEach
  void createSandbox() {
    sandbox = new Sandbox(folder);
  }

  @Test
  void aCaseThatCallsExitIsAnErrorAndTheOthersAreReported() throws IOException {
    assertOnlyTheSecondCaseFails("exit", "called System.exit at Unruly.java:", Verdict.BROKEN);
  }

  @Test
  void aCaseThatHaltsIsAnErrorAndTheOthersAreReported() throws IOException {
    assertOnlyTheSecondCaseFails("halt", "ended the JVM with exit code 0", Verdict.BROKEN);
  }

  @Test
  void aCaseThatLoopsForEverIsStoppedAndToldWhereItWas() throws IOException {
    sandbox.timeout(3);
    assertOnlyTheSecondCaseFails(
        "loop", "did not finish within 3 s; it was at Unruly.java:", Verdict.BROKEN);
  }

  @Test
  void aCaseThatExhaustsTheHeapIsAnErrorAndTheOthersAreReported() throws IOException {
    sandbox.options("-Xmx32m");
    assertOnlyTheSecondCaseFails("fill the heap", "ran out of memory", Verdict.BROKEN);
  }

  @ParameterizedTest
  @ValueSource(strings = {"-XX:+UseSerialGC", "-XX:+UseG1GC"})
  void theHeapIsBlamedEvenWhenAStaticFieldKeepsItFull(String collector) throws IOException {
    sandbox.options("-Xmx32m", collector);
    assertOnlyTheSecondCaseFails("hoard the heap", "ran out of memory", Verdict.BROKEN);
  }

  @Test
  void aCaseThatExhaustsTheStackIsAnErrorThatTheJvmSurvives() throws IOException {
    assertOnlyTheSecondCaseFails("recurse", "StackOverflowError", Verdict.FAILED);
  }

  @Test
  void aDeathWhileSettingUpASubjectCostsOnlyThatFile() throws IOException {
    String instance = "\"instance\": \"" + Unruly.class.getName() + "#exitWhileSettingUp\",";

    GoalResult outcome =
        sandbox.file("behave").fileWithKeys(instance, "behave").file("behave").run();

    assertThat(outcome.verdict()).isEqualTo(Verdict.BROKEN);
    assertThat(sandbox.results(0)).containsExactly("case 1: ok");
    assertThat(sandbox.report(1).get("error").asText())
        .contains("setting up its subject called System.exit at Unruly.java:");
    assertThat(sandbox.results(2)).containsExactly("case 1: ok");
  }

  @Test
  void whatTheCodePrintsGoesToTheLogAndLeavesTheResultsAlone() throws IOException {
    GoalResult outcome = sandbox.file("behave", "print", "behave").run();

    assertThat(outcome.verdict()).isEqualTo(Verdict.PASSED);
    assertThat(sandbox.results(0)).containsExactly("case 1: ok", "case 2: ok", "case 3: ok");
    assertThat(sandbox.log())
        .content()
        .contains("through System.out", "through System.err", "through the descriptor");
    assertThat(console(outcome))
        .contains("What the code printed is in target/solvi/test.log")
        .noneMatch(line -> line.contains("through"));
  }

  @Test
  void aDiffNamesTheDecisionsThatEndTheJvmAndComparesTheRest() throws IOException {
    GoalResult outcome = sandbox.timeout(3).diff("behave", "exit", "loop", "behave");

    assertThat(outcome.verdict()).isEqualTo(Verdict.BROKEN);
    assertThat(outcome.summary())
        .contains("2 same", "2 could not be re-run", "the JVM died 2 times");
    assertThat(console(outcome))
        .anyMatch(line -> line.contains("called System.exit") && line.endsWith("(first: line 2)"))
        .anyMatch(
            line -> line.contains("did not finish within 3 s") && line.endsWith("(first: line 3)"));
  }

  @Test
  void whatTheCodePrintsInADiffIsNotKept() throws IOException {
    GoalResult outcome = sandbox.diff("print");

    assertThat(outcome.verdict()).isEqualTo(Verdict.PASSED);
    assertThat(sandbox.log()).doesNotExist();
  }

  @Test
  void aThreadLeftRunningDoesNotKeepTheForkAlive() throws IOException {
    GoalResult outcome = sandbox.timeout(0).file("leave a thread").run();

    assertThat(outcome.verdict()).isEqualTo(Verdict.PASSED);
    assertThat(ProcessHandle.current().children()).isEmpty();
  }

  @Test
  void aSliceWhoseJvmIsKilledBlamesNoDecision() throws IOException {
    GoalResult outcome = sandbox.tally("behave", "end as if killed");

    assertThat(outcome.summary()).contains("killed from outside");
    assertThat(outcome.ofTheMachine()).isTrue();
    assertThat(folder.resolve("tally")).doesNotExist();
  }

  @Test
  void aJvmThatCannotStartIsReportedInItsOwnWords() throws IOException {
    GoalResult outcome = sandbox.options("-XX:+NoSuchOption").file("behave").run();

    assertThat(outcome.verdict()).isEqualTo(Verdict.BROKEN);
    assertThat(outcome.summary()).contains("did not start", "solvi.argLine");
    assertThat(outcome.ofTheMachine()).isTrue();
    assertThat(console(outcome)).anyMatch(line -> line.contains("NoSuchOption"));
  }

  @Test
  void afterTooManyDeathsTheRemainingCasesAreReportedAsNotRun() throws IOException {
    int cap = ForkFolder.MAX_CRASHES;

    GoalResult outcome = sandbox.file(nCopies(cap + 2, "halt").toArray(String[]::new)).run();

    assertThat(outcome.verdict()).isEqualTo(Verdict.BROKEN);
    assertThat(outcome.summary()).contains(cap + 2 + " errors", "the JVM died " + cap + " times");
    List<String> results = sandbox.results(0);
    assertThat(results.subList(0, cap)).allMatch(result -> result.contains("ended the JVM"));
    assertThat(results.subList(cap, cap + 2)).allMatch(result -> result.contains("not run"));
  }

  @Test
  void aClassPathOf200KilobytesWithSpacesWorks() throws IOException {
    List<Path> padding =
        IntStream.range(0, 1000)
            .mapToObj(i -> folder.resolve("my libraries #" + i).resolve("x".repeat(200) + ".jar"))
            .toList();

    GoalResult outcome = sandbox.classPathStartingWith(padding).file("behave").run();

    assertThat(outcome.verdict()).isEqualTo(Verdict.PASSED);
    assertThat(sandbox.results(0)).containsExactly("case 1: ok");
  }

  @Test
  void theForkEndsWhenItsParentIsKilled() throws Exception {
    String classPath = System.getProperty("java.class.path");
    Process parent =
        new ProcessBuilder(
                Sandbox.JAVA.toString(),
                "-cp",
                classPath,
                Sandbox.class.getName(),
                folder.toString())
            .start();
    try {
      ProcessHandle fork = ForkProcesses.awaitPid(folder.resolve(Unruly.PID_FILE));

      parent.destroyForcibly();

      assertThat(ForkProcesses.endsSoon(fork)).isTrue();
    } finally {
      parent.destroyForcibly();
    }
  }

  private void assertOnlyTheSecondCaseFails(String deed, String problem, Verdict verdict)
      throws IOException {
    GoalResult outcome = sandbox.file("behave", deed, "behave").run();

    assertThat(outcome.summary()).startsWith("3 cases in 1 file: 2 passed, 1 error");
    assertThat(outcome.verdict()).isEqualTo(verdict);
    assertThat(sandbox.results(0))
        .satisfiesExactly(
            first -> assertThat(first).isEqualTo("case 1: ok"),
            second -> assertThat(second).startsWith("case 2: ").contains(problem),
            third -> assertThat(third).isEqualTo("case 3: ok"));
    assertThat(console(outcome)).contains("0.cases.json:3  \"case 2\"");
  }

  private static List<String> console(GoalResult outcome) {
    return outcome.lines().stream().map(GoalResult.Line::text).toList();
  }
}
