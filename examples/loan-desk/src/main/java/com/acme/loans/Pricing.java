package com.acme.loans;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Clock;
import java.time.LocalDate;
import java.time.Month;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/** Prices a loan. This is the code that a team already has: it knows nothing of solvi. */
public class Pricing {
  public enum Purpose {
    CAR,
    HOME_IMPROVEMENT,
    OTHER
  }

  public enum Discount {
    SECURED,
    LOYALTY,
    SPRING_CAMPAIGN
  }

  public record Loan(
      BigDecimal amount,
      int termMonths,
      Purpose purpose,
      int creditScore,
      Optional<LocalDate> customerSince) {}

  public record Offer(
      BigDecimal ratePercent, BigDecimal monthlyPayment, BigDecimal fee, Set<Discount> discounts) {}

  private static final BigDecimal DISCOUNT = new BigDecimal("0.25");
  private static final BigDecimal FEE_SHARE = new BigDecimal("0.01");
  private static final BigDecimal MINIMUM_FEE = new BigDecimal("40.00");

  public Offer offer(Loan loan, Clock clock) {
    if (loan.termMonths() < 6 || loan.termMonths() > 84) {
      throw new IllegalArgumentException("a term is 6 to 84 months");
    }
    Set<Discount> discounts = discounts(loan, LocalDate.now(clock));
    BigDecimal rate =
        baseRate(loan.creditScore())
            .subtract(DISCOUNT.multiply(BigDecimal.valueOf(discounts.size())));
    return new Offer(rate, monthlyPayment(loan, rate), fee(loan.amount()), discounts);
  }

  private static BigDecimal baseRate(int creditScore) {
    if (creditScore >= 760) {
      return new BigDecimal("5.90");
    }
    return creditScore >= 680 ? new BigDecimal("7.90") : new BigDecimal("11.90");
  }

  private static Set<Discount> discounts(Loan loan, LocalDate today) {
    Set<Discount> discounts = EnumSet.noneOf(Discount.class);
    if (loan.purpose() == Purpose.CAR) {
      discounts.add(Discount.SECURED);
    }
    if (loan.customerSince().filter(since -> !since.plusYears(5).isAfter(today)).isPresent()) {
      discounts.add(Discount.LOYALTY);
    }
    if (loan.purpose() == Purpose.HOME_IMPROVEMENT && today.getMonth() == Month.APRIL) {
      discounts.add(Discount.SPRING_CAMPAIGN);
    }
    return discounts;
  }

  /** The annuity formula, rounded to the cent. */
  private static BigDecimal monthlyPayment(Loan loan, BigDecimal ratePercent) {
    BigDecimal monthly = ratePercent.divide(BigDecimal.valueOf(1200), MathContext.DECIMAL64);
    BigDecimal growth = BigDecimal.ONE.add(monthly).pow(loan.termMonths(), MathContext.DECIMAL64);
    return loan.amount()
        .multiply(monthly)
        .multiply(growth)
        .divide(growth.subtract(BigDecimal.ONE), 2, RoundingMode.HALF_UP);
  }

  private static BigDecimal fee(BigDecimal amount) {
    return amount.multiply(FEE_SHARE).setScale(2, RoundingMode.HALF_UP).max(MINIMUM_FEE);
  }
}
