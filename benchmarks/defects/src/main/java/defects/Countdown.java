package defects;

/** Defect: an odd start steps over zero, and never ends. */
public final class Countdown {
  public static int pairs(long left) {
    int pairs = 0;
    while (left != 0) {
      left -= 2;
      pairs++;
    }
    return pairs;
  }
}
