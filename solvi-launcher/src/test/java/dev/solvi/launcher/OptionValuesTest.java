package dev.solvi.launcher;

import static dev.solvi.launcher.Options.BASELINE;
import static dev.solvi.launcher.Options.CHECK_CHAIN;
import static dev.solvi.launcher.Options.CONFIDENCE_TOLERANCE;
import static dev.solvi.launcher.Options.FILTER;
import static dev.solvi.launcher.Options.IGNORE;
import static dev.solvi.launcher.Options.JVM;
import static dev.solvi.launcher.Options.MAX_CHANGED;
import static dev.solvi.launcher.Options.SEED;
import static dev.solvi.launcher.Options.SHARD;
import static dev.solvi.launcher.Options.TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.solvi.engine.internal.files.ModuleLayout;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionValuesTest {
  private static final Path ROOT = Path.of("build").toAbsolutePath();
  private static final Path MODULE = ROOT.resolve("shop");

  private final Map<Option<?>, String> commandLine = new HashMap<>();
  private final Map<Option<?>, List<String>> configured = new HashMap<>();
  private final OptionValues verify = valuesFor(Goal.VERIFY);

  @Test
  void theCommandLineOverridesTheConfigurationWhichOverridesTheDefault() {
    assertThat(verify.get(TIMEOUT)).isEqualTo(10);
    configured.put(TIMEOUT, List.of("20"));
    assertThat(verify.get(TIMEOUT)).isEqualTo(20);
    commandLine.put(TIMEOUT, " 30 ");
    assertThat(verify.get(TIMEOUT)).isEqualTo(30);
  }

  @Test
  void aListOnTheCommandLineHasCommasAndReplacesTheConfiguredOne() {
    configured.put(IGNORE, List.of("a,b", " ", " c "));
    assertThat(verify.get(IGNORE)).containsExactly("a,b", "c");
    commandLine.put(IGNORE, "x, y,");
    assertThat(verify.get(IGNORE)).containsExactly("x", "y");
    commandLine.put(IGNORE, "");
    assertThat(verify.get(IGNORE)).isEmpty();
  }

  @Test
  void aPathStartsInTheModuleUnlessItIsOnTheCommandLine() {
    configured.put(JVM, List.of("jdk"));
    assertThat(verify.find(JVM)).isEqualTo(MODULE.resolve("jdk"));
    commandLine.put(JVM, "shop/../jdk");
    assertThat(verify.find(JVM)).isEqualTo(ROOT.resolve("jdk"));
  }

  @Test
  void aUrlStaysAsItIsAndAnSqliteUrlBecomesAPath() {
    commandLine.put(BASELINE, "jdbc:postgresql://db/prod?user=a");
    assertThat(verify.find(BASELINE)).isEqualTo("jdbc:postgresql://db/prod?user=a");
    commandLine.put(BASELINE, "jdbc:sqlite:prod.db");
    assertThat(verify.find(BASELINE)).isEqualTo(ROOT.resolve("prod.db").toString());
  }

  @Test
  void aTextThatCanBeNoPathIsRefusedWithoutBeingShown() {
    commandLine.put(BASELINE, "me:secret@db\0");

    assertThatThrownBy(() -> verify.find(BASELINE))
        .isInstanceOf(LaunchException.class)
        .hasMessageStartingWith("solvi.baseline is no path on this system")
        .hasMessageNotContaining("secret");
  }

  @Test
  void anEmptyValueUnsetsATextButLeavesAFlagAsConfigured() {
    configured.putAll(Map.of(FILTER, List.of("a*"), CHECK_CHAIN, List.of("FALSE")));
    commandLine.putAll(Map.of(FILTER, "", CHECK_CHAIN, ""));

    assertThat(verify.find(FILTER)).isNull();
    assertThat(verify.get(CHECK_CHAIN)).isFalse();
  }

  @Test
  void anEmptyChoiceIsItsDefault() {
    for (Option<String> choice : List.of(Options.FORMAT, Options.GROUP_BY, Options.ACCEPT)) {
      commandLine.put(choice, " ");

      assertThat(valuesFor(choice.goals().iterator().next()).get(choice))
          .isEqualTo(choice.byDefault());
    }
  }

  @ParameterizedTest
  @CsvSource({"20, , 120", "600, , 600", "0, , 0", "600, 20, 20"})
  void aTimeLimitThatIsConfiguredForExplanationsCutsNoProofShort(
      String inThePom, String typed, int seconds) {
    configured.put(Options.TIME_LIMIT, List.of(inThePom));
    if (typed != null) {
      commandLine.put(Options.TIME_LIMIT, typed);
    }

    assertThat(SolverCommand.seconds(valuesFor(Goal.COMPARE))).isEqualTo(seconds);
  }

  @Test
  void anOptionOfOtherGoalsKeepsItsDefaultHoweverItIsGiven() {
    commandLine.put(MAX_CHANGED, "100");
    configured.put(MAX_CHANGED, List.of("nonsense"));

    assertThat(valuesFor(Goal.ACCEPT).getOrDefault(MAX_CHANGED)).isZero();
  }

  @Test
  void aGoalCannotReadAnOptionThatItDoesNotTakeByOversight() {
    assertThatThrownBy(() -> valuesFor(Goal.ACCEPT).get(MAX_CHANGED))
        .isInstanceOf(IllegalStateException.class)
        .hasMessage("accept reads solvi.maxChanged, whose row does not list it");
  }

  @Test
  void numbersTakeTheFormsThatTheReferenceGives() {
    commandLine.putAll(
        Map.of(MAX_CHANGED, "2.5 %", CONFIDENCE_TOLERANCE, "off", SEED, "-7", SHARD, "2/8"));

    assertThat(verify.get(MAX_CHANGED)).isEqualTo(2.5);
    assertThat(verify.get(CONFIDENCE_TOLERANCE)).isInfinite();
    assertThat(verify.get(SEED)).isEqualTo(-7);
    assertThat(verify.get(SHARD)).isEqualTo(new OptionType.Shard(2, 8));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          timeout             | -1    | a whole number, 0 or more
          minCount            | ''    | a whole number, 0 or more
          maxRegions          | 0     | a whole number, 1 or more
          sample              | 1001  | a whole number from 1 to 1,000
          seed                | 1e3   | a whole number of up to 18 digits
          maxChanged          | 101   | a number from 0 to 100, such as 0.5
          confidenceTolerance | 5%    | a number from 0 to 1, such as 0.5
          shard               | 9/8   | like 2/8, from 1/8 to 8/8
          checkChain          | yes   | true or false
          format              | xml   | cases or junit
          """)
  void aBadValueIsRefusedWithWhatIsExpected(String name, String value, String expected) {
    Option<?> option = Options.named(name).orElseThrow();
    configured.put(option, List.of(value));

    assertThatThrownBy(() -> valuesFor(option.goals().iterator().next()).find(option))
        .isInstanceOf(LaunchException.class)
        .hasMessage("solvi.%s must be %s, not \"%s\"", name, expected, value);
  }

  private OptionValues valuesFor(Goal goal) {
    var layout =
        new ModuleLayout("shop", MODULE, ROOT, List.of(), List.of(), MODULE.resolve("target"));
    return new OptionValues(goal, commandLine, configured, layout);
  }
}
