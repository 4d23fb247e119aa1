package defects;

/** Defect: the length is checked against 40. */
public final class Pin {
  public static void check(String pin) {
    if (pin.length() > 40) {
      throw new IllegalArgumentException("too long");
    }
  }
}
