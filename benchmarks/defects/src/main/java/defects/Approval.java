package defects;

import java.math.BigDecimal;

/** Defect: the limit is in cents, and the amount is not. */
public final class Approval {
  public static boolean needsManager(BigDecimal amount) {
    return amount.compareTo(new BigDecimal("100000")) > 0;
  }
}
