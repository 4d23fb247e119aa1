package dev.solvi.engine.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.worker.FinishedGoal;
import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Causes of a catalog's changes, on their way through a store into the reports. */
@Tag("current-jackson")
class CatalogCausesTest extends DiffFixture {
  private static final String LOG =
      "{'state': {'age': 30, 'score': 610}, 'answers': {'outcome': 'APPROVE'}}\n";

  @Test
  void aReformattedCatalogChangesNothing() throws Exception {
    after(ShopClass.LOANS.with("{ return score / 10; }", "{\n// tens\nreturn score\n/ 10;\n}"))
        .passes();
  }

  @Test
  void anEditedStepIsNamedOnlyWhereItsValueReachesTheAnswer() throws Exception {
    after(ShopClass.LOANS.with("score / 10", "score / 10 - 1"))
        .groups("1 outcome: APPROVE -> REFER [points code]");
    after(STRICTER.with("score / 10", "Math.floorDiv(score, 10)"))
        .groups("2 outcome: APPROVE -> REFER [outcome code]");
  }

  @Test
  void aNewStepIsNamedWithTheStepThatReadsIt() throws Exception {
    after(
            ShopClass.LOANS
                .with("points(int score) { return", "points(int score, int bonus) { return bonus +")
                .plus("@Fact int bonus(int age) { return 1; }"))
        .groups("1 outcome: REFER -> APPROVE [bonus new, points code]");
  }

  @Test
  void aHardCheckThatNowFailsIsNamedAndNotTheStepsItSkips() throws Exception {
    after(ShopClass.LOANS.with(">= 18", ">= 19"))
        .groups("1 outcome: REFER -> DECLINE [adult code]");
  }

  @Test
  void aHardCheckThatGovernsNothingFailsTheDiffAlthoughNoAnswerChanges() throws Exception {
    after(ShopClass.LOANS.plus("@Check(hard = true) boolean screened(int age) { return false; }"))
        .breaks()
        .says("the hard check screened governs no question");
  }

  @Test
  void numbersAreGroupedByDirectionWithTheirTotalShift() throws Exception {
    FinishedGoal report =
        after(
                ShopClass.LOANS.with(
                    "score * 5L", "score * 5L + (score > 600 ? 40 : score < 590 ? -7 : 0)"))
            .groups(
                "5 limit: (number) -> up [limit code]", "3 limit: (number) -> down [limit code]")
            .says("up, total +200 (+1.3%)");

    // Anywhere but in the middle of a random id.
    assertThat(report.everything()).doesNotContainPattern("(?<!\\p{XDigit}{4})-21");
  }

  @Test
  void aNewModelThatMovesOnlyTheConfidenceIsNamedUnlessThatIsTolerated() throws Exception {
    ShopClass scored =
        ShopClass.LOANS.plus(
            """
            @Rule Claim<Boolean> fraud(int age) {
              return Claim.of(false, Double.parseDouble(System.getProperty("shop.confidence")))
                  .by(new Model("fraud", System.getProperty("shop.confidence")));
            }""");
    build(scored);
    write("in.jsonl", "{'age': 30, 'score': 610}");
    try {
      System.setProperty("shop.confidence", "0.9");
      recordInputs("in.jsonl", "main.db").passes();
      System.setProperty("shop.confidence", "0.8");

      diff("main.db", "model=fraud@0.9").groups("1 fraud: no -> no (less confident) [fraud model]");
      diff("main.db", "confidenceTolerance=0.2").passes();
    } finally {
      System.clearProperty("shop.confidence");
    }
  }

  @Test
  void aRandomStepIsUnstable() throws Exception {
    build(ShopClass.LOANS.plus("@Rule String ticket(int age) { return Math.random() + \"\"; }"));
    write("in.jsonl", "{'age': 30, 'score': 610}");
    recordInputs("in.jsonl", "main.db").passes();

    diff("main.db")
        .fails("ticket is unstable: two runs of the same code differ, from the step ticket")
        .groups();
  }

  @Test
  void aLogGetsItsStepsFromTheEarlierBuild() throws Exception {
    String against = build(ShopClass.LOANS);
    write("log.jsonl", LOG + LOG.replace("610", "100"));
    build(STRICTER);

    diff("log.jsonl").groups("2 outcome: APPROVE -> REFER [unknown]");
    diff("log.jsonl", against)
        .groups(
            "1 outcome: APPROVE -> REFER [outcome code]", "1 outcome: APPROVE -> REFER [drift]");
  }

  @Test
  void withoutTheEarlierBuildNoLineIsNamed() throws Exception {
    after(STRICTER).says("outcome: code changed").omits("Loans.java");
  }

  @Test
  void withTheEarlierBuildTheEditIsNamedAndNotJustItsStep() throws Exception {
    String against = build(ShopClass.LOANS);
    recordLoans("main.db");
    build(STRICTER.with("\"decline\"", "\"refer\"").with("score / 10", "Math.floorDiv(score, 10)"));

    diff("main.db", against)
        .groups(
            "2 outcome: APPROVE -> REFER [outcome code]",
            "1 outcome: DECLINE -> REFER [adult code]")
        .says(
            "Loans.java:6  points >= 60  is now  points >= 62",
            "Loans.java:5  @Then(answer = 'decline')  is now  @Then(answer = 'refer')");
  }

  @Test
  void withTheEarlierBuildANewStepIsNamedWithTheLineThatReadsIt() throws Exception {
    String against = build(ShopClass.LOANS);
    recordLoans("main.db");
    build(
        ShopClass.LOANS
            .with("points(int score) { return", "points(int score, int bonus) { return bonus +")
            .plus("@Fact int bonus(int age) { return 1; }"));

    diff("main.db", against).groups("1 outcome: REFER -> APPROVE [points code, bonus new]");
  }

  @Test
  void anImplementationBehindAnInterfaceIsNotCalledUnstable() throws Exception {
    ShopClass injected =
        ShopClass.LOANS
            .with("score / 10", "scale.applyAsInt(score)")
            .plus(
                """
                static class Tens implements java.util.function.IntUnaryOperator {
                  public int applyAsInt(int score) { return score / 10; }
                }
                final java.util.function.IntUnaryOperator scale;
                public Loans() throws Exception {
                  scale = (java.util.function.IntUnaryOperator)
                      Class.forName("shop.Loans$Tens").getDeclaredConstructor().newInstance();
                }""");
    String against = build(injected);
    write("in.jsonl", "{'age': 30, 'score': 610}");
    recordInputs("in.jsonl", "main.db").passes();
    build(injected.with("/ 10", "/ 11"));

    diff("main.db").groups("1 outcome: APPROVE -> REFER [points unknown]").says("-Dsolvi.against=");
    diff("main.db", against).groups("1 outcome: APPROVE -> REFER [Loans.Tens.applyAsInt code]");
  }

  @Test
  void storedStepsNeedNoEarlierBuildOfTheirCatalog() throws Exception {
    String anotherModule = build(ShopClass.POST);
    recordLoans("main.db");
    build(STRICTER);

    diff("main.db", anotherModule).groups("2 outcome: APPROVE -> REFER [outcome code]");
  }

  private FinishedGoal after(ShopClass edited) throws IOException {
    String store = classes().getFileName() + ".jsonl";
    recordLoans(store);
    build(edited);
    return diff(store);
  }
}
