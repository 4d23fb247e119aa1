package dev.solvi.engine.internal.coverage;

import static dev.solvi.engine.internal.bytecode.CompiledClasses.call;
import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.bytecode.CompiledClasses;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CoverageClassLoaderTest {
  private static final int MAX_STEPS = 1_000;

  @TempDir static Path folder;
  private static URLClassLoader project;
  private CoverageClassLoader loader;
  private Object result;

  @BeforeAll
  static void compile() throws IOException {
    project =
        CompiledClasses.of(
                folder,
                """
        static String grade(int score) {
          if (score >= 680) { return "good"; }
          return "poor";
        }
        static void spin() { while (true) { grade(1); } }
        static void stubborn() { while (true) { try { spin(); } catch (Throwable t) {} } }
        static int recurse(int n) { return recurse(n + 1); }
        static void quit() { System.exit(1); }
        static int lane(int n) { switch (n) { case 1, 2: return 5; case 9: return 6; default: return 7; } }
        static int country(String code) { switch (code) { case "DE": return 1; default: return 2; } }
        static boolean wide(long a, float b) { return a > 5 & b < 0.5f; }
        static boolean dear(BigDecimal price) { return price.compareTo(BigDecimal.TEN) > 0; }
        static boolean known(String code) { return Set.of("FR", "DE").contains(code); }
        static boolean vip(String tier) { return tier.equals("vip"); }
        static int share(int n) { return 100 / n; }
        static int turn(int n) { return n; }
        static boolean started(int n) { return turn(n) > 0; }
        static class Counter { static int count = lane(1); }
        static int next() { return ++Counter.count; }
        static class Broken { static int limit = Integer.parseInt("none"); }
        static void carryOn() { try { turn(Broken.limit); } catch (Error e) { for (int i = 0; i < 5_000; i++) {} } }
        """)
            .loader();
  }

  @AfterAll
  static void close() throws IOException {
    project.close();
  }

  @BeforeEach
  void load() throws IOException {
    loader =
        new CoverageClassLoader(project, List.of(folder), List.of(), name -> false, name -> false);
  }

  private RunCoverage run(String method, Object... arguments) {
    var monitor = new CoverageMonitor(loader.sites(), Duration.ZERO);
    monitor.start(CoverageMonitor.Detail.ALL, MAX_STEPS);
    result = call(loader, method, arguments);
    return monitor.finish();
  }

  private List<Integer> branches(String method, Object... arguments) {
    return IntStream.of(run(method, arguments).covered())
        .filter(id -> loader.sites().get(id).kind() == ProbeSite.Kind.BRANCH)
        .boxed()
        .toList();
  }

  private List<String> operands(String method, Object... arguments) {
    return run(method, arguments).operands().stream()
        .map(pair -> pair.left() + " " + pair.right())
        .toList();
  }

  @Test
  void eachOutcomeOfAConditionIsABranchOfItsOwn() {
    assertThat(branches("grade", 680))
        .hasSize(1)
        .isEqualTo(branches("grade", 900))
        .isNotEqualTo(branches("grade", 679));
  }

  @Test
  void labelsWithOneBodyAreOneBranch() {
    assertThat(branches("lane", 1)).isEqualTo(branches("lane", 2));
    assertThat(List.of(branches("lane", 1), branches("lane", 9), branches("lane", 3)))
        .doesNotHaveDuplicates();
    assertThat(branches("country", "DE")).hasSize(1).isNotEqualTo(branches("country", "FR"));
  }

  @Test
  void aPathHasTheLinesInOrder() {
    assertThat(
            IntStream.of(run("grade", 1).path())
                .mapToObj(loader.sites()::get)
                .map(site -> site.kind() + " " + site.line()))
        .containsExactly("ENTRY 2", "LINE 2", "BRANCH 2", "LINE 3", "EXIT 3");
    assertThat(result).isEqualTo("poor");
  }

  @Test
  void comparisonsLookUpsAndDivisionsReportTheirOperands() {
    assertThat(operands("grade", 700)).containsExactly("700 680");
    assertThat(operands("wide", 7L, 0.25f)).containsExactly("7 5", "0.25 0.5");
    assertThat(operands("dear", BigDecimal.ONE)).containsExactly("1 10");
    assertThat(operands("vip", "basic")).containsExactly("basic vip");
    assertThat(operands("known", "IT")).containsExactly("IT DE", "IT FR");
    assertThat(operands("lane", 4)).containsExactly("4 1", "4 2", "4 9");
    assertThat(operands("country", "IT")).contains("IT DE");
    assertThat(operands("share", 4)).containsExactly("4 0");
  }

  @Test
  void aQuantityThatAMethodReturnsIsAnOperand() {
    assertThat(operands("started", 3)).containsExactly("3 0");
  }

  @Test
  void probesLeaveTheMessageAboutNullAsItIs() {
    run("vip", (Object) null);

    assertThat((Throwable) result)
        .isInstanceOf(NullPointerException.class)
        .hasMessageContaining("\"tier\" is null");
  }

  @Test
  void anEndlessLoopIsStoppedAtItsLine() {
    assertThat(run("spin").halt()).hasToString("did not finish within 1,000 steps at Rules.java:5");
  }

  @Test
  void neitherACatchBlockNorRecursionOutlastsTheBudget() {
    assertThat(run("stubborn").halt().cause()).isEqualTo(RunCoverage.Halt.Cause.OUT_OF_STEPS);
    assertThat(run("recurse", 0).halt().cause()).isEqualTo(RunCoverage.Halt.Cause.OUT_OF_STEPS);
  }

  @Test
  void theTimeLimitStopsARunWithStepsToSpare() {
    var monitor = new CoverageMonitor(loader.sites(), Duration.ofMillis(1));
    monitor.start(CoverageMonitor.Detail.BRANCHES, Long.MAX_VALUE);
    call(loader, "spin");

    assertThat(monitor.finish().halt().cause()).isEqualTo(RunCoverage.Halt.Cause.OUT_OF_TIME);
  }

  @Test
  void anExitEndsOnlyTheRun() {
    assertThat(run("quit").halt()).hasToString("called System.exit at Rules.java:8");
  }

  @Test
  void aStaticInitialiserIsInNoPath() {
    assertThat(run("next").path()).isEqualTo(run("next").path());
  }

  @Test
  void stepsAreCountedAfterAStaticInitialiserHasThrown() {
    assertThat(run("carryOn").halt())
        .hasToString("did not finish within 1,000 steps at Rules.java:21");
  }

  @Test
  void aFurtherCopyHasTheSameSitesAndNoState() {
    List<Integer> branches = branches("grade", 1);
    assertThat(loader.hasStaticState()).isFalse();
    run("next");
    assertThat(loader.hasStaticState()).isTrue();

    loader = loader.freshCopy(Map.of());

    assertThat(branches("grade", 1)).isEqualTo(branches);
    assertThat(call(loader, "next")).isEqualTo(6);
  }

  @Test
  void aClassThatIsLeftOutHasNoCoverageButIsStopped() throws IOException {
    loader =
        new CoverageClassLoader(project, List.of(folder), List.of(), name -> false, name -> true);

    assertThat(run("grade", 1).covered()).isEmpty();
    assertThat(run("spin").halt().isAHang()).isTrue();
  }
}
