package shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.hamcrest.Matchers.equalTo;
import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTimeout;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.hamcrest.MatcherAssert;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Above each test are the values of all that may be varied in it. */
class RolesTest extends Contract {
  private static final int AMOUNT = 7;
  private static final int ROUNDS = 1;

  @Override
  int given() {
    return 21;
  }

  @Override
  int wanted() {
    return 42;
  }

  private static Money money(int cents) {
    return new Money(cents);
  }

  // inputs: 0
  @Test
  void equalLiteralsAreToldApartByPosition() {
    assertEquals(0, Till.twice(0), "at " + 0);
  }

  // inputs: 3
  @Test
  void anOracleFlowsThroughAssignments() {
    int a = 2;
    int b;
    b = a;
    b += 4;
    assertEquals(b, Till.twice(3));
  }

  // inputs: 2
  @Test
  void anOracleFlowsThroughMutatorsAndAliases() {
    List<Money> expected = new ArrayList<>();
    List<Money> alias = expected;
    alias.add(new Money(11));
    Collections.addAll(expected, new Money(12));
    fill(expected, 13);
    assertEquals(expected, Till.upTo(2));
  }

  private static void fill(List<Money> list, int cents) {
    list.add(new Money(cents));
  }

  // inputs: 2
  @Test
  void anOracleFlowsThroughAnArraysElement() {
    Object[] expected = new Object[1];
    expected[0] = new Money(9);
    assertArrayEquals(expected, Till.upTo(2).toArray());
  }

  // inputs: 4
  @Test
  void anOracleFlowsThroughACondition() {
    int amount = 3;
    int expected = 0;
    if (amount > 1) {
      expected = 14;
    }
    assertEquals(expected, Till.twice(amount + 4));
  }

  // inputs:
  @Test
  void aLiteralThatFeedsBothSidesIsFrozen() {
    int amount = 3;
    assertEquals(3 * amount, Till.twice(amount));
  }

  // inputs: 3
  @Test
  void aMessageDoesNotFreezeWhatItMentions() {
    int amount = 3;
    assertEquals(6, Till.twice(amount), () -> "of " + amount + Till.twice(8));
  }

  // inputs: 3
  @Test
  void oneHelperServesBothSides() {
    assertEquals(money(6), money(3).twice());
  }

  // inputs: 2
  @Test
  void aHelperThatIsGivenTheOracleDoesNotChangeIt() {
    counts(List.of(1, 2), 2);
  }

  private static void counts(List<Integer> expected, int last) {
    assertEquals(expected, Till.upTo(last));
  }

  // inputs: 4
  @Test
  void aHelperInAnotherFileAsserts() {
    Checks.doubles(4, 8);
  }

  // inputs: 3
  @Test
  void anObjectThatIsOnlyBuiltIsTheOracle() {
    assertTrue(new Money(6).equals(new Money(3).twice()));
  }

  // inputs:
  @Test
  void twoComputedSidesAreBothFrozen() {
    assertTrue(Till.twice(1) > Till.twice(2));
  }

  // inputs: 9
  @Test
  void aConditionMayBeInAVariable() {
    boolean right = 18 == Till.twice(9);
    assertTrue(right);
  }

  // inputs: 3
  @Test
  void whatIsDoneToAResultIsNoInput() {
    assertEquals(3, Till.upTo(3).get(1) + 1);
  }

  // inputs: 2, 3
  @Test
  void eachPartOfAConditionHasItsOracle() {
    assertTrue(Till.upTo(2).contains(1) && !(Till.twice(3) < 5));
  }

  // inputs: 3
  @Test
  void aGuardedFailIsAnAssertion() {
    if (!new Money(3).twice().equals(new Money(6))) {
      fail("no " + 6);
    }
  }

  // inputs: 3
  @Test
  void soIsTheKeyword() {
    assert new Money(3).twice().equals(new Money(7)) : "seven";
  }

  // inputs: 3
  @Test
  void allOfAChainButItsSubjectIsOracle() {
    var check = assertThat(new Money(3).twice()).as("%d", 1).isNotEqualTo(new Money(5));
    check.satisfies(
        money -> assertThat((double) money.cents()).isCloseTo(Till.twice(4), within(2.5)));
  }

  // inputs: 3
  @Test
  void aMatcherIsAnOracle() {
    MatcherAssert.assertThat(new Money(3).twice(), equalTo(new Money(6)));
  }

  // inputs: 1, 2
  @Test
  void aLambdasBodyIsInput() {
    assertTimeout(Duration.ofSeconds(90), () -> Till.twice(1));
    assertThatExceptionOfType(Error.class).isThrownBy(() -> Till.twice(2)).withMessage("none");
  }

