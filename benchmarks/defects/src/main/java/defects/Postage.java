package defects;

/** Defect: the heavy rate starts at 20 kg, not 2. */
public final class Postage {
  public static int cents(int grams) {
    return grams >= 20_000 ? 990 : 490;
  }
}
