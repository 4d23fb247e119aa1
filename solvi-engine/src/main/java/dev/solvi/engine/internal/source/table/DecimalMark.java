package dev.solvi.engine.internal.source.table;

import dev.solvi.internal.json.JsonReader;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The two ways to write a number, each with the marks that may group its digits. */
public enum DecimalMark {
  POINT('.', ','),
  COMMA(',', '.');

  private final char mark;
  private final Pattern form;

  DecimalMark(char mark, char grouping) {
    this.mark = mark;
    String group = "[" + grouping + " \u00a0\u202f\u2009'\u2019]";
    String western = "[1-9]\\d{0,2}(?:" + group + "\\d{3})+";
    String indian = "[1-9]\\d?(?:" + group + "\\d{2})+" + group + "\\d{3}";
    this.form =
        Pattern.compile(
            "([-+\u2212]?)(\\d*|%s|%s)(?:[%s](\\d*))?([eE][-+]?\\d+)?"
                .formatted(western, indian, mark));
  }

  /** Returns the number that the text spells in this way, with its scale, or null. */
  @Nullable BigDecimal read(String text) {
    if (isPlain(text)) {
      return JsonReader.decimal(text.replace(mark, '.'));
    }
    Matcher parts = form.matcher(signFirst(text));
    if (text.length() > 1000 || !parts.matches()) {
      return null;
    }
    var plain = new StringBuilder(parts.group(1).replace('\u2212', '-'));
    parts.group(2).chars().filter(Character::isDigit).forEach(plain::appendCodePoint);
    plain.append(parts.group(3) == null ? "" : "." + parts.group(3));
    return JsonReader.decimal(
        plain.append(parts.group(4) == null ? "" : parts.group(4)).toString());
  }

  /** Whether the text is a number as a program prints one: no grouping, plus or leading zeros. */
  boolean isPlain(String text) {
    int start = text.startsWith("-") ? 1 : 0;
    int end = digits(text, start);
    if (end == start || (text.charAt(start) == '0' && end > start + 1)) {
      return false;
    }
    return end == text.length()
        || (text.charAt(end) == mark
            && end + 1 < text.length()
            && digits(text, end + 1) == text.length());
  }

  /** Respells the negatives of accounts, {@code (40.25)} and {@code 40.25-}. */
  private static String signFirst(String text) {
    if (text.startsWith("(") && text.endsWith(")")) {
      return "-" + text.substring(1, text.length() - 1);
    }
    return text.endsWith("-") ? "-" + text.substring(0, text.length() - 1) : text;
  }

  private static int digits(String text, int from) {
    int end = from;
    while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
      end++;
    }
    return end;
  }
}
