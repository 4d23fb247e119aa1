package dev.solvi.regions.internal.term;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

/** A term means what the same Java does, however it has been simplified. */
class TermsTest {
  @Provide
  Arbitrary<Assignment> inputs() {
    return RandomTerms.inputs();
  }

  @Provide
  Arbitrary<RandomTerms.Expression<Integer>> ints() {
    return RandomTerms.ints(3);
  }

  @Provide
  Arbitrary<RandomTerms.Expression<Double>> doubles() {
    return RandomTerms.doubles(3);
  }

  @Provide
  Arbitrary<RandomTerms.Expression<Boolean>> comparisons() {
    return Arbitraries.oneOf(
        RandomTerms.comparisons(RandomTerms.ints(2)),
        RandomTerms.comparisons(RandomTerms.doubles(2)));
  }

  @Property(seed = "1", tries = 500, edgeCases = EdgeCasesMode.NONE)
  void anIntEvaluatesAsInJavaAndStaysWithinItsBounds(
      @ForAll("ints") RandomTerms.Expression<Integer> expression,
      @ForAll("inputs") Assignment input) {
    int expected = expression.java().apply(input);
    Bounds bounds = expression.term().bounds();

    assertThat(input.valueOf(expression.term())).isEqualTo(expected);
    assertThat(BigInteger.valueOf(expected)).isBetween(bounds.low(), bounds.high());
  }

  @Property(seed = "9", tries = 200, edgeCases = EdgeCasesMode.NONE)
  void whatWasAddedToBothSidesDoesNotCount(
      @ForAll("ints") RandomTerms.Expression<Integer> a,
      @ForAll("ints") RandomTerms.Expression<Integer> b,
      @ForAll("ints") RandomTerms.Expression<Integer> added,
      @ForAll("inputs") Assignment input) {
    Term equal = Sums.equal(Terms.add(a.term(), added.term()), Terms.add(added.term(), b.term()));

    assertThat(input.valueOf(equal)).isEqualTo(a.java().apply(input).equals(b.java().apply(input)));
  }

  @Property(seed = "2", tries = 500, edgeCases = EdgeCasesMode.NONE)
  void aDoubleEvaluatesAsInJavaAndIsSpecialOnlyWhereItsBoundsAllow(
      @ForAll("doubles") RandomTerms.Expression<Double> expression,
      @ForAll("inputs") Assignment input) {
    Double expected = expression.java().apply(input);
    Bounds bounds = expression.term().bounds();

    assertThat(input.valueOf(expression.term())).isEqualTo(expected);
    assertThat(bounds.mayBeNaN() || !expected.isNaN()).as("NaN is foreseen").isTrue();
    assertThat(bounds.mayBeInfinite() || !expected.isInfinite())
        .as("infinity is foreseen")
        .isTrue();
  }

  @Property(seed = "3", tries = 500, edgeCases = EdgeCasesMode.NONE)
  void exactlyOneOfAComparisonAndItsNegationHolds(
      @ForAll("comparisons") RandomTerms.Expression<Boolean> comparison,
      @ForAll("inputs") Assignment input) {
    boolean expected = comparison.java().apply(input);
    Term negation = Conditions.not(comparison.term());

    assertThat(input.satisfies(comparison.term())).isEqualTo(expected);
    assertThat(input.satisfies(negation)).isEqualTo(!expected);
    assertThat(Conditions.not(negation)).isSameAs(comparison.term());
  }

  @Test
  void neitherAConditionThatThrowsNorItsNegationHolds() {
    Term quotient = Terms.arithmetic(Op.DIVIDE, Terms.of(9), Terms.of(RandomTerms.SMALL));
    Term condition = Conditions.less(quotient, Terms.of(2));
    Assignment zero = Assignment.seeds().with(RandomTerms.SMALL, 0);

    assertThat(zero.satisfies(condition)).isFalse();
    assertThat(zero.satisfies(Conditions.not(condition))).isFalse();
  }

  @Test
  void aComparisonBeyondTheBoundsIsConstantButOneAtThemIsNot() {
    Term small = Terms.of(RandomTerms.SMALL);

    assertThat(Conditions.atMost(small, Terms.of(10))).isSameAs(Conditions.TRUE);
    assertThat(Conditions.atMost(small, Terms.of(9))).hasToString("i <= 9");
  }
}
