package com.acme.loans;

import dev.solvi.Catalog;
import dev.solvi.Check;
import dev.solvi.Fact;
import dev.solvi.Rule;
import dev.solvi.Then;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Clock;
import java.time.LocalDate;
import java.time.Period;
import java.util.Optional;

/**
 * Decides whether to lend, and up to how much.
 *
 * <p>Each method reads inputs and other methods' results by parameter name. solvi works out the
 * order, and abstains where an input is missing rather than guess.
 */
@Catalog(name = "underwriting")
public class Underwriting {
  public enum Outcome {
    APPROVE,
    REFER,
    DECLINE
  }

  private static final BigDecimal MAX_DEBT_RATIO = new BigDecimal("0.43");

  /** Called in production only. A case supplies it in {@code given}. */
  @Fact(external = true)
  int creditScore(String applicantId) {
    throw new UnsupportedOperationException(
        "here a real desk asks the bureau about " + applicantId);
  }

  @Fact
  int age(LocalDate born, Clock clock) {
    return Period.between(born, LocalDate.now(clock)).getYears();
  }

  @Fact
  BigDecimal householdIncome(BigDecimal monthlyIncome, Optional<BigDecimal> partnerIncome) {
    return monthlyIncome.add(partnerIncome.orElse(BigDecimal.ZERO));
  }

  @Fact
  BigDecimal debtRatio(BigDecimal monthlyDebt, BigDecimal householdIncome) {
    return monthlyDebt.divide(householdIncome, 4, RoundingMode.HALF_UP);
  }

  @Check(
      hard = true,
      then = {
        @Then(question = "outcome", answer = "decline"),
        @Then(question = "limit", answer = "0")
      })
  boolean adult(int age) {
    return age >= 18;
  }

  @Check(
      hard = true,
      then = {
        @Then(question = "outcome", answer = "decline"),
        @Then(question = "limit", answer = "0")
      })
  boolean noArrears(int monthsInArrears) {
    return monthsInArrears < 3;
  }

  @Check
  boolean affordable(BigDecimal debtRatio) {
    return debtRatio.compareTo(MAX_DEBT_RATIO) <= 0;
  }

  @Rule
  Outcome outcome(int creditScore, boolean affordable) {
    if (creditScore < 580) {
      return Outcome.DECLINE;
    }
    return creditScore >= 680 && affordable ? Outcome.APPROVE : Outcome.REFER;
  }

  @Rule
  BigDecimal limit(BigDecimal householdIncome, int creditScore) {
    int months = creditScore >= 760 ? 12 : creditScore >= 580 ? 6 : 0;
    return householdIncome.multiply(BigDecimal.valueOf(months));
  }
}
