package dev.solvi.internal.text;

/** Shortens a text for a message or a report. */
public final class Ellipsis {
  private Ellipsis() {}

  /** Keeps at most so many chars, never half a character, and marks a cut with three dots. */
  public static String after(int chars, String text) {
    if (text.length() <= chars) {
      return text;
    }
    boolean inAPair = Character.isLowSurrogate(text.charAt(chars)) && chars > 0;
    return text.substring(0, inAPair ? chars - 1 : chars) + "...";
  }
}
