package defects;

/** Defect: the last element is skipped. */
public final class Maximum {
  public static int of(int[] values) {
    int best = values[0];
    for (int i = 1; i < values.length - 1; i++) {
      if (values[i] > best) {
        best = values[i];
      }
    }
    return best;
  }
}
