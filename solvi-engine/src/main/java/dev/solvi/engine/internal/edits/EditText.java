package dev.solvi.engine.internal.edits;

import dev.solvi.engine.internal.rules.RuleEdit;
import dev.solvi.internal.text.Ellipsis;

/**
 * An edit, for people.
 *
 * @param file the path below its source folder; empty for a library
 * @param line in today's file; 0 if it is not known
 * @param words such as {@code score >= 680 is now score >= 700}
 */
public record EditText(String file, int line, String words) {
  private static final int MAX_WIDTH = 110;

  /** Words an edit to a file of rules. */
  public static EditText of(RuleEdit edit) {
    if (edit.before().isEmpty() && edit.after().isEmpty()) {
      return new EditText(edit.file(), edit.line(), edit.place());
    }
    String words = of(edit.file(), edit.line(), edit.before(), edit.after()).words();
    return new EditText(edit.file(), edit.line(), edit.place() + ": " + words);
  }

  /** Either text may be empty, if the edit only adds or only removes. */
  static EditText of(String file, int line, String before, String after) {
    String was = Ellipsis.after(MAX_WIDTH, before);
    String is = Ellipsis.after(MAX_WIDTH, after);
    String words =
        was.isEmpty() ? "added  " + is : is.isEmpty() ? "removed  " + was : was + "  is now  " + is;
    return new EditText(file, line, was.equals(is) ? (is + " changed").strip() : words);
  }
}
