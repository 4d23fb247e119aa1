package dev.solvi.engine.internal.worker;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.run.CrashGuard;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("current-jackson")
class ExplainingTestsTest {
  private static final Path SOURCES = Path.of("src/test/resources/junit").toAbsolutePath();
  private static JUnitModule module;
  private static SearchSettings usual;

  @BeforeAll
  static void compile(@TempDir Path target) throws IOException {
    module = new JUnitModule(SOURCES, target);
    usual = module.search.with(new SearchSettings.Explaining(10, 40, 0, true));
  }

  @BeforeEach
  void reset() {
    module.search = usual;
    module.crashGuard = CrashGuard.NONE;
  }

  private static int lineOf(String file, String text) throws IOException {
    String source = Files.readString(SOURCES.resolve("src/test/java/shop/" + file));
    return (int) source.substring(0, source.indexOf(text) + 1).lines().count();
  }

  private static Set<String> selected(String... selectors) throws IOException {
    module.search = usual.with(new SearchSettings.Explaining(10, 0, 0, false));
    module.explain(false, selectors);
    return module.explanations().keySet();
  }

  @Test
  void onlyWhatFlowsIntoTheProjectAndIntoNoOracleIsAnInput() throws Exception {
    assertThat(module.inputs("RolesTest#*"))
        .containsExactlyEntriesOf(module.statedInputs("(RolesTest|Contract)\\.java"));
  }

  @Test
  void aVariantIsShownAsADiffOfTheTestAndOfThePath() throws IOException {
    int line = lineOf("FeeTest.java", "Till.fee(100)");

    assertThat(module.console("FeeTest#isFreeFromAHundred"))
        .containsSubsequence(
            "src/test/java/shop/FeeTest.java:" + (line - 1) + "  \"FeeTest#isFreeFromAHundred\"",
            "expected: <0> but was: <5> at FeeTest.java:" + line,
            "passes with amount 101 (is 100); the paths part at Till.java:",
            "- FeeTest.java:" + line + "  assertEquals(0, Till.fee(100));",
            "+ FeeTest.java:" + line + "  assertEquals(0, Till.fee(101));",
            "  return 5;",
            "  return 0;",
            "Explained 1 test (1 test: 0 passed, 1 failed)");
    JsonNode explanation = module.explanations().get("FeeTest#isFreeFromAHundred");
    assertThat(explanation.path("passing")).hasSize(3);
    assertThat(explanation.path("failing")).hasSize(3);
  }

  @Test
  void withNoPassingVariantTheSimilarTestsHaveTheirSay() throws IOException {
    assertThat(module.console("FeeTest#isNeverSeven"))
        .containsSubsequence(
            "only those of similar tests pass",
            "the nearest test that passes:",
            "FeeTest#isChargedBelow as it is, on the same path",
            "the smallest input that fails the same way:",
            "amount 0 (is 30)",
            "nearest passing:",
            "FeeTest#isChargedBelow with amount");
  }

  @Test
  void aClassStandsForItsFailingTestsAndRows() throws IOException {
    assertThat(selected("FeeTest"))
        .containsExactly(
            "FeeTest#isFreeFromAHundred",
            "FeeTest#isNeverSeven",
            "FeeTest#made[1]",
            "FeeTest#rows[2]",
            "FeeTest#rows[3]",
            "FeeTest#takesAConstant");
  }

  @Test
  void aTestIsSelectedByItsLineItsRowOrInAList() throws IOException {
    assertThat(
            selected(
                "FeeTest.java:" + lineOf("FeeTest.java", "Till.fee(30)"),
                "shop.FeeTest#rows[3]",
                "shop/Contract.java:" + lineOf("Contract.java", "@Test")))
        .containsExactly(
            "FeeTest#isNeverSeven",
            "FeeTest#rows[3]",
            "RolesTest#anInheritedTestTakesItsSubclassesValues");
  }

  @Test
  void aPassingTestIsExplainedOnlyIfTheUserNamesIt() throws IOException {
    assertThat(module.console("FeeTest#isChargedBelow"))
        .contains("fails with amount 101 (is 20; not yet with 100)");
    assertThat(module.explain(true, "shop.FeeTest#isChargedBelow").summary())
        .contains("pass on their own now");
    assertThat(module.console("FeeTest#isOff")).contains("0 passed, 0 failed, 1 skipped");
  }

  @Test
  void aSelectorThatNamesNothingIsNoSuccess() throws IOException {
    assertThat(module.explain(false, "FeeTest#isFre").verdict())
        .isEqualTo(GoalResult.Verdict.UNMATCHED);
    assertThat(module.explain(false, "FeeTest.java:1").verdict())
        .isEqualTo(GoalResult.Verdict.UNMATCHED);
    assertThat(module.explain(false, "Fee Test").summary()).contains("solvi.test has \"Fee Test\"");
    assertThat(module.console("FeeTest#isOff", "Nobody")).contains("no JUnit test is Nobody");
  }

  @Test
  void anAssertionThatNeverRanIsNoPass() throws IOException {
    module.explain(false, "TrapsTest#loops+assumes");

    assertThat(module.explanations().values())
        .hasSize(2)
        .allMatch(it -> it.path("tries").asInt() > 5 && it.path("turning").isNull());
  }

  @Test
  void staticStateDoesNotPassFromOneVariantToTheNext() throws IOException {
    assertThat(module.console("TrapsTest#remembers+leavesAProperty", "FeeTest#takesAConstant"))
        .contains("passes with count 37 (is 36)", "passes with amount 101", "AMOUNT = 101;");
    assertThat(System.getProperty("shop.open")).isNull();
  }

