package defects;

/** Defect: zero recurses without end. */
public final class Factorial {
  public static long of(int n) {
    return n == 1 ? 1 : n * of(n - 1);
  }
}
