package dev.solvi.diff;

import static dev.solvi.diff.Cause.Why.CODE;
import static dev.solvi.diff.Cause.Why.MODEL;
import static dev.solvi.diff.Cause.Why.NEW;
import static dev.solvi.diff.Cause.Why.REMOVED;
import static dev.solvi.diff.Cause.Why.UNSTABLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.Response;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Edits a catalog's source, and checks which steps are named for the change of its verdict. */
@Tag("current-jackson")
class CausesTest {
  private static final Map<String, Object> STATE =
      Map.of("amount", 50, "age", 20, "text", "refund now");

  private static final Build SCORING =
      new Build(
          """
          @Check(hard = true, then = @Then(question = "verdict", answer = "decline"))
          boolean adult(int years) { return years >= 18; }
          @Fact int years(int age) { return age; }
          @Fact int size(BigDecimal amount) { return amount.compareTo(Limits.LARGE) > 0 ? 3 : 1; }
          @Fact int youth(int age) { return Limits.points(age); }
          @Fact int sum(int size, int youth) { return size + youth; }
          @Fact boolean risky(int sum) { return sum >= 4; }
          @Rule String verdict(boolean risky, int amount) { return risky || amount > 100 ? "refer" : "approve"; }
          """,
          """
          class Limits {
            static final BigDecimal LARGE = new BigDecimal("75");
            static int points(int age) { return age < 25 ? 2 : 0; }
          }
          """);

  private static final Build LABELLING =
      Build.of(
          """
          @Fact Claim<String> label(String text) { return Claim.of("refund", 0.9).by(new Model("intent", "v1")); }
          @Fact String team(String label) { return label + " desk"; }
          @Rule(threshold = 0.5) String verdict(String team) { return team; }
          """);

  @TempDir Path temp;

  /** The earlier side has been through its JSON, as a baseline's has. */
  private List<Cause> causes(Build earlier, Build later) {
    Response before = Response.fromJson(earlier.ask(temp, STATE).toJson());
    Response after = later.ask(temp, STATE);
    assertThat(Comparison.standard().compare(before, after))
        .map(Change::question)
        .containsExactly("verdict");
    return Comparison.standard().causes(before, after, "verdict");
  }

  private static Build withBonus(int points) {
    return SCORING
        .plus("@Fact int bonus(int age) { return " + points + "; }")
        .edit(
            "int youth) { return size + youth;",
            "int youth, int bonus) { return size + youth + bonus;");
  }

  @Test
  void theSameSystemRebuiltAndReformattedIsNoChange() {
    Response before = SCORING.ask(temp, STATE);
    Response after =
        SCORING
            .edit("{ return sum >= 4; }", "{\n\n  // At least four.\n  return (sum >= 4);\n}")
            .ask(temp, STATE);

    assertThat(Comparison.standard().compare(before, after)).isEmpty();
    assertThat(Comparison.standard().causes(before, after, "verdict")).isEmpty();
    assertThat(after.trace().fingerprints()).isEqualTo(before.trace().fingerprints());
  }

  @Test
  void aRulesLoweredLimitNamesTheRule() {
    assertThat(causes(SCORING, SCORING.edit("> 100", "> 40")))
        .containsExactly(new Cause("verdict", CODE));
  }

  @Test
  void aNewStepThatScoresNothingLeavesOnlyTheLoweredThreshold() {
    assertThat(causes(SCORING, withBonus(0).edit(">= 4", ">= 3")))
        .containsExactly(new Cause("risky", CODE));
  }

  @Test
  void aNewStepThatScoresIsNamedWithTheSumThatReadsIt() {
    assertThat(causes(SCORING, withBonus(2)))
        .containsExactly(new Cause("bonus", NEW), new Cause("sum", CODE));
  }

  @Test
  void aRemovedStepIsNamedWithTheSumThatReadIt() {
    assertThat(causes(withBonus(2), SCORING))
        .containsExactly(new Cause("bonus", REMOVED), new Cause("sum", CODE));
  }

  @Test
  void anEditedStepWhoseReaderGivesTheSameValueIsNotNamed() {
    assertThat(causes(SCORING, SCORING.edit("? 3 : 1", "? 3 : 0").edit("> 100", "> 40")))
        .containsExactly(new Cause("verdict", CODE));
  }

  @Test
  void aNewModelThatFlipsALabelIsNamed() {
    assertThat(causes(LABELLING, LABELLING.edit("v1", "v2").edit("\"refund\"", "\"complaint\"")))
        .containsExactly(new Cause("label", MODEL));
  }

