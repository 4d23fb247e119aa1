package dev.solvi.regions.internal.term;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * How far a variable's domain goes beyond its usual values. Those only order the search.
 *
 * @param usualLow the least usual length or epoch day; null if all are usual
 * @param oddFloats whether it has -0.0, and NaN and the infinities as far as it has no limits
 * @param leastScale a decimal's
 * @param advice names the unusual values, and the setting that rules them out
 */
public record Reach(
    @Nullable BigDecimal usualLow,
    @Nullable BigDecimal usualHigh,
    boolean oddFloats,
    int leastScale,
    int mostScale,
    String advice) {
  /** Returns that of a variable whose values are all usual. */
  public static Reach none(int scale) {
    return new Reach(null, null, false, scale, scale, "");
  }

  public boolean hasUnusualValues() {
    return usualLow != null || usualHigh != null || oddFloats || leastScale != mostScale;
  }
}
