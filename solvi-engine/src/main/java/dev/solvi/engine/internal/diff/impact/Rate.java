package dev.solvi.engine.internal.diff.impact;

import java.util.Comparator;

/** So many of so many, with intervals at 95%. */
record Rate(long count, long of) {
  private static final double Z = 1.959964;

  static final Comparator<Rate> ORDER =
      Comparator.comparingDouble(Rate::value).thenComparingLong(Rate::of);

  double value() {
    return of == 0 ? 0 : (double) count / of;
  }

  /** Returns the lower (-1) or upper (1) end of Wilson's interval. */
  double bound(int side) {
    double spread = Z * Math.sqrt(count * (1 - value()) + Z * Z / 4);
    return Math.max(0, Math.min(1, (count + Z * Z / 2 + side * spread) / (of + Z * Z)));
  }

  /** Returns this rate over the best; 1 if nobody gets the answer. */
  double over(Rate best) {
    return best.count == 0 ? 1 : (double) count * best.of / ((double) of * best.count);
  }

  /** Returns an end of Katz's interval for that ratio, with a half added to each count. */
  double boundOver(Rate best, int side) {
    double own = (count + 0.5) / (of + 0.5);
    double other = (best.count + 0.5) / (best.of + 0.5);
    double error = Math.sqrt((1 - own) / (count + 0.5) + (1 - other) / (best.count + 0.5));
    double bound = own / other * StrictMath.exp(side * Z * error);
    return side < 0 ? Math.min(bound, over(best)) : Math.max(bound, over(best));
  }
}
