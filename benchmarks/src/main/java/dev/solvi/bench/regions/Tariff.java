package dev.solvi.bench.regions;

import java.math.BigDecimal;

/** A decision with 1,000 regions: ten bands in each of three inputs. */
public final class Tariff {
  private static final int BANDS = 10;

  private Tariff() {}

  public static BigDecimal price(int age, double weight, BigDecimal value) {
    int byAge = 1;
    while (byAge < BANDS && age >= 9 * byAge) {
      byAge++;
    }
    int byWeight = 1;
    while (byWeight < BANDS && weight * 1.1 > 2.5 * byWeight) {
      byWeight++;
    }
    int byValue = 1;
    while (byValue < BANDS && value.compareTo(BigDecimal.valueOf(100L * byValue)) > 0) {
      byValue++;
    }
    return value.multiply(BigDecimal.valueOf(byAge + 2L * byWeight + 3L * byValue, 3));
  }
}