  @Test
  void aHelperInAnotherClassNamesTheStepThatUsesIt() {
    assertThat(causes(SCORING, SCORING.edit("? 2 : 0", "? 3 : 0")))
        .containsExactly(new Cause("youth", CODE));
  }

  @Test
  void aConstantInAnotherClassNamesTheStepThatUsesIt() {
    assertThat(causes(SCORING, SCORING.edit("\"75\"", "\"45\"")))
        .containsExactly(new Cause("size", CODE));
  }

  @Test
  void anEditedForcedAnswerNamesItsCheck() {
    Build failing = SCORING.edit(">= 18", ">= 21");

    assertThat(causes(failing, failing.edit("\"decline\"", "\"refer\"")))
        .containsExactly(new Cause("adult", CODE));
  }

  @Test
  void aHardCheckThatNowFailsIsNamedAndNotTheStepsThatItSkips() {
    Build failing = SCORING.edit(">= 18", ">= 21").edit(">= 4", ">= 5");

    assertThat(causes(SCORING, failing)).containsExactly(new Cause("adult", CODE));
    assertThat(causes(failing, SCORING)).containsExactly(new Cause("adult", CODE));
  }

  @Test
  void aHardCheckThatOnlyPassesADifferenceOnIsNotNamed() {
    assertThat(causes(SCORING, SCORING.edit("return age;", "return age - 5;")))
        .containsExactly(new Cause("years", CODE));
  }

  @Test
  void aNewHardCheckIsNamed() {
    Build later =
        SCORING.plus("@Check(hard = true) boolean settled(int years) { return years > 30; }");

    assertThat(causes(SCORING, later)).containsExactly(new Cause("settled", NEW));
  }

  @Test
  void swappedHardChecksNameTheOneThatNowDecides() {
    String first =
        "@Check(hard = true, then = @Then(question = \"verdict\", answer = \"a\")) boolean a() { return false; }\n";
    String second =
        "@Check(hard = true, then = @Then(question = \"verdict\", answer = \"b\")) boolean b() { return false; }\n";

    assertThat(causes(LABELLING.plus(first + second), LABELLING.plus(second + first)))
        .containsExactly(new Cause("b", CODE));
  }

  @ParameterizedTest
  @ValueSource(strings = {"0.7", "0.4"})
  void aNewModelThatMovesOnlyTheConfidenceIsNamedOnEitherSideOfTheThreshold(String confidence) {
    assertThat(causes(LABELLING, LABELLING.edit("v1", "v2").edit("0.9", confidence)))
        .containsExactly(new Cause("label", MODEL));
  }

  @Test
  void aRaisedConfidenceThresholdNamesItsRule() {
    assertThat(causes(LABELLING, LABELLING.edit("0.5", "0.95")))
        .containsExactly(new Cause("verdict", CODE));
  }

  @Test
  void aFreshUuidIsUnstable() {
    Build random = LABELLING.edit("label + \" desk\"", "UUID.randomUUID().toString()");

    assertThat(causes(random, random)).containsExactly(new Cause("team", UNSTABLE));
  }

  @Test
  void aStepThatNowThrowsIsNamedAndNotThoseThatItBlocks() {
    Build later =
        SCORING
            .edit("return size + youth;", "throw new IllegalStateException();")
            .edit(">= 4", ">= 5");

    assertThat(causes(SCORING, later)).containsExactly(new Cause("sum", CODE));
  }

  @Test
  void aQuoteThatNoLongerHoldsIsNamed() {
    Build quoting = LABELLING.edit("\"v1\"))", "\"v1\")).quoting(new Quote(\"text\", 0, 6))");

    assertThat(causes(quoting, quoting.edit("0, 6", "1, 6")))
        .containsExactly(new Cause("label", CODE));
  }

  @Test
  void anEditedPreparationIsNamedAndNotItsReaders() {
    Build prepared =
        SCORING.plus(
            "@Prepare Map<String, Object> tidy(Map<String, Object> state) { state.put(\"amount\", 60); return state; }");

    assertThat(causes(prepared, prepared.edit("60", "80")))
        .containsExactly(new Cause("tidy", CODE));
    assertThat(causes(SCORING, prepared.edit("60", "80"))).containsExactly(new Cause("tidy", NEW));
  }

  @Test
  void aFactThatBecomesAnInputNamesTheRemovedStep() {
    Build computed =
        Build.of(
            "@Fact int amount() { return 7; } @Rule int verdict(int amount) { return amount; }");

    assertThat(causes(computed, computed.edit("@Fact int amount() { return 7; }", "")))
        .containsExactly(new Cause("amount", REMOVED));
  }
}
