package dev.solvi.regions.internal.smt;

/** Which of its variables' values a problem ranges over. */
public enum Extent {
  USUAL(0),
  /** Moderate numbers, and a decimal has one digit more than usual. */
  FINER(1),
  /** Moderate numbers, and a decimal has six digits more than usual. */
  FINEST(6),
  /** All. A decimal is any real, which only a refutation can rely on. */
  ALL(40);

  private final int moreDigits;

  Extent(int moreDigits) {
    this.moreDigits = moreDigits;
  }

  /** Returns how many more digits than usual a decimal in a solution may have. */
  int moreDigits() {
    return moreDigits;
  }
}
