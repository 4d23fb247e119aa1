package defects;

/** Defect: 90 points are no A. */
public final class Grade {
  public static String of(int points) {
    if (points > 90) {
      return "A";
    }
    return points >= 75 ? "B" : "C";
  }
}
