package dev.solvi.regions.internal.term;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** Conditions as the user reads them. */
class ConstraintPrinterTest {
  private final Term n = Terms.of(RandomTerms.ANY);
  private final Term i = Terms.of(RandomTerms.SMALL);

  private static String print(Term... conditions) {
    return Constraint.join(ConstraintPrinter.of(List.of(conditions), term -> false));
  }

  @Test
  void boundsOnOneValueMergeIntoTheTightestRange() {
    assertThat(
            print(
                Conditions.less(Terms.of(1), n),
                Conditions.atMost(n, Terms.of(50)),
                Conditions.less(Terms.of(5), n)))
        .isEqualTo("5 < n <= 50");
  }

  @Test
  void aRangeOfOneValueIsAnEquality() {
    assertThat(print(Conditions.less(Terms.of(4), n), Conditions.less(n, Terms.of(6))))
        .isEqualTo("n == 5");
  }

  @Test
  void excludingTheEndOfARangeOpensIt() {
    assertThat(print(Conditions.atMost(Terms.of(0), n), Conditions.isNonZero(n)))
        .isEqualTo("n > 0");
  }

  @Test
  void aNegatedComparisonIsKeptWhereNaNMayMeetIt() {
    assertThat(print(Conditions.not(Conditions.less(Terms.of(RandomTerms.REAL), Terms.of(2.0)))))
        .isEqualTo("!(x < 2.0)");
  }

  @Test
  void aDisjunctionIsBracketedOnlyBesideOtherConstraints() {
    Term either = Conditions.or(Conditions.less(n, i), Conditions.less(Terms.of(99), n));

    assertThat(print(either)).isEqualTo("n < i || n > 99");
    assertThat(print(either, Conditions.isNonZero(i))).isEqualTo("(n < i || n > 99) && i != 0");
  }

  @Test
  void anOperatorInsideATextIsNoDisjunction() {
    Term text = Conditions.equal(Terms.of(RandomTerms.TEXT), Terms.of("a || b"));

    assertThat(print(text, Conditions.isNonZero(i))).isEqualTo("s.equals(\"a || b\") && i != 0");
  }

  @Test
  void formulasHaveOnlyTheBracketsThatJavaNeeds() {
    assertThat(Terms.multiply(Terms.add(n, i), n)).hasToString("(n + i) * n");
    assertThat(Terms.subtract(n, Terms.subtract(i, Terms.multiply(n, i))))
        .hasToString("n - (i - n * i)");
  }
}
