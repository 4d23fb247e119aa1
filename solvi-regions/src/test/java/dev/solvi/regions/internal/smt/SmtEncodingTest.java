package dev.solvi.regions.internal.smt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Op;
import dev.solvi.regions.internal.term.RandomTerms;
import dev.solvi.regions.internal.term.Rounding;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import dev.solvi.regions.internal.term.Variable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDate;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With its variables fixed, an encoded term has the value that evaluation gives it. */
class SmtEncodingTest {
  private static final Z3 SOLVER = Z3.load(Duration.ofSeconds(10));

  @Provide
  Arbitrary<Assignment> inputs() {
    return RandomTerms.inputs();
  }

  @Provide
  Arbitrary<RandomTerms.Expression<Integer>> ints() {
    return RandomTerms.ints(2).filter(each -> !each.term().arguments().isEmpty());
  }

  @Provide
  Arbitrary<RandomTerms.Expression<Boolean>> floating() {
    return RandomTerms.comparisons(RandomTerms.doubles(1))
        .filter(each -> !each.term().isConstant());
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.strings().withChars("ab1 \"\\\u00e9").ofMaxLength(4);
  }

  @Provide
  Arbitrary<String> patterns() {
    return Arbitraries.of(
        "a*b?", "^[a-c]+\\d$", "(a|b ){2}", "[^a]{1,}", "(?:\\w\\s?){0,2}", "a{0}.*", "|\\\\");
  }

  @Property(seed = "1", tries = 50)
  void intsAreExactEvenWhereTheyOverflow(
      @ForAll("ints") RandomTerms.Expression<Integer> expression,
      @ForAll("inputs") Assignment input) {
    assertExact(expression.term(), input);
  }

  @Property(seed = "2", tries = 50)
  void aComparisonOfDoublesThatHoldsIsNeverRefuted(
      @ForAll("floating") RandomTerms.Expression<Boolean> comparison,
      @ForAll("inputs") Assignment input) {
    Term held =
        comparison.java().apply(input) ? comparison.term() : Conditions.not(comparison.term());

    assertThat(solve(SmtEncoding.sound(fixing(input, held))).refuted()).isFalse();
  }

  @Property(seed = "3", tries = 30)
  void decimalsRoundAsBigDecimalDoes(
      @ForAll @IntRange(min = -60, max = 60) int quarters, @ForAll RoundingMode mode) {
    Assume.that(mode != RoundingMode.UNNECESSARY);
    Term rounded =
        Terms.detailed(
            Op.ROUND,
            Sort.DECIMAL,
            new Rounding(0, mode),
            Terms.of(RandomTerms.MONEY),
            Terms.of(BigDecimal.ONE));

    assertExact(
        rounded, Assignment.seeds().with(RandomTerms.MONEY, BigDecimal.valueOf(quarters * 25L, 2)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"1904-02-29", "1969-12-31", "2000-02-29", "2023-03-01"})
  void aDateHasItsCalendarFields(LocalDate date) {
    for (ChronoField field :
        List.of(ChronoField.YEAR, ChronoField.MONTH_OF_YEAR, ChronoField.DAY_OF_MONTH)) {
      assertExact(
          Terms.detailed(Op.FIELD, Sort.INT, field, Terms.of(RandomTerms.DATE)),
          Assignment.seeds().with(RandomTerms.DATE, date));
    }
  }

  @Property(seed = "4", tries = 30)
  void aPatternMatchesAsInJava(@ForAll("patterns") String pattern, @ForAll("texts") String text) {
    assertExact(
        Terms.detailed(Op.MATCHES, Sort.BOOL, pattern, Terms.of(RandomTerms.TEXT)),
        Assignment.seeds().with(RandomTerms.TEXT, text));
  }

  @ParameterizedTest
  @ValueSource(strings = {"(a)\\1", "a(?i)b", "a(?=b)", "a^b", "a*+"})
  void aPatternBeyondTheRegularOnesIsNotEncoded(String pattern) {
    assertThat(SmtEncoding.understands(pattern)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "say \"hi\"", "caf\u00e9\n", "\ud83d\ude00", "a\\b", "\\u{41}"})
  void aTextComesBackFromASolutionUnchanged(String text) {
    var problem =
        SmtEncoding.sound(List.of(Conditions.equal(Terms.of(RandomTerms.TEXT), Terms.of(text))));

    assertThat(solve(problem).values()).contains(Map.of(RandomTerms.TEXT, text));
  }

  @Test
  void theIeeeEncodingFindsASumThatOnlyRoundingAllows() {
    Term x = Terms.of(RandomTerms.REAL);
    List<Term> absorbed = List.of(Conditions.equal(Terms.add(x, Terms.of(1.0)), x));

    Z3.Reply reply = solve(IeeeEncoding.of(absorbed, Extent.ALL).orElseThrow());

    assertThat(Assignment.seeds().with(reply.values().orElseThrow()).satisfies(absorbed)).isTrue();
  }

  private static void assertExact(Term term, Assignment input) {
    Term same =
        Terms.apply(Op.EQUAL, Sort.BOOL, term, Terms.constant(term.sort(), input.valueOf(term)));

    assertThat(solve(SmtEncoding.sound(fixing(input, same))).values()).as("%s", same).isPresent();
    assertThat(solve(SmtEncoding.sound(fixing(input, Conditions.not(same)))).refuted())
        .as("only %s", same)
        .isTrue();
  }

  private static List<Term> fixing(Assignment input, Term condition) {
    var conditions = new ArrayList<>(List.of(condition));
    for (Variable variable : condition.variables()) {
      Term value = Terms.of(input.get(variable));
      conditions.add(
          value.bounds().mayBeNaN()
              ? Conditions.isNaN(Terms.of(variable))
              : Conditions.equal(Terms.of(variable), value));
    }
    return conditions;
  }

  private static Z3.Reply solve(SmtProblem problem) {
    return SOLVER.solve(problem, 3_000_000);
  }
}
