package dev.solvi.engine.internal.worker;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.acme.wire.LoopbackServer;
import dev.solvi.engine.Cases;
import dev.solvi.engine.internal.diff.DiffRequests;
import dev.solvi.engine.internal.live.LiveEffect;
import dev.solvi.engine.internal.live.LiveGuard;
import dev.solvi.engine.internal.live.LiveSession;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.HonestyRequest;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.run.UserCodeScope;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** How each goal deals with code that calls a bureau for large amounts. */
@Tag("current-jackson")
class LiveEffectsTest extends MutationFixture {
  private static final String METHOD = "method=shop.Rules#decide";
  private static final String AT_THE_CALL = "uses a socket at Rules.java:2";
  private static final String ASKS_ABOVE_100 =
      "public static String decide(int amount) { if (amount > 100) { ask(); return \"asked\"; } return \"small\"; }";

  private LoopbackServer bureau;

  @BeforeEach
  void startTheBureau() throws IOException {
    bureau = new LoopbackServer();
  }

  @AfterEach
  void stopTheBureau() throws IOException {
    bureau.close();
  }

  @Test
  void aRecordedDecisionCouldNotBeRerunAlthoughItsAnswerIsTheSame() throws Exception {
    rules(ASKS_ABOVE_100);
    write("log.jsonl", row(5, "small") + row(4711, "asked"));

    FinishedGoal diff = run(new DiffRequests(module, METHOD).diff("log.jsonl"));

    diff.fails("1 same", "1 could not be re-run", "line 2", AT_THE_CALL, LiveEffect.ADVICE);
    assertThat(diff.console()).doesNotContain("4711");
    assertThat(bureau.arrivals()).isZero();
  }

  @Test
  void aLabelledSetIsStoppedAndGetsNoBaseline() throws Exception {
    rules(ASKS_ABOVE_100);
    cases("'amount': 4711 -> 'asked'");
    Path set = Files.move(module.resolve("cases.json"), module.resolve("rules.honesty.json"));

    run(new HonestyRequest(List.of(set), false, null, 0.1, 0.02, true))
        .breaks(AT_THE_CALL, "no baseline was written");

    assertThat(bureau.arrivals()).isZero();
  }

  @Test
  void ofDecisionsSideBySideOnlyThoseThatUseAnEventLoopAreStopped() throws Exception {
    rules(
        """
        static final java.util.concurrent.BlockingQueue<Runnable> LOOP = new java.util.concurrent.LinkedBlockingQueue<>();
        public Rules() {
          var loop = new Thread(() -> { try { while (true) LOOP.take().run(); } catch (InterruptedException e) {} });
          loop.setDaemon(true);
          loop.start();
        }
        public String decide(int amount) throws Exception {
          var task = new java.util.concurrent.FutureTask<>(Rules::ask, "fine");
          if (amount % 100 == 99) { LOOP.add(task); return task.get(); }
          return "fine";
        }
        """);
    write("log.jsonl", IntStream.range(0, 3000).mapToObj(i -> row(i, "fine")).collect(joining()));

    run(new DiffRequests(module, METHOD, "threads=4").diff("log.jsonl"))
        .fails("2,970 same", "30 could not be re-run", AT_THE_CALL);
    assertThat(bureau.arrivals()).isZero();
  }

  @Test
  void aFactoryMayBeLiveButNotAnInitialiserThatADecisionSetsOff() throws Exception {
    rules(
        """
        public Rules() { ask(); }
        static class Rates { static final String NAME = load(); static String load() { ask(); return "fine"; } }
        public String decide(int amount) { return Rates.NAME; }
        """);
    write("log.jsonl", row(1, "fine") + row(2, "fine"));

    run(new DiffRequests(module, METHOD).diff("log.jsonl"))
        .fails("2 could not be re-run", "uses a socket in a static initialiser at Rules.java:2");
    assertThat(bureau.arrivals()).isOne();
  }

  @Test
  void inputsAreNotRecorded() throws Exception {
    rules(ASKS_ABOVE_100);
    write("inputs.csv", "amount\n5\n4711\n");

    run(new DiffRequests(module, METHOD).recording("inputs.csv", "main.db"))
        .breaks("nothing was recorded", AT_THE_CALL);
    assertThat(bureau.arrivals()).isZero();
  }

