package defects;

/** Defect: the arguments are not swapped, so it recurses without end. */
public final class Divisor {
  public static int greatest(int a, int b) {
    return b == 0 ? a : greatest(a % b, b);
  }
}
