package dev.solvi.launcher;

import static dev.solvi.launcher.Options.ACCEPT;
import static dev.solvi.launcher.Options.AGAINST;
import static dev.solvi.launcher.Options.ARG_LINE;
import static dev.solvi.launcher.Options.BASELINE;
import static dev.solvi.launcher.Options.DECISION;
import static dev.solvi.launcher.Options.INPUTS;
import static dev.solvi.launcher.Options.JVM;
import static dev.solvi.launcher.Options.METHOD;
import static dev.solvi.launcher.Options.MIN_SCORE;
import static dev.solvi.launcher.Options.REASON;
import static dev.solvi.launcher.Options.SKIP;
import static dev.solvi.launcher.Options.SKIP_TESTS;
import static dev.solvi.launcher.Options.SOLVE;
import static dev.solvi.launcher.Options.STORE;
import static dev.solvi.launcher.Options.TEST_FAILURE_IGNORE;
import static dev.solvi.launcher.Options.TIMEOUT;
import static dev.solvi.launcher.Options.VERDICTS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.function.Predicate.not;
import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.protocol.Commands;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.Wire;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OptionTableTest {
  /**
   * Read by the launcher itself, for the JVM or for the module's layout, so in no goal's request.
   */
  private static final Set<Option<?>> OUTSIDE_THE_REQUEST =
      Set.of(
          SKIP,
          SKIP_TESTS,
          TEST_FAILURE_IGNORE,
          TIMEOUT,
          Options.ALLOW_LIVE,
          Options.WATCH,
          Options.READS,
          Options.WRITES,
          Options.SPARK,
          Options.SPARK_CONF,
          Options.SPARK_VERSION,
          ARG_LINE,
          JVM);

  /** Between them, these configurations take each goal down each of its branches. */
  private static final List<Map<Option<?>, String>> CONFIGURATIONS =
      List.of(
          Map.of(),
          Map.of(
              METHOD, "a.A#a", BASELINE, "prod.db", REASON, "why", AGAINST, "1.0", MIN_SCORE, "1",
              SOLVE, "true"),
          Map.of(INPUTS, "in.csv", STORE, "out.db", DECISION, "1", BASELINE, "prod.db"),
          Map.of(ACCEPT, "cases", VERDICTS, "saved.json"),
          Map.of(ACCEPT, "honesty"));

  @TempDir Path root;

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "PREFETCH")
  void everyOptionThatAGoalListsChangesWhatItAsksOfTheEngine(Goal goal) throws IOException {
    var module = new ToyBuild(root).module("shop").withCases();
    module.file("src/test/real.corpus.json", "");
    module.file("solvi-honesty.json", "");
    module.file("../7/cases.json", "");
    module.file("../7/real.corpus.json", "");

    var idle = new ArrayList<>(Options.of(goal));
    idle.removeAll(OUTSIDE_THE_REQUEST);
    for (Map<Option<?>, String> configuration : CONFIGURATIONS) {
      byte[] before = requests(goal, configuration, Map.of());
      for (Option<?> option : List.copyOf(idle)) {
        byte[] after = requests(goal, configuration, Map.of(option, otherValue(goal, option)));
        if (after.length > 0 && !Arrays.equals(before, after)) {
          idle.remove(option);
        }
      }
    }

    assertThat(idle).isEmpty();
  }

  @Test
  void verifyHasTheOptionsOfTheGoalsThatItCombines() {
    assertThat(Options.of(Goal.VERIFY))
        .containsAll(Options.of(Goal.TEST))
        .containsAll(Options.of(Goal.DIFF).stream().filter(not(Options.TALLIES::equals)).toList())
        .contains(Options.RISK, Options.HONESTY_TOLERANCE)
        .doesNotContain(ACCEPT);
  }

  @Test
  void allGoalsCanBeSkippedAndOnlyTheGatesCanBeIgnored() {
    assertThat(SKIP.goals()).containsExactly(Goal.values());
    assertThat(TEST_FAILURE_IGNORE.goals())
        .containsExactly(
            Goal.COMPARE, Goal.DIFF, Goal.HONESTY, Goal.MUTATE, Goal.TEST, Goal.VERIFY);
    assertThat(SKIP_TESTS.goals())
        .containsAll(TEST_FAILURE_IGNORE.goals())
        .contains(Goal.INTEGRATION_TEST)
        .hasSize(7);
  }

  @Test
  void theLauncherLeavesTheWordingOfCommandsToItsFrontEnd() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("src/main/java/dev/solvi/launcher"))) {
      // The -D in these is that of a JVM which they start.
      Set<String> ofAJvm = Set.of("Jvm.java", "SparkDriver.java", "SparkJobDraft.java");
      assertThat(files.toList())
          .isNotEmpty()
          .allSatisfy(
              file ->
                  assertThat(file)
                      .content(UTF_8)
                      .doesNotContainPattern(
                          ofAJvm.contains(file.getFileName().toString())
                              ? "mvn|-Dsolvi"
                              : "mvn|-D"));
    }
  }

  private static String otherValue(Goal goal, Option<?> option) {
    if (option.type().shape() == OptionType.Shape.FLAG) {
      return Boolean.toString(!Boolean.parseBoolean(option.byDefault()));
    }
    return switch (option.name()) {
      case "accept" -> goal == Goal.HONESTY ? "honesty" : "cases";
      case "confidenceTolerance", "honestyTolerance", "risk" -> "0.5";
      case "corpus" -> "other.corpus.json";
      case "format" -> "junit";
      case "groupBy" -> "outcome";
      case "shard" -> "1/2";
      default -> "7";
    };
  }

  /** Returns the bytes of the goal's requests; none if it refuses these options. */
  private byte[] requests(
      Goal goal, Map<Option<?>, String> configuration, Map<Option<?>, String> commandLine)
      throws IOException {
    var build = new ToyBuild(root);
    build.repeatsOptions = false;
    build.commandLine.putAll(commandLine);
    if (goal == Goal.PIN && configuration.containsKey(INPUTS)) {
      build.with(INPUTS, "in.csv");
    }
    ToyModule module = build.module("shop");
    module.libraries.add(new Library("junit", "junit", "4.13", root));
    configuration.forEach(module::configure);
    try {
      build.run(goal);
    } catch (LaunchException refused) {
      return new byte[0];
    }
    var bytes = new ByteArrayOutputStream();
    for (Request.Goal request : module.requests) {
      Wire.write(bytes, new Request(module.layout(), request, Commands.NEUTRAL, List.of(), 0, 0));
    }
    return bytes.toByteArray();
  }
}