  @Test
  void aTestThatEndsOtherwiseEachTimeIsNotExplained() throws IOException {
    assertThat(module.console("TrapsTest#dependsOnMore"))
        .contains("not explained: run again with the same values it passes", "could not explain 1");
  }

  @Test
  void whatIsFrozenForWantOfAClearRoleIsSaid() throws IOException {
    assertThat(module.console("RolesTest#aLiteralThat*+twoComputed*+swapped*"))
        .contains(
            "flows into an oracle too", "either may be the oracle", "are its arguments swapped?");
  }

  @Test
  void aPredicateThatMayCompareAndSwappedObjectsGetANote() throws IOException {
    assertThat(module.console("RolesTest#aPredicateOnAResult*+swappedObjectsAre*"))
        .contains("may compare a result with an expected value", "are its arguments swapped?");
  }

  @Test
  void aCustomAssertIsReadLikeAssertJsOwn() throws IOException {
    assertThat(module.console("LoanTest#hasItsOwnAssert")).contains("passes with amount");
  }

  @Test
  void aSimilarTestThatCannotBeRewrittenIsLeftOut() throws IOException {
    assertThat(module.console("LoanTest#cannotBeRewritten+quotesAStackTrace"))
        .contains("used 0 (is 1)", "Explained 1 test, could not explain 1");
  }

  @Test
  void aStackTraceInAMessageIsLeftOut() throws IOException {
    module.explain(false, "LoanTest#quotesAStackTrace");

    assertThat(module.explanations().values())
        .singleElement()
        .satisfies(it -> assertThat(it.path("outcome").asText()).startsWith("wrong at LoanTest"));
  }

  @Test
  void aLiteralFromWhichAValueIsDerivedIsNamedAfterTheMethod() throws IOException {
    assertThat(module.console("LoanTest#isOnTime")).contains("passes with plusDays -1 (is 0)");
  }

  @Test
  void testsWhoseNamesShareAHashCodeAreToldApart() throws IOException {
    assertThat(itemsOf("LoanTest#hashAa")).isNotEqualTo(itemsOf("LoanTest#hashBB"));
  }

  @Test
  void aFailureInExplainingOneTestCostsNoOther() throws IOException {
    Set<Integer> known = itemsOf("FeeTest#isFreeFromAHundred", "FeeTest#takesAConstant");
    var first = new AtomicBoolean(true);
    module.search = usual;
    module.crashGuard =
        item -> {
          if (!known.contains(item) && first.getAndSet(false)) {
            throw new IllegalStateException("out of order");
          }
          return null;
        };

    assertThat(module.console("FeeTest#isFreeFromAHundred", "FeeTest#takesAConstant"))
        .contains("not explained: solvi failed with", "out of order", "passes with AMOUNT 101")
        .contains("Explained 1 test, could not explain 1");
  }

  /** Returns what is announced to the crashGuard when no variant is run. */
  private static Set<Integer> itemsOf(String... selectors) throws IOException {
    var items = new HashSet<Integer>(Set.of(CrashGuard.IDLE));
    module.crashGuard =
        item -> {
          items.add(item);
          return null;
        };
    selected(selectors);
    return items;
  }

  @Test
  void frozenInputsAndRangesApply() throws IOException {
    module.search =
        usual.with(
            new SearchSettings.Variation(
                0, "", List.of("nobody"), List.of("amount=0..100"), 20_000));

    assertThat(module.console("FeeTest#rows[2]"))
        .doesNotContain("passes with")
        .contains("is called nobody");
  }

  @Test
  void variantsThatEndedAJvmAreNoPassesAndEndTheSearch() throws IOException {
    Set<Integer> known = itemsOf("FeeTest#isFreeFromAHundred");
    module.search = usual;
    module.crashGuard = item -> known.contains(item) ? null : "ran out of memory";

    assertThat(module.console("FeeTest#isFreeFromAHundred"))
        .contains("ran out of memory", "too many variants timed out or ended the JVM")
        .doesNotContain("passes with");
  }

  @Test
  void theHangsOfOneTestCostNoOtherItsSearch() throws IOException {
    Set<Integer> known = itemsOf("FeeTest#isFreeFromAHundred", "FeeTest#takesAConstant");
    module.search = usual;
    module.crashGuard = ExplainingHangsTest.overrunning(known, 8);

    assertThat(module.console("FeeTest#isFreeFromAHundred", "FeeTest#takesAConstant"))
        .containsSubsequence("too many variants timed out", "passes with AMOUNT 101");
    assertThat(module.announced)
        .containsSubsequence(
            "Running FeeTest#takesAConstant",
            "Explaining FeeTest#isFreeFromAHundred",
            "Explaining FeeTest#takesAConstant");
  }

  @Test
  void testsThatLoopAreEachSearched() throws IOException {
    assertThat(module.console("GateTest"))
        .contains("passes with step 1 (is 0)", "passes with step 2", "Explained 2 tests (");
  }

  @Test
  void aTestOfWhichNoVariantRanIsNotCalledExplained() throws IOException {
    module.search =
        usual.with(new SearchSettings.Variation(0, "", List.of("amount"), List.of(), 20_000));
    assertThat(module.console("FeeTest#isFreeFromAHundred"))
        .contains("Explained 0 tests, could not explain 1");
  }

  @Test
  void aSeedGivesOneReport() throws IOException {
    assertThat(module.console("FeeTest#isNeverSeven"))
        .isEqualTo(module.console("FeeTest#isNeverSeven"));
  }
}
