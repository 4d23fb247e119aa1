package dev.solvi.engine.internal.diff;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * Hides the ids that one run has made afresh, and parts of them, so that its texts are those of any
 * other run. Not thread-safe.
 */
final class FreshIdMask {
  private static final int SHORTEST = 6;
  private static final Pattern DIGITS =
      Pattern.compile("\\p{XDigit}[\\p{XDigit}-]{" + (SHORTEST - 1) + ",}");
  private static final String MASK = "\0";

  private final List<String> spellings = new ArrayList<>();
  private int partlyHidden;

  FreshIdMask(List<UUID> ids) {
    for (UUID id : ids) {
      for (String spelling : List.of(id.toString(), id.toString().replace("-", ""))) {
        spellings.add(spelling);
        spellings.add(spelling.toUpperCase(Locale.ROOT));
      }
    }
  }

  /**
   * Returns how many characters were hidden as mere parts of an id. The text beside a part may go
   * on like the id by chance, so of several runs the one that hides the fewest is right.
   */
  int partlyHidden() {
    return partlyHidden;
  }

  String hide(String text) {
    String rest = text;
    for (String id : spellings) {
      rest = rest.replace(id, MASK.repeat(id.length()));
    }
    return spellings.isEmpty()
        ? text
        : DIGITS.matcher(rest).replaceAll(digits -> withoutParts(digits.group()));
  }

  private String withoutParts(String digits) {
    var out = new StringBuilder(digits);
    for (int start = 0; start + SHORTEST <= digits.length(); start++) {
      String window = digits.substring(start, start + SHORTEST);
      if (spellings.stream().anyMatch(id -> id.contains(window))) {
        out.replace(start, start + SHORTEST, MASK.repeat(SHORTEST));
      }
    }
    partlyHidden += (int) out.chars().filter(each -> each == 0).count();
    return out.toString();
  }
}
