package dev.solvi.engine.internal.source.table;

import static java.util.Objects.requireNonNullElse;

import java.util.Currency;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A written number, parted from its currency or percent sign.
 *
 * @param unit empty if it has none
 */
record NumberUnit(String number, String unit) {
  static final String PERCENT = "%";

  private static final String SPACE = "[ \u00a0\u202f]*+";
  private static final String CURRENCY = "[A-Z]{0,2}\\p{Sc}|[A-Z]{3}|zł|Kč|kr\\.?|Fr\\.";
  private static final Pattern FORM =
      Pattern.compile(
          "([-+(\u2212]?)(?:(%2$s)%1$s)?([-(\u2212]?[\\d.,](?:.{0,60}\\d)?\\)?)(?:%1$s(%2$s|%%))?([-)]?)"
              .formatted(SPACE, CURRENCY));

  static NumberUnit of(String text) {
    boolean plain =
        text.isEmpty()
            || (Character.isDigit(text.charAt(0))
                && Character.isDigit(text.charAt(text.length() - 1)));
    Matcher parts = plain ? null : FORM.matcher(text);
    if (parts == null || !parts.matches() || (parts.group(2) == null) == (parts.group(4) == null)) {
      return new NumberUnit(text, "");
    }
    String unit = requireNonNullElse(parts.group(2), parts.group(4));
    return unit.matches("[A-Z]{3}") && !isACurrency(unit)
        ? new NumberUnit(text, "")
        : new NumberUnit(parts.group(1) + parts.group(3) + parts.group(5), unit);
  }

  private static boolean isACurrency(String code) {
    try {
      return Currency.getInstance(code) != null;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }
}
