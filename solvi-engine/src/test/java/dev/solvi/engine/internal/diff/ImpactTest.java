package dev.solvi.engine.internal.diff;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.worker.FinishedGoal;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("current-jackson")
class ImpactTest extends ImpactFixture {
  @Test
  void aPullRequestSaysHowManyHowMuchAndWhere() throws IOException {
    FinishedGoal diff =
        impact("by=country", "sum=amount", "favourable=outcome:approve", "truth=outcome:repaid")
            .fails();

    assertThat(diff.file("diff.md"))
        .contains(
            "60 of 110 decisions (54.5%) change, with a total amount of 4,000 EUR and 1,200,000 HUF; the share is highest for country HU (75%).",
            "12 became right and 18 became wrong",
            "| APPROVE | 85 (77.3%) | 55 (50%) | -30 |",
            "| APPROVE → REFER | 30 (27.3%) | 1,000 EUR and 800,000 HUF |",
            "| fee in EUR | 700 | 740 | +40 (+5.7%) | 10 | 10.57 |",
            "| fee in HUF | 400 | 420 | +20 (+5%) | 10 | 10.50 |",
            "| HU | 40 | 30 (75%) | 1,200,000 HUF | 87.5% | 37.5% | best | 0.56 (0.36 to 0.90) |")
        .doesNotContain("repaid,");
  }

  @Test
  void aGroupInTwoCurrenciesHasNoTotal() throws IOException {
    FinishedGoal diff = impact("showValues=fee").fails().omits("total +60");

    assertThat(diff.json("diff.json").findValues("shift")).isNotEmpty().allMatch(JsonNode::isNull);
  }

  @Test
  void aCurrencyInsideAnAnswerComesBeforeTheInputs() throws IOException {
    build(
        new ShopClass(
            "Fx",
            "public class Fx { public record Cash(int amount, String currency) {} public record Bill(List<Cash> lines) {} public Bill bill(String currency) { return new Bill(List.of(new Cash(2, \"USD\"), new Cash(300, \"JPY\"))); } }"));
    write(
        "log.jsonl",
        lines(
            5,
            n ->
                "{'state': {'currency': 'EUR'}, 'answers': {'lines': [{'amount': 1, 'currency': 'USD'}, {'amount': 100, 'currency': 'JPY'}]}}"));

    assertThat(
            diff("log.jsonl", "method=shop.Fx#bill").fails().omits("1005", "1,005").file("diff.md"))
        .contains("| lines.amount in JPY | 500 | 1,500 |", "| lines.amount in USD | 5 | 10 |");
  }

  @Test
  void numbersAndDatesFallIntoBands() throws IOException {
    assertThat(impact("by=score:600:650,time:month").file("diff.md"))
        .contains(
            "| under 600 | 25 | 0 (0%) |\n| 600 to under 650 | 30 | 30 (100%) |\n| 650 or more | 55 | 30 (54.5%) |",
            "| 2026-03 | 55 |");
    assertThat(impact("by=time:2026-04-01").file("diff.md"))
        .contains("| before 2026-04-01 | 55 |", "| 2026-04-01 or later | 55 |");
  }

