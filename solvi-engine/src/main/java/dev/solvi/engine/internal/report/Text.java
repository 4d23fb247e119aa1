package dev.solvi.engine.internal.report;

import java.util.HexFormat;
import java.util.Locale;

/** Text for people, the same in every locale. */
public final class Text {
  private Text() {}

  /** Returns "1,200". */
  public static String number(long number) {
    return Math.abs(number) < 1000
        ? Long.toString(number)
        : String.format(Locale.ROOT, "%,d", number);
  }

  /** Returns "1 case" or "1,200 cases". */
  public static String count(long count, String noun) {
    return number(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /**
   * Returns one line in which all that XML forbids, or a terminal would obey, shows as an escape.
   */
  public static String printable(String text) {
    int plain = 0;
    while (plain < text.length() && text.charAt(plain) >= ' ' && text.charAt(plain) <= '~') {
      plain++;
    }
    if (plain == text.length()) {
      return text;
    }
    var out = new StringBuilder();
    text.codePoints().forEach(c -> out.append(isPrintable(c) ? Character.toString(c) : escape(c)));
    return out.toString();
  }

  static boolean isPrintable(int c) {
    boolean reordering = (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
    return !Character.isISOControl(c)
        && Character.getType(c) != Character.SURROGATE
        && c != 0xfffe
        && c != 0xffff
        && !reordering;
  }

  private static String escape(int c) {
    return switch (c) {
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default -> "\\u" + HexFormat.of().toHexDigits((char) c);
    };
  }
}