  @Test
  void theRowOfACorpusIsStopped() throws Exception {
    rules(ASKS_ABOVE_100);
    write(
        "real.corpus.json",
        "{'method': 'shop.Rules#decide', 'rows': [{'state': {'amount': 5}, 'answers': {'decide': 'small'}}, {'state': {'amount': 500}, 'answers': {'decide': 'asked'}}]}");

    run(new Request.Test(
            List.of(),
            null,
            null,
            null,
            SearchSettings.NONE,
            List.of(module.resolve("real.corpus.json"))))
        .fails(AT_THE_CALL, LiveEffect.ADVICE);
    assertThat(bureau.arrivals()).isZero();
  }

  @Test
  void aPerturbationOfTheUsersIsStopped() throws Exception {
    rules(ASKS_ABOVE_100 + " public static int next(int amount) { ask(); return amount + 1; }");
    write(
        "real.corpus.json",
        """
        {'method': 'shop.Rules#decide', 'perturbations': [{'field': 'amount', 'method': 'shop.Rules#next', 'ceiling': 0}],
         'rows': [{'state': {'amount': 5}, 'answers': {'decide': 'small'}}]}
        """);

    run(new Request.Test(
            List.of(),
            null,
            null,
            null,
            SearchSettings.NONE,
            List.of(module.resolve("real.corpus.json"))))
        .fails("the perturbation was stopped, as it " + AT_THE_CALL);
    assertThat(bureau.arrivals()).isZero();
  }

  @Test
  void aForkWritesItsOwnStoreButLetsNoShutdownHookSend() throws Exception {
    rules(
        """
        public Rules() { Runtime.getRuntime().addShutdownHook(new Thread(Rules::ask)); }
        public String decide(int amount) { return "fine"; }
        """);
    write("inputs.csv", "amount\n" + "5\n".repeat(2000));

    new ForkedModule(module.resolve("target"), Path.of(System.getProperty("java.home")))
        .fork(new DiffRequests(module, METHOD).recording("inputs.csv", "main.db"))
        .passes("2,000");
    assertThat(bureau.arrivals()).isZero();
  }

  @Test
  void aCaseMayBeLiveButItsFuzzedInputsAreNoFindings() throws Exception {
    rules(ASKS_ABOVE_100);
    cases("'amount': 5 -> 'small'", "'amount': 500 -> 'asked'");

    FinishedGoal fuzzed =
        test(SearchSettings.NONE.with(new SearchSettings.Fuzzing(50, false, false)));

    fuzzed.fails("2 passed", "no finding", "Fuzzing stopped ", AT_THE_CALL);
    assertThat(fuzzed.console()).containsOnlyOnce(LiveEffect.ADVICE);
    assertThat(bureau.arrivals()).isOne();
  }

  @Test
  void aStoppedVariantDoesNotPassAndALiveCaseIsNotRunAgain() throws Exception {
    rules(ASKS_ABOVE_100);
    cases("'amount': 5 -> 'asked'", "'amount': 500 -> 'small'");

    FinishedGoal explained =
        test(SearchSettings.NONE.with(new SearchSettings.Explaining(5, 100, 0, false)));

    explained.fails("some variants were stopped", "run again it is stopped, as it " + AT_THE_CALL);
    assertThat(explained.console())
        .doesNotContain("passes with")
        .containsOnlyOnce(LiveEffect.ADVICE);
    assertThat(bureau.arrivals()).isOne();
  }

  @Test
  void theVariantsOfAJUnitTestAreStopped() throws Exception {
    rules(ASKS_ABOVE_100);
    Path main = Files.createDirectories(module.resolve("junit/src/main/java/shop"));
    Files.copy(module.resolve("src/shop/Rules.java"), main.resolve("Rules.java"));
    Files.writeString(
        Files.createDirectories(module.resolve("junit/src/test/java/shop"))
            .resolve("RulesTest.java"),
        """
        package shop; import static org.junit.jupiter.api.Assertions.*; import org.junit.jupiter.api.Test;
        class RulesTest {
          @Test void small() { assertEquals("asked", Rules.decide(5)); }
          @Test void large() { assertEquals("small", Rules.decide(500)); }
        }
        """);

    String console =
        new JUnitModule(module.resolve("junit"), module.resolve("junit/target"))
            .console("RulesTest");

    assertThat(console)
        .contains("some variants were stopped", "run again it is stopped, as it " + AT_THE_CALL)
        .doesNotContain("passes with")
        .containsOnlyOnce(LiveEffect.ADVICE);
    assertThat(bureau.arrivals()).isZero();
  }

