package defects;

/** Defect: it makes just one pass. */
public final class Bubble {
  public static void sort(int[] items) {
    for (int i = 1; i < items.length; i++) {
      if (items[i - 1] > items[i]) {
        int larger = items[i - 1];
        items[i - 1] = items[i];
        items[i] = larger;
      }
    }
  }
}
