package dev.solvi.engine.internal.files;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Orders files from the oldest to the one that is still written, as far as their names tell. So a
 * log that has been rotated has only grown.
 */
final class RotationOrder {
  private static final Pattern WORD = Pattern.compile("[0-9]+|\\p{L}+");

  /** As in {@code app.log.2}, which is older than {@code app.log.1}. */
  private static final Pattern COUNTER = Pattern.compile("(.*\\.\\p{L}+\\.)([0-9]{1,4})");

  private static final int DIGITS = 20;

  private RotationOrder() {}

  /** Returns a text that sorts as a path does: numbers by value, before words, before its end. */
  static String keyOf(List<String> names) {
    var key = new StringBuilder();
    for (String name : names) {
      String plain = name.replaceFirst("(?i)\\.(gz|zip)$", "");
      Matcher counter = COUNTER.matcher(plain);
      if (counter.matches()) {
        plain = counter.group(1) + (10_000 - Integer.parseInt(counter.group(2)));
      }
      for (Matcher words = WORD.matcher(plain); words.find(); ) {
        String word = words.group();
        boolean number = word.charAt(0) <= '9';
        key.append(number ? "0" + "0".repeat(Math.max(0, DIGITS - word.length())) : "1");
        key.append(word).append(' ');
      }
      key.append('2');
    }
    return key + String.join("/", names);
  }
}
