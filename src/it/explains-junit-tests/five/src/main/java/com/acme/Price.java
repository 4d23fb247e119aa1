package com.acme;

import java.math.BigDecimal;
import java.math.RoundingMode;

public class Price {
  public static BigDecimal round(BigDecimal amount) {
    return amount.setScale(2, RoundingMode.HALF_DOWN);
  }
}
