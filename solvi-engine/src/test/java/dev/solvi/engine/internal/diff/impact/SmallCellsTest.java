package dev.solvi.engine.internal.diff.impact;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** A reader adds and subtracts all that is shown, each figure being a set of decisions. */
class SmallCellsTest {
  /** The combinations of some figures, as an orthonormal basis. */
  private static final class Span {
    private final List<RandomLoan> loans;
    private final List<double[]> basis = new ArrayList<>();

    Span(List<RandomLoan> loans) {
      this.loans = loans;
    }

    void add(Predicate<RandomLoan> figure) {
      double[] rest = rest(figure);
      double length = Math.sqrt(dot(rest, rest));
      if (length > 1e-6) {
        basis.add(Arrays.stream(rest).map(each -> each / length).toArray());
      }
    }

    boolean givesAFew(Predicate<RandomLoan> figure) {
      long size = loans.stream().filter(figure).count();
      return size > 0 && size < 5 && dot(rest(figure), rest(figure)) < 1e-9;
    }

    private double[] rest(Predicate<RandomLoan> figure) {
      double[] rest = loans.stream().mapToDouble(loan -> figure.test(loan) ? 1 : 0).toArray();
      for (double[] unit : basis) {
        double along = dot(rest, unit);
        Arrays.setAll(rest, i -> rest[i] - along * unit[i]);
      }
      return rest;
    }

    private static double dot(double[] one, double[] other) {
      double sum = 0;
      for (int i = 0; i < one.length; i++) {
        sum += one[i] * other[i];
      }
      return sum;
    }
  }

  @Test
  void noCountOrSumOfAFewFollowsFromAllTheTablesTogether() {
    int shown = 0;
    for (int seed = 0; seed < 40; seed++) {
      var random = new Random(seed);
      List<RandomLoan> loans = RandomLoan.some(random, 30 + random.nextInt(170), 3);
      JsonNode json = RandomLoan.report(loans, 1, random).json();
      Span given = wholeDiff(loans);
      Span counts = wholeDiff(loans);
      var sums = new Span(loans);
      addSums(sums, json.at("/impact/sums"), RandomLoan::changed);
      for (JsonNode cell : json.at("/impact/answers/0/matrix")) {
        addSums(
            sums,
            cell.path("sums"),
            loan ->
                loan.before().equals(cell.path("old").asText())
                    && loan.after().equals(cell.path("new").asText()));
      }
      for (JsonNode segment : json.path("segments")) {
        Predicate<RandomLoan> inside = loan -> loan.isIn(segment);
        counts.add(inside);
        addIfShown(counts, segment.path("changed"), inside.and(RandomLoan::changed));
        addIfShown(
            counts,
            segment.at("/favourable/before"),
            inside.and(loan -> loan.before().equals("APPROVE")));
        addIfShown(
            counts,
            segment.at("/favourable/after"),
            inside.and(loan -> loan.after().equals("APPROVE")));
        addSums(sums, segment.path("sums"), inside.and(RandomLoan::changed));
        shown++;
      }

      for (Predicate<RandomLoan> cell : cells()) {
        assertThat(counts.givesAFew(cell) && !given.givesAFew(cell))
            .as("a count, seed %s", seed)
            .isFalse();
        for (String currency : List.of("EUR", "HUF")) {
          assertThat(sums.givesAFew(cell.and(loan -> loan.currency().equals(currency))))
              .as("a sum, seed %s", seed)
              .isFalse();
        }
      }
    }
    assertThat(shown).isGreaterThan(200);
  }

  private static Span wholeDiff(List<RandomLoan> loans) {
    var span = new Span(loans);
    span.add(RandomLoan::changed);
    for (String before : RandomLoan.OUTCOMES) {
      RandomLoan.OUTCOMES.forEach(
          after -> span.add(loan -> loan.before().equals(before) && loan.after().equals(after)));
    }
    return span;
  }

  private static void addIfShown(Span span, JsonNode figure, Predicate<RandomLoan> decisions) {
    if (!figure.isNull()) {
      span.add(decisions);
    }
  }

  private static void addSums(Span span, JsonNode sums, Predicate<RandomLoan> decisions) {
    sums.forEach(
        sum ->
            addIfShown(
                span,
                sum.path("total"),
                decisions.and(loan -> loan.currency().equals(sum.path("currency").asText()))));
  }

  /** Returns each cell of each table, with what it leaves of its segment. */
  private static List<Predicate<RandomLoan>> cells() {
    Predicate<RandomLoan> then = loan -> loan.before().equals("APPROVE");
    Predicate<RandomLoan> now = loan -> loan.after().equals("APPROVE");
    List<Predicate<RandomLoan>> fates =
        List.of(
            loan -> true,
            RandomLoan::changed,
            loan -> !loan.changed(),
            then,
            now,
            then.negate(),
            now.negate(),
            then.and(now.negate()),
            now.and(then.negate()),
            loan -> loan.changed() && loan.before().equals(loan.after()));
    var cells = new ArrayList<Predicate<RandomLoan>>();
    for (String country : List.of("C", "C0", "C1", "C2")) {
      for (String product : List.of("P", "P0", "P1", "P2")) {
        fates.forEach(
            fate ->
                cells.add(
                    fate.and(
                        loan ->
                            loan.country().startsWith(country)
                                && loan.product().startsWith(product))));
      }
    }
    return cells;
  }
}