  @Test
  void aStoppedMutantIsNotKilled() throws Exception {
    rules(ASKS_ABOVE_100);
    cases("'amount': 100 -> 'small'");

    mutate().fails("stopped: ", "it " + AT_THE_CALL, LiveEffect.ADVICE);

    assertThat(mutants("change", "stopped")).anyMatch(change -> change.contains(">="));
    assertThat(bureau.arrivals()).isZero();
  }

  @Test
  void mutationSaysWhatToDoIfACaseIsLiveAsItIs() throws Exception {
    rules(ASKS_ABOVE_100);
    cases("'amount': 500 -> 'asked'");

    mutate().breaks("mutants cannot be judged", "cases.json:2", AT_THE_CALL, LiveEffect.ADVICE);
    assertThat(bureau.arrivals()).isOne();
  }

  @Test
  void theJavaApiCanAllowEffects() throws Exception {
    rules(ASKS_ABOVE_100);
    cases("'amount': 5 -> 'small'");
    Cases cases = Cases.in(module).fuzz(50, 1);

    try (URLClassLoader loader = loader()) {
      assertThat(UserCodeScope.inContextOf(loader, cases::run).ok()).isFalse();
      assertThat(bureau.arrivals()).isZero();
      assertThat(UserCodeScope.inContextOf(loader, cases.allowLive()::run).ok()).isTrue();
      assertThat(bureau.arrivals()).isPositive();
    }
  }

  @Test
  void anEffectAfterTheLastDecisionFailsTheGoal() throws Exception {
    rules(ASKS_ABOVE_100);
    try (URLClassLoader loader = loader();
        var session = LiveSession.open(false)) {
      var ended = new CompletableFuture<Boolean>();
      var ask = loader.loadClass("shop.Rules").getMethod("askAfter", CompletableFuture.class);
      var asked = (CompletableFuture<?>) ask.invoke(null, ended);
      assertThat(new LiveGuard().run(() -> "passed", LiveEffect::toString)).isEqualTo("passed");
      ended.complete(true);
      asked.get();

      GoalResult result =
          LateEffects.addTo(new GoalResult(GoalResult.Verdict.PASSED, "", List.of()), session);

      new FinishedGoal(result, Map.of()).fails("After a decision had ended", LiveEffect.ADVICE);
      assertThat(bureau.arrivals()).isZero();
    }
  }

  /** Compiles a class whose second line calls the bureau, and swallows any failure. */
  private void rules(String members) throws IOException {
    compile(
        """
        import java.util.concurrent.*; public class Rules {
          static void ask() { try { new java.net.Socket("localhost", Integer.parseInt("%d")).close(); } catch (Exception e) {} }
          public static CompletableFuture<?> askAfter(CompletableFuture<?> first) { return first.thenRunAsync(Rules::ask); }
          %s
        }
        """
            .formatted(bureau.address().getPort(), members));
  }

  private static String row(int amount, String answer) {
    return "{'state': {'amount': %d}, 'answers': {'decide': '%s'}}\n".formatted(amount, answer);
  }

  private FinishedGoal test(SearchSettings search) throws IOException {
    return run(
        new Request.Test(
            List.of(module.resolve("cases.json")), null, null, null, search, List.of()));
  }

  private FinishedGoal run(Request.Goal goal) throws IOException {
    try (URLClassLoader loader = loader()) {
      return new GoalRunner(
              GoalRunner.layout("shop", module, List.of(module.resolve("src")), classes()), loader)
          .run(goal);
    }
  }

  private URLClassLoader loader() throws IOException {
    return new URLClassLoader(new URL[] {classes().toUri().toURL()}, getClass().getClassLoader());
  }
}
