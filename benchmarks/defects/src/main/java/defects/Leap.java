package defects;

/** Defect: every fourth century is forgotten. */
public final class Leap {
  public static boolean isLeap(int year) {
    if (year % 100 == 0) {
      return false;
    }
    return year % 4 == 0;
  }
}