  @Test
  void aCatalogsStepsMakeSegmentsAndItsForcedAnswersCount() throws IOException {
    build(ShopClass.LOANS);
    write(
        "inputs.jsonl",
        lines(50, n -> "{'age': %d, 'score': %d}".formatted(17 + n % 10, 560 + n % 10 * 10)));
    recordInputs("inputs.jsonl", "main.db").passes();
    build(STRICTER);

    assertThat(diff("main.db", "by=points:61").fails().file("diff.md"))
        .contains(
            "| APPROVE | 30 (60%) | 20 (40%) | -10 |",
            "| DECLINE | 5 (10%) | 5 (10%) | 0 |", "| under 61 | 20 | 5 (25%) |");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          changed <= 55%                                    | changed <= 54%                                    | 54.55%
          changed <= 75% in each country                    | changed < 75% in each country                     | 75% in country HU
          rate(outcome:REFER) <= 50%                        | rate(outcome:REFER) < 50%                         | 50%
          rate(outcome:APPROVE) >= 50% in country=DE        | rate(outcome:APPROVE) >= 50% in country=HU        | 37.50% in country HU
          rateChange(outcome:APPROVE) >= -28%               | rateChange(outcome:APPROVE) >= -27%               | -27.27 points
          ratio >= 0.5                                      | ratio >= 0.7                                      | 0.563 in country HU
          total(fee) <= 420 HUF                             | total(fee) <= 420                                 | 740 in EUR
          totalChange(fee) <= 6%                            | totalChange(fee) <= 5%                            | 5.71% in EUR
          mean(fee) < 11                                    | mean(fee) < 10.55                                 | 10.57 in EUR
          moved(amount) <= 2000 EUR in each country         | moved(amount) < 4000 EUR                          | the sum
          worse <= 18                                       | worse <= 17                                       | 18
          """)
  void aLimitFailsTheBuildOnlyOnceItIsBroken(String kept, String broken, String found)
      throws IOException {
    FinishedGoal diff =
        impact(
            "maxChanged=100",
            "by=country",
            "sum=amount",
            "favourable=outcome:APPROVE",
            "truth=outcome:repaid",
            "limits=" + kept + "," + broken);

    diff.fails("the limit " + broken + " is broken by " + found + ";");
    assertThat(diff.json("diff.json").path("faults")).hasSize(1);
  }

  @Test
  void limitsHoldForAcceptedChangesToo() throws IOException {
    impact("reason=agreed").passes();

    impact("by=repaid", "limits=changed <= 60%,rate(outcome:APPROVE) >= 50%")
        .passes()
        .counts("50 same, 60 accepted");
    impact("limits=rate(outcome:APPROVE) >= 60%").fails("is broken by 50%");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          by=contry                          | solvi.by: contry is in no decision
          by=country:5                       | solvi.by: country is no number
          by=score:9:5                       | cannot read the bands of score:9:5
          sum=customer                       | solvi.sum: customer is no number
          favourable=outcome:APROVE          | no decision has outcome:APROVE
          truth=outcome:paid                 | no decision has both
          truth=outcome:customer             | customer never has the answer
          limits=rate(outcome:REFR) <= 1%    | cannot be judged
          limits=total(fees) <= 1            | cannot be judged
          limits=changed <= 5                | write % after the number
          limits=changed <= 5% in each city  | needs city in solvi.by
          limits=few                         | cannot be read
          """)
  void aMistakenSettingNeverPasses(String setting, String complaint) throws IOException {
    FinishedGoal diff = impact("maxChanged=100", setting).says(complaint).omits("MARKER");

    assertThat(diff.verdict()).isNotEqualTo(GoalResult.Verdict.PASSED);
  }

  @Test
  void aLimitInOneCurrencyFailsOnAmountsThatHaveNone() throws IOException {
    write("log.csv", read("log.csv") + rows("DE", "", 9000, 0, 5));

    impact("maxChanged=100", "sum=amount", "limits=moved(amount) <= 4000 EUR,total(fee) <= 740 EUR")
        .fails(
            "4000 EUR is broken by amounts that may be in EUR",
            "740 EUR is broken by amounts that may be in EUR");
  }

  @Test
  void aMisspeltTrueOutcomeCannotKeepALimit() throws IOException {
    write("log.csv", read("log.csv").replace(",true,", ",APPROVED,").replace(",false,", ",refer,"));

    impact("maxChanged=100", "truth=outcome:repaid", "limits=worse <= 0")
        .fails("in 73 decisions, repaid is no answer that outcome can have")
        .omits("APPROVED");
  }

  @Test
  void noIsAnAnswerWhereTheCodeHasThatOne() throws IOException {
    build(
        new ShopClass(
            "Claim",
            "public class Claim { public enum Pay { YES, NO, MAYBE } public Pay pay(int n) { return Pay.MAYBE; } }"));
    write("log.csv", "n,pay,due\n" + "1,NO,NO\n".repeat(6));

    diff(
            "log.csv",
            "method=shop.Claim#pay",
            "maxChanged=100",
            "favourable=pay:NO",
            "truth=pay:due",
            "limits=worse <= 0")
        .fails("is broken by 6");
    write("log.csv", read("log.csv") + "1,YES,YES\n");
    diff(
            "log.csv",
            "method=shop.Claim#pay",
            "maxChanged=100",
            "favourable=pay:YES",
            "truth=pay:due",
            "limits=worse <= 0")
        .fails("is broken by 7");
  }

