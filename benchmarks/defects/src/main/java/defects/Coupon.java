package defects;

/** Defect: the code is misspelt. */
public final class Coupon {
  public static int percent(String code) {
    if (code.equals("WELCOME2O")) {
      return 20;
    }
    return 0;
  }
}
