package dev.solvi.engine.internal.diff.impact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.json.Json;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class ImpactPropertyTest {
  private int checked;

  @Test
  void everyFigureIsWhatADirectCalculationGivesForAnySharding() {
    for (int seed = 0; seed < 25; seed++) {
      var random = new Random(seed);
      List<RandomLoan> loans = RandomLoan.some(random, 20 + random.nextInt(900), 4);
      ObjectNode json = RandomLoan.report(loans, 1 + random.nextInt(9), random).json();

      assertThat(json.toString())
          .as("seed %s", seed)
          .isEqualTo(RandomLoan.report(loans, 1, random).json().toString());
      JsonNode impact = json.path("impact");
      count(impact.path("compared"), loans, loan -> true);
      count(impact.path("changed"), loans, RandomLoan::changed);
      sums(impact.path("sums"), only(loans, RandomLoan::changed));
      matrix(impact.at("/answers/0"), loans);
      impact.path("numbers").forEach(number -> totals(number, loans));
      truth(impact.path("truth"), only(loans, loan -> !loan.truth().isEmpty()));
      json.path("segments").forEach(segment -> segment(segment, json.path("segments"), loans));
    }
    assertThat(checked).as("the figures that were shown").isGreaterThan(1000);
  }

  @Test
  void tooManySegmentsAreDroppedAlikeInAnySharding() {
    var random = new Random(1);
    List<RandomLoan> loans = RandomLoan.some(random, 12_000, 1_000_000);

    ImpactReport report = RandomLoan.report(loans, 3, random);

    assertThat(report.json()).isEqualTo(RandomLoan.report(loans, 1, random).json());
    assertThat(report.json().path("segments")).isEmpty();
    assertThat(report.warnings()).singleElement().asString().contains("give bands");
    sums(report.json().at("/impact/sums"), only(loans, RandomLoan::changed));
    matrix(report.json().at("/impact/answers/0"), loans);
  }

  @Test
  void intervalsAreThoseOfTheTextbook() {
    // Newcombe (1998) has 81 of 263 as 0.2553 to 0.3662.
    assertThat(new Rate(81, 263).bound(-1)).isCloseTo(0.2553, within(1e-4));
    assertThat(new Rate(81, 263).bound(1)).isCloseTo(0.3662, within(1e-4));
    // exp(ln(40.5 / 80.5) -+ 1.96 * sqrt(1 / 40.5 + 1 / 80.5 - 2 / 100.5))
    assertThat(new Rate(40, 100).boundOver(new Rate(80, 100), -1)).isCloseTo(0.389, within(1e-3));
    assertThat(new Rate(40, 100).boundOver(new Rate(80, 100), 1)).isCloseTo(0.651, within(1e-3));
  }

  private void matrix(JsonNode answer, List<RandomLoan> loans) {
    long all = 0;
    for (JsonNode cell : answer.path("matrix")) {
      List<RandomLoan> own =
          only(
              loans,
              loan ->
                  loan.before().equals(cell.path("old").asText())
                      && loan.after().equals(cell.path("new").asText()));
      count(cell.path("count"), own, loan -> true);
      if (cell.has("sums")) {
        sums(cell.path("sums"), own);
      }
      all += own.size();
    }
    assertThat(all).isEqualTo(loans.size());
    for (JsonNode rate : answer.path("rates")) {
      count(rate.path("before"), loans, loan -> loan.before().equals(rate.path("answer").asText()));
      count(rate.path("after"), loans, loan -> loan.after().equals(rate.path("answer").asText()));
    }
  }

  private void totals(JsonNode number, List<RandomLoan> loans) {
    List<RandomLoan> own =
        only(loans, loan -> loan.currency().equals(number.path("currency").asText()));
    Map.<String, Function<RandomLoan, BigDecimal>>of(
            "before", RandomLoan::feeBefore, "after", RandomLoan::feeAfter)
        .forEach(
            (side, fee) -> {
              if (!number.path(side).isNull()) {
                BigDecimal total = own.stream().map(fee).reduce(BigDecimal.ZERO, BigDecimal::add);
                count(number.path(side).path("count"), own, loan -> true);
                assertThat(number.path(side).path("total").decimalValue())
                    .isEqualByComparingTo(total);
                assertThat(number.path(side).path("mean").asDouble())
                    .isCloseTo(total.doubleValue() / own.size(), within(1e-9));
              }
            });
  }

  private void truth(JsonNode truth, List<RandomLoan> labelled) {
    Predicate<RandomLoan> then = loan -> loan.before().equals(loan.truth());
    Predicate<RandomLoan> now = loan -> loan.after().equals(loan.truth());
    count(truth.path("labelled"), labelled, loan -> true);
    count(truth.path("better"), labelled, then.negate().and(now));
    count(truth.path("worse"), labelled, then.and(now.negate()));
    count(truth.path("right"), labelled, then.and(now));
    count(truth.path("wrong"), labelled, then.or(now).negate());
  }

  private void segment(JsonNode segment, JsonNode all, List<RandomLoan> loans) {
    List<RandomLoan> own = only(loans, loan -> loan.isIn(segment));
    count(segment.path("read"), own, loan -> true);
    if (!segment.path("changed").isNull()) {
      count(segment.path("changed"), own, RandomLoan::changed);
      sums(segment.path("sums"), only(own, RandomLoan::changed));
    }
    for (String side : List.of("before", "after")) {
      JsonNode shown = segment.path("favourable").path(side);
      if (shown.isNull()) {
        continue;
      }
      Predicate<RandomLoan> approved =
          loan -> (side.equals("before") ? loan.before() : loan.after()).equals("APPROVE");
      double best = 0;
      for (JsonNode other : all) {
        if (Json.keys(other.path("by")).equals(Json.keys(segment.path("by")))
            && !other.path("favourable").path(side).isNull()) {
          best = Math.max(best, share(only(loans, loan -> loan.isIn(other)), approved));
        }
      }
      double rate = share(own, approved);
      count(shown.path("count"), own, approved);
      assertThat(shown.path("rate").asDouble())
          .isCloseTo(rate, within(1e-4))
          .isBetween(shown.path("low").asDouble(), shown.path("high").asDouble());
      assertThat(shown.path("ratio").asDouble())
          .isCloseTo(best == 0 ? 1 : rate / best, within(1e-4))
          .isBetween(shown.path("ratioLow").asDouble(), shown.path("ratioHigh").asDouble());
    }
  }

  private void sums(JsonNode sums, List<RandomLoan> loans) {
    assertThat(sums.isEmpty()).isEqualTo(loans.isEmpty());
    for (JsonNode sum : sums) {
      if (!sum.path("total").isNull()) {
        List<RandomLoan> own =
            only(loans, loan -> loan.currency().equals(sum.path("currency").asText()));
        assertThat(own).hasSizeGreaterThanOrEqualTo(5);
        assertThat(sum.path("total").decimalValue())
            .isEqualByComparingTo(
                own.stream().map(RandomLoan::amount).reduce(BigDecimal.ZERO, BigDecimal::add));
        checked++;
      }
    }
  }

  private void count(JsonNode figure, List<RandomLoan> loans, Predicate<RandomLoan> which) {
    assertThat(figure.asLong(-1)).isEqualTo(only(loans, which).size());
    checked++;
  }

  private static double share(List<RandomLoan> loans, Predicate<RandomLoan> which) {
    return (double) only(loans, which).size() / loans.size();
  }

  private static List<RandomLoan> only(List<RandomLoan> loans, Predicate<RandomLoan> which) {
    return loans.stream().filter(which).toList();
  }
}
