package dev.solvi.regions.internal.term;

/** Compares running totals, which two builds mostly build from the same parts. */
public final class Sums {
  private Sums() {}

  /**
   * Returns the condition that two terms of one sort are equal, without what was added to both.
   * That is exact for decimals, and for whole numbers even if they overflow.
   */
  public static Term equal(Term a, Term b) {
    Term one = a.definition();
    Term other = b.definition();
    if (one.op() == Op.ADD && other.op() == Op.ADD && !a.sort().isFloating()) {
      for (int i = 0; i < 2; i++) {
        for (int j = 0; j < 2; j++) {
          if (one.argument(i).definition().equals(other.argument(j).definition())) {
            return equal(one.argument(1 - i), other.argument(1 - j));
          }
        }
      }
    }
    return Conditions.equal(a, b);
  }
}
