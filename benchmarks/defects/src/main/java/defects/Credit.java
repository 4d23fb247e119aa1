package defects;

/** Defect: the threshold has a zero too many. */
public final class Credit {
  public static String band(long income) {
    if (income >= 450_000) {
      return "gold";
    }
    return "plain";
  }
}
