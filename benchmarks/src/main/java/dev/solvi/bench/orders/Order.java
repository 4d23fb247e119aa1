package dev.solvi.bench.orders;

import java.math.BigDecimal;
import java.time.LocalDate;

/** The twelve inputs of an {@link OrderReview}. */
public record Order(
    String email,
    String country,
    Tier tier,
    LocalDate customerSince,
    LocalDate orderedOn,
    BigDecimal unitPrice,
    int quantity,
    BigDecimal creditLimit,
    BigDecimal openBalance,
    int chargebacks,
    boolean addressVerified,
    double fraudScore) {

  /** The customer's price list. */
  public enum Tier {
    BASIC,
    SILVER,
    GOLD
  }
}
