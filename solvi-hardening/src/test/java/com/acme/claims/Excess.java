package com.acme.claims;

import java.math.BigDecimal;

/** The plain method whose decisions the samples hold. */
public final class Excess {
  private Excess() {}

  public static BigDecimal of(BigDecimal amount, String story) {
    if (amount.signum() < 0) {
      throw new IllegalArgumentException("a negative amount");
    }
    return story.contains("glass") ? new BigDecimal("0.00") : amount.min(new BigDecimal("150.00"));
  }
}