  @Test
  void aCurrencysMeanDoesNotGiveAHiddenSegmentAway() throws IOException {
    write("log.csv", read("log.csv") + rows("XK", "HUF", 100, 0, 0, 3));

    JsonNode json = impact("by=country").json("diff.json");

    // With HU's 40, the 43 decisions in forints would tell the size of the fourth country.
    assertThat(json.at("/impact/numbers/1/before/count").asInt()).isEqualTo(43);
    assertThat(json.path("segments").findValuesAsText("country")).containsExactly("DE", "AT");
    assertThat(json.at("/impact/summary/0").asText())
        .endsWith("highest for a country whose figure is hidden (69.8% in all such together).");
  }

  @Test
  void aGroupInOneCurrencyHidesNoTotalOfAnother() throws IOException {
    build(
        new ShopClass(
            "Post",
            "public class Post { public record Cash(int amount, String currency) {} public record Bill(Cash price) {} public Bill bill(String currency) { return new Bill(new Cash(10, currency)); } }"));
    String line =
        "{'state': {'currency': '%s'}, 'answers': {'price': {'amount': %d, 'currency': '%1$s'}}}";
    write(
        "log.jsonl",
        lines(
            18,
            n ->
                line.formatted(
                    n <= 6 ? "CHF" : n <= 12 ? "EUR" : n <= 16 ? "JPY" : "CHF", n <= 6 ? 11 : 9)));

    FinishedGoal diff =
        diff(
            "log.jsonl",
            "method=shop.Post#bill",
            "maxChanged=100",
            "limits=totalChange(price) <= 5% EUR");

    // The total in francs, less that of the six that went down, would be that of two.
    assertThat(diff.fails("is broken by 11.11% in EUR").file("diff.md"))
        .contains("| price.amount in EUR | 54 | 60 |", "| price.amount in CHF | 84 | hidden |");
  }

  @Test
  void theExportMarksEachTextThatASpreadsheetWouldConvert() throws IOException {
    List<String> converted =
        List.of("MAR1", "3 Jan", "5 PM", "$5", "1E5", "TRUE", "#N/A", "2026-01-02T10:00Z");
    List<String> kept = List.of("Malta", "May", "T1", "A4", "B2B");
    write(
        "log.csv",
        "score,amount,currency,country,outcome,fee\n"
            + Stream.concat(converted.stream(), kept.stream())
                .map(text -> "610,1234567890123456,EUR," + text + ",APPROVE,10\n")
                .collect(joining()));

    String csv = impact("showValues=country,amount").file("diff.csv");

    converted.forEach(text -> assertThat(csv).contains("\"'" + text + "\",\"'1234567890123456\""));
    kept.forEach(text -> assertThat(csv).contains(",\"" + text + "\","));
  }

  @Test
  void aShardCannotJudgeALimit() throws IOException {
    impact("shard=1/2", "limits=total(fee) <= 1000").breaks("without solvi.shard");
  }

  @Test
  void noFigureLeaksAFewCustomers() throws IOException {
    write(
        "log.csv",
        read("log.csv")
            + rows("MARKER", "MARKER", 7_654_321, 0, 2)
            + rows("DE", "MARKERS", 1, 5, 0, 0, 5));

    FinishedGoal diff =
        impact(
                "by=country,customer",
                "sum=amount",
                "favourable=outcome:APPROVE",
                "truth=outcome:repaid",
                "limits=changed <= 1% in each country,changed <= 1% in each customer,moved(amount) < 1,total(fee) < 1")
            .fails("the segments under five together")
            .omits("MARKER", "7654321", "15308642", "15,308,642");

    assertThat(diff.file("diff.csv")).contains("APPROVE");
    assertThat(diff.json("diff.json").path("segments").findValuesAsText("country"))
        .containsExactly("DE", "HU");
    impact().omits("MARKER", "\"DE\"", "40000");
  }

  @Test
  void theExportKeepsTextAsText() throws IOException {
    write(
        "log.csv",
        "score,amount,currency,country,outcome,fee\n610,-5,007,'=1+1,''Győr''',APPROVE,11\n");

    assertThat(impact("showValues=country,currency,amount,fee").file("diff.csv"))
        .isEqualTo(
            "\ufeffdecision,system,question,old,new,cause,accepted,\"country\",\"currency\",\"amount\",\"fee\"\r\n"
                + "2,\"shop.Desk#offer\",\"outcome\",\"APPROVE\",\"REFER\",\"cause unknown\",,\"'=1+1,\"\"Győr\"\"\",\"'007\",-5,\r\n"
                + "2,\"shop.Desk#offer\",\"fee\",11,10,\"cause unknown\",,\"'=1+1,\"\"Győr\"\"\",\"'007\",-5,\r\n");
  }
}
