package defects;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** Defect: a half is rounded down. */
public final class Price {
  public static BigDecimal round(BigDecimal amount) {
    return amount.setScale(2, RoundingMode.HALF_DOWN);
  }
}
