package defects;

/** Defect: the lower bound can stand still. */
public final class Bisect {
  public static int find(int[] sorted, int key) {
    int low = 0;
    int high = sorted.length - 1;
    while (low < high) {
      int middle = (low + high) / 2;
      if (sorted[middle] < key) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return sorted[low] == key ? low : -1;
  }
}
