package dev.solvi.bench.orders;

import static java.time.temporal.ChronoUnit.DAYS;

import dev.solvi.Catalog;
import dev.solvi.Check;
import dev.solvi.Fact;
import dev.solvi.Rule;
import dev.solvi.Then;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;

/** Decides in twelve steps whether to ship an {@link Order} on credit, and against what deposit. */
@Catalog(name = "orders")
public class OrderReview {
  /** What becomes of the order. */
  public enum Outcome {
    SHIP,
    HOLD,
    REFUSE
  }

  @Check(
      hard = true,
      then = {
        @Then(question = "outcome", answer = "refuse"),
        @Then(question = "deposit", answer = "0")
      })
  boolean deliverable(String country) {
    return !country.equals("AQ");
  }

  @Check(
      hard = true,
      then = {
        @Then(question = "outcome", answer = "refuse"),
        @Then(question = "deposit", answer = "0")
      })
  boolean fewChargebacks(int chargebacks) {
    return chargebacks < 3;
  }

  @Fact
  long tenureDays(LocalDate customerSince, LocalDate orderedOn) {
    return DAYS.between(customerSince, orderedOn);
  }

  @Fact
  BigDecimal subtotal(BigDecimal unitPrice, int quantity) {
    return unitPrice.multiply(BigDecimal.valueOf(quantity));
  }

  @Fact
  int discountPercent(Order.Tier tier, long tenureDays) {
    int listed =
        switch (tier) {
          case BASIC -> 0;
          case SILVER -> 4;
          case GOLD -> 8;
        };
    return tenureDays >= 1000 ? listed + 2 : listed;
  }

  @Fact
  BigDecimal total(BigDecimal subtotal, int discountPercent) {
    return percent(100 - discountPercent, subtotal);
  }

  @Fact
  BigDecimal exposure(BigDecimal total, BigDecimal openBalance) {
    return total.add(openBalance);
  }

  @Fact
  int risk(double fraudScore, String email, boolean addressVerified) {
    return (int) (fraudScore * 60)
        + (email.endsWith("@temp.example") ? 25 : 0)
        + (addressVerified ? 0 : 15);
  }

  @Check
  boolean withinCredit(BigDecimal exposure, BigDecimal creditLimit) {
    return exposure.compareTo(creditLimit) <= 0;
  }

  @Check
  boolean trusted(int risk, long tenureDays) {
    return risk < (tenureDays >= 365 ? 55 : 35);
  }

  @Rule
  Outcome outcome(boolean withinCredit, boolean trusted) {
    if (withinCredit && trusted) {
      return Outcome.SHIP;
    }
    return withinCredit || trusted ? Outcome.HOLD : Outcome.REFUSE;
  }

  @Rule
  BigDecimal deposit(BigDecimal total, boolean trusted) {
    return percent(trusted ? 10 : 50, total);
  }

  private static BigDecimal percent(int percent, BigDecimal amount) {
    return amount.multiply(BigDecimal.valueOf(percent, 2)).setScale(2, RoundingMode.HALF_EVEN);
  }
}
