package defects;

/** Defect: an order of exactly 5000 cents is charged. */
public final class Shipping {
  public static int fee(int cents) {
    if (cents > 5000) {
      return 0;
    }
    return 490;
  }
}
