package defects;

/** Defect: an option that it does not know ends the JVM. */
public final class Options {
  public static boolean isVerbose(String option) {
    if (option.equals("--verbose")) {
      return true;
    }
    System.exit(2);
    return false;
  }
}
