package dev.solvi.engine.internal.honesty;

import dev.solvi.engine.internal.report.Text;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** So many of so many. It is kept as counts, so that no gate depends on rounding. */
record Proportion(long count, long of) {

  double value() {
    return (double) count / of;
  }

  BigDecimal rounded() {
    return BigDecimal.valueOf(count).divide(BigDecimal.valueOf(of), 4, RoundingMode.HALF_UP);
  }

  /** Whether this is greater than the other by strictly more than the margin. */
  boolean exceeds(Proportion other, double margin) {
    BigDecimal difference = product(count, other.of).subtract(product(other.count, of));
    return difference.compareTo(BigDecimal.valueOf(margin).multiply(product(of, other.of))) > 0;
  }

  private static BigDecimal product(long a, long b) {
    return BigDecimal.valueOf(a).multiply(BigDecimal.valueOf(b));
  }

  /** Returns "12.5%" for 0.125. */
  static String percent(BigDecimal share) {
    return share.movePointRight(2).stripTrailingZeros().toPlainString() + "%";
  }

  @Override
  public String toString() {
    return "%s (%s of %s)".formatted(percent(rounded()), Text.number(count), Text.number(of));
  }
}
