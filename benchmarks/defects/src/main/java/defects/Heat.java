package defects;

/** Defect: the factor is cut to 1. */
public final class Heat {
  public static double fahrenheit(double celsius) {
    int factor = 9 / 5;
    return celsius * factor + 32;
  }
}
