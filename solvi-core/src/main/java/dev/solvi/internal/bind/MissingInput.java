package dev.solvi.internal.bind;

/**
 * The reason of an abstention for want of an input. A decision keeps it only as text, so it is
 * written and recognised in this one place.
 */
public final class MissingInput {
  private MissingInput() {}

  public static String reason(String input) {
    return "the input " + input + " is missing";
  }

  public static boolean isNamedIn(String reason, String input) {
    return reason.contains(reason(input));
  }
}
