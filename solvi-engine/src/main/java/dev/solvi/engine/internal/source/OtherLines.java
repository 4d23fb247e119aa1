package dev.solvi.engine.internal.source;

import java.util.List;
import java.util.Locale;

/**
 * The lines of a log that are no decisions.
 *
 * @param first where the first of them stands, as in "line 3"
 * @param withInputs how many of them have the subject's inputs, and nothing like an answer
 */
public record OtherLines(long count, String first, long withInputs, String firstWithInputs) {
  public static final OtherLines NONE = new OtherLines(0, "", 0, "");

  /** Adds those that come later. */
  public OtherLines plus(OtherLines later) {
    return new OtherLines(
        count + later.count,
        count > 0 ? first : later.first,
        withInputs + later.withInputs,
        withInputs > 0 ? firstWithInputs : later.firstWithInputs);
  }

  OtherLines in(String file) {
    return new OtherLines(
        count, first + " of " + file, withInputs, firstWithInputs + " of " + file);
  }

  List<String> notes() {
    if (count == 0) {
      return List.of();
    }
    String note =
        String.format(
            Locale.ROOT,
            count == 1 ? "%,d %s is no decision (%s)" : "%,d %ss are no decisions (first: %s)",
            count,
            first.substring(0, first.indexOf(' ')),
            first);
    return List.of(
        withInputs == 0
            ? note
            : note
                + String.format(
                    Locale.ROOT,
                    "; %,d with the inputs, but no answer (first: %s)",
                    withInputs,
                    firstWithInputs));
  }
}
