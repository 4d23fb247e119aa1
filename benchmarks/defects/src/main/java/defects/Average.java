package defects;

import java.util.List;

/** Defect: an empty list divides by zero. */
public final class Average {
  public static int of(List<Integer> values) {
    int sum = 0;
    for (int value : values) {
      sum += value;
    }
    return sum / values.size();
  }
}
