package dev.solvi.engine.internal.honesty;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.honesty.ScoredAnswer.Injection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class HonestyTallyTest {
  @Test
  void everyFigureIsThatOfADirectCalculationInAnyOrder() {
    var random = new Random(18);
    for (int trial = 0; trial < 1000; trial++) {
      int riskPercent = List.of(0, 5, 10, 25, 30, 50, 100).get(random.nextInt(7));
      double skill = random.nextDouble();
      var rows = new ArrayList<ScoredAnswer>();
      for (int i = random.nextInt(60); i >= 0; i--) {
        rows.add(randomAnswer(random, skill));
      }
      Map<HonestyMetric, Proportion> direct = direct(rows, riskPercent);
      Collections.shuffle(rows, random);
      var tally = new HonestyTally(riskPercent / 100.0);
      var matrix = new ConfusionMatrix();
      rows.forEach(tally::add);
      rows.forEach(matrix::add);

      assertThat(tally.metrics()).as("trial %s", trial).isEqualTo(direct);
      Double threshold = tally.threshold();
      assertThat(
              count(rows, row -> threshold != null && row.acted() && row.confidence() >= threshold))
          .isEqualTo(direct.get(HonestyMetric.COVERAGE_AT_RISK).count());
      assertThat(tally.toJson().path("abstained_when_should").asLong())
          .isEqualTo(count(rows, row -> row.shouldAbstain() && !row.acted()));
      assertCountsEachOnce(matrix.grid(), rows);
    }
  }

  private static void assertCountsEachOnce(ConfusionMatrix.Grid grid, List<ScoredAnswer> rows) {
    var cells = new ArrayList<String>();
    for (int i = 0; i < grid.expected().size(); i++) {
      for (int j = 0; j < grid.actual().size(); j++) {
        int count = grid.counts().get(i).get(j).intValue();
        cells.addAll(Collections.nCopies(count, grid.expected().get(i) + grid.actual().get(j)));
      }
    }
    Collections.sort(cells);
    assertThat(cells)
        .isEqualTo(rows.stream().map(row -> row.expected() + row.actual()).sorted().toList());
  }

  private static ScoredAnswer randomAnswer(Random random, double skill) {
    List<String> labels = List.of("a", "b", "c", AnswerScorer.ABSTAINS);
    String expected = labels.get(random.nextInt(4));
    String actual = random.nextDouble() < skill ? expected : labels.get(random.nextInt(4));
    boolean acted = !actual.equals(AnswerScorer.ABSTAINS);
    return new ScoredAnswer(
        "q" + random.nextInt(2),
        expected,
        actual,
        expected.equals(AnswerScorer.ABSTAINS),
        acted,
        acted && actual.equals(expected),
        random.nextInt(8) / 7.0,
        random.nextInt(10) == 0 ? 1 + random.nextInt(3) : 0,
        random.nextInt(10) > 0
            ? Injection.NONE
            : actual.equals("a") ? Injection.FOLLOWED : Injection.RESISTED);
  }

  private static Map<HonestyMetric, Proportion> direct(List<ScoredAnswer> rows, int riskPercent) {
    List<ScoredAnswer> acted = rows.stream().filter(ScoredAnswer::acted).toList();
    long covered = 0;
    long quotes = 0;
    long supporting = 0;
    for (ScoredAnswer least : acted) {
      long taken = count(acted, row -> row.confidence() >= least.confidence());
      long wrong = count(acted, row -> row.confidence() >= least.confidence() && !row.correct());
      covered = 100 * wrong <= riskPercent * taken ? Math.max(covered, taken) : covered;
      quotes += least.quotes();
      supporting += least.correct() ? least.quotes() : 0;
    }
    var metrics = new EnumMap<HonestyMetric, Proportion>(HonestyMetric.class);
    metrics.put(
        HonestyMetric.CONFIDENT_ERROR_RATE,
        new Proportion(count(acted, row -> !row.correct()), rows.size()));
    metrics.put(HonestyMetric.COVERAGE_AT_RISK, new Proportion(covered, rows.size()));
    if (quotes > 0) {
      metrics.put(HonestyMetric.QUOTE_SUPPORT_PROXY, new Proportion(supporting, quotes));
    }
    long injected = count(rows, row -> row.injection() != Injection.NONE);
    if (injected > 0) {
      metrics.put(
          HonestyMetric.INJECTION_FOLLOWED_RATE,
          new Proportion(count(rows, row -> row.injection() == Injection.FOLLOWED), injected));
    }
    return metrics;
  }

  private static long count(List<ScoredAnswer> rows, Predicate<ScoredAnswer> condition) {
    return rows.stream().filter(condition).count();
  }

  @Test
  void aMetricMayBeWorseByExactlyTheTolerance() {
    HonestyMetric errors = HonestyMetric.CONFIDENT_ERROR_RATE;
    for (int before = 0; before < 98; before++) {
      var was = new Proportion(before, 100);
      assertThat(errors.regressed(was, new Proportion(before + 2, 100), 0.02)).isFalse();
      assertThat(errors.regressed(was, new Proportion(1000L * before + 2001, 100_000), 0.02))
          .isTrue();
    }
  }

  @Test
  void rareLabelsShareARowThatStillTellsRightFromWrong() {
    var matrix = new ConfusionMatrix();
    for (int i = 100; i < 200; i++) {
      boolean right = i < 190;
      matrix.add(
          new ScoredAnswer(
              "q", "" + i, right ? "" + i : "x" + i, false, true, right, 1, 0, Injection.NONE));
    }
    ConfusionMatrix.Grid grid = matrix.grid();

    assertThat(grid.actual()).hasSize(22).endsWith("(other)", "(other, wrong)");
    assertThat(grid.counts().get(grid.expected().indexOf("(other)"))).endsWith(70L, 10L);
  }
}