  // inputs: 5
  @Test
  void soItIsInAssertJ() {
    assertThatThrownBy(() -> Till.twice(5)).hasMessage(Till.label("x"));
  }

  // inputs: 1, 2
  @Test
  void groupedAssertionsAreEachRead() {
    assertAll("all", () -> assertEquals(2, Till.twice(1)), () -> assertNull(Till.upTo(2)));
  }

  // inputs: [1,2]
  @Test
  void aStreamFeedsAMethodReference() {
    assertEquals(List.of(2, 4), List.of(1, 2).stream().map(Till::twice).toList());
  }

  // inputs: 6
  @Test
  void aStreamFeedsALambda() {
    Stream.of(6).forEach(each -> assertEquals(12, Till.twice(each)));
  }

  // inputs: 8
  @Test
  void theProjectMayBeCalledThroughAnInterface() {
    IntUnaryOperator code = Till::twice;
    assertEquals(16, code.applyAsInt(8));
  }

  // inputs: 7
  @RepeatedTest(ROUNDS)
  void aConstantVariesUnlessAnAnnotationNeedsIt() {
    assumeTrue(Till.twice(1) == 2);
    assertEquals(14, Till.twice(AMOUNT * ROUNDS));
  }

  // inputs: 1, 2, [3], -4.5, 6.5, "c", "two\nlines", ["SMALL"], 1, 2147483647, 2.5, [1]
  @Test
  void everyKindOfLiteralIsRead() {
    byte small = 1;
    Short boxed = 2;
    byte[] bytes = {3};
    assertEquals(
        "label",
        Till.label(
            small,
            boxed,
            bytes,
            -4.5,
            6.5f,
            'c',
            """
        two
        lines""",
            Arrays.asList(Till.Size.SMALL),
            BigDecimal.ONE,
            Integer.MAX_VALUE,
            BigDecimal.valueOf(2.5),
            null,
            new long[][] {{1L}}));
  }

  // inputs: 3
  @ParameterizedTest
  @CsvSource("6, 3")
  void aRowsColumnsGoByTheirUse(int first, int second) {
    assertEquals(first, Till.twice(second));
  }

  // inputs:
  @Test
  void swappedArgumentsAreNotGuessedAt() {
    assertEquals(Till.twice(3), 7);
  }

  // inputs: 100
  @Test
  void theProjectsOwnComparisonHasAnOracle() {
    assertTrue(Till.price(100).sameAs(Money.of(99)));
  }

  // inputs: 100
  @Test
  void soItHasTheOtherWayRound() {
    assertTrue(Money.of(99).sameAs(Till.price(100)));
  }

  // inputs: 100
  @Test
  void aPredicateOnAResultMayCompare() {
    assertTrue(Till.price(100).hasCents(99));
  }

  // inputs: 1, 2
  @Test
  void aPredicateOnANewObjectIsWhatIsTested() {
    assertTrue(new Money(1).hasCents(2));
  }

  // inputs:
  @Test
  void swappedObjectsAreNotGuessedAt() {
    assertEquals(Till.price(100), Money.of(99));
  }

  // inputs:
  @Test
  void swappedObjectsInAChainAreNotEither() {
    assertThat(Money.of(99)).isEqualTo(Till.price(100));
  }

  // inputs: 100
  @Test
  void aComparisonMaySetAFlag() {
    boolean ok = false;
    if (Till.fee(100) == 0) {
      ok = true;
    }
    assertTrue(ok);
  }

  // inputs: 100
  @Test
  void aComparisonMayGuardAnyException() {
    if (Till.fee(100) != 0) {
      throw new IllegalStateException();
    }
  }

  // inputs: 100
  @Test
  void aComparisonMayEndALoop() {
    while (Till.fee(100) != 0) {
      throw new IllegalStateException();
    }
  }

  // inputs:
  @Test
  void anIndexIntoATableIsNoInput() {
    int[][] rows = {{50, 5}, {100, 0}};
    for (int[] row : rows) {
      assertEquals(row[1], Till.fee(row[0]));
    }
  }

  // inputs: [50,100]
  @Test
  void norIsOneIntoAList() {
    assertEquals(0, Till.fee(List.of(50, 100).get(1)));
  }

  // inputs: [100,200]
  @Test
  void aLambdaOnAResultHasTheOracleInside() {
    assertTrue(Till.fees(List.of(100, 200)).stream().allMatch(fee -> fee == 0));
  }

  // inputs: 100
  @Test
  void soHasOneThatCallsTheProject() {
    assertTrue(Stream.of(100).allMatch(amount -> Till.fee(amount) == 0));
  }
}
