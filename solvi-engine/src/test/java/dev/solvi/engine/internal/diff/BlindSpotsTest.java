package dev.solvi.engine.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Baselines on which a diff could go green, or blame the wrong thing, without anybody noticing. */
class BlindSpotsTest extends DiffFixture {
  private static final String FEES = "method=shop.Customs#fees";
  private static final ShopClass CUSTOMS =
      new ShopClass(
          "Customs",
          """
          public class Customs {
            public record Fees(int postage, BigDecimal duty) {}
            public Fees fees(String country) { return new Fees(postage(), duty(country)); }
            int postage() { return 5; }
            BigDecimal duty(String country) { return country.equals("US") ? BigDecimal.TEN : null; }
          }
          """);
  private static final ShopClass SWISS = CUSTOMS.with("equals(\"US\")", "matches(\"US|CH\")");
  private static final String WITHOUT_NULLS =
      """
      {'state': {'country': 'CH'}, 'answers': {'postage': 5}}
      {'state': {'country': 'US'}, 'answers': {'postage': 5, 'duty': 10}}
      """;

  @Test
  void anAnswerThatALogLeavesOutWhenItIsNullIsStillCompared() throws Exception {
    build(SWISS);
    write("log.jsonl", WITHOUT_NULLS);

    diff("log.jsonl", FEES).fails().groups("1 duty: null -> (number) [unknown]");
  }

  @Test
  void anAcceptedNumberThatWasNullMustStayThatNumber() throws Exception {
    build(SWISS);
    write("log.jsonl", WITHOUT_NULLS);
    diff("log.jsonl", FEES, "reason=treaty").passes();

    build(
        SWISS.with(
            "? BigDecimal.TEN", "? BigDecimal.valueOf(country.equals(\"CH\") ? 987654321 : 10)"));

    diff("log.jsonl", FEES).fails().counts("1 same, 1 changed").omits("987654321");
  }

  @Test
  void theShiftOfAFewDecisionsIsShownNowhereUnlessItIsAllowed() throws Exception {
    build(CUSTOMS.with("return 5;", "return 48218;"));
    write("log.jsonl", WITHOUT_NULLS.lines().findFirst().orElseThrow());

    diff("log.jsonl", FEES).fails().says("postage  up  ").omits("48213");
    diff("log.jsonl", FEES, "showValues=postage").says("total +48213");
    diff("log.jsonl", FEES, "reason=inflation").passes();
    assertThat(read("solvi-accepted.json")).doesNotContain("48213", "48218");
  }

  @Test
  void aColumnNamedAlmostLikeAQuestionFailsUnlessThatIsIgnored() throws Exception {
    build(CUSTOMS);
    write("export.csv", "country,total_postage,duty\nUS,7,10\n");

    diff("export.csv", FEES).fails().says("answers that the code no longer gives: total_postage");
    diff("export.csv", FEES, "ignore=postage,total_postage").passes();
    diff("export.csv", FEES, "ignore=total_postage,duty").fails().says("leaves nothing to compare");
  }

  @Test
  void anArgumentRecordedUnderAnotherNameIsNoChangeToAccept() throws Exception {
    build(
        new ShopClass(
            "Customs",
            """
            public class Customs {
              public record Parcel(int kilos, int worth) {}
              public int fees(Parcel parcel, String country) { return parcel.kilos(); }
            }
            """));
    write(
        "log.jsonl",
        "{'state': {'secret': {'kilos': 2, 'worth': 9}, 'country': 'DE'}, 'answers': {'fees': 2}}");

    diff("log.jsonl", FEES)
        .fails()
        .says("-Dsolvi.renamed=OLD=parcel")
        .omits("solvi:accept")
        .omits("secret");

    write("log.jsonl", "{'state': {'kilos': 2, 'worth': 9}, 'answers': {'fees': 2}}");
    diff("log.jsonl", FEES).fails().says("the code reads parcel, which the baseline never had");
  }

  @Test
  void aKeyThatIsNoAnswerCanBeIgnored() throws Exception {
    build(CUSTOMS);
    write("log.jsonl", "{'state': {'country': 'DE'}, 'answers': {'postage': 5, 'quoteId': 'q1'}}");

    diff("log.jsonl", FEES).fails().says("list it in solvi.ignore");
    diff("log.jsonl", FEES, "ignore=quote_id").passes();
  }

  @Test
  void driftDoesNotClearAnEditThatMovesTheAnswerToo() throws Exception {
    String against = build(CUSTOMS);
    write("log.jsonl", "{'state': {'country': 'DE'}, 'answers': {'postage': 4}}");
    diff("log.jsonl", FEES, against).breaks().says("names the current build");

    build(CUSTOMS.with("return 5;", "return 9;"));

    diff("log.jsonl", FEES, against)
        .groups("1 postage: (number) -> up [Customs.postage code, drift]");
  }

  @Test
  void aRuleThatNeverAnswersForWantOfAnInputIsNamed() throws Exception {
    build(ShopClass.LOANS.with("limit(int score)", "limit(int score, int income)"));
    write("inputs.jsonl", "{'age': 30, 'score': 700, 'salary': 1}");
    String warning =
        "The rule limit answered for no decision, so a change to it goes unseen; missing inputs: income";

    recordInputs("inputs.jsonl", "main.db").passes().logs(warning);
    diff("main.db").logs(warning);
  }
}
