package dev.solvi.engine.internal.source.table;

import java.util.regex.Pattern;

/**
 * Keeps a spreadsheet from taking a text for a formula, by an apostrophe before it. A text that
 * looks as if it had been escaped gets another, so that every text is read back as it was.
 */
public final class FormulaEscape {
  private static final Pattern FORMULA =
      Pattern.compile("'*+\\s*+[-=+@\\uff1d\\uff0b\\uff0d\\uff20]");

  private FormulaEscape() {}

  public static String added(String text) {
    return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
  }

  static String removed(String cell) {
    return cell.startsWith("'") && FORMULA.matcher(cell).lookingAt() ? cell.substring(1) : cell;
  }
}
