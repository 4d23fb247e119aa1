package dev.solvi.engine.internal.diff.impact;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.report.Text;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.Locale;

/** Figures for people, the same in every locale. */
final class FigureText {
  static final String HIDDEN = "hidden";

  private FigureText() {}

  static BigDecimal rounded(double value) {
    return BigDecimal.valueOf(value).setScale(4, RoundingMode.HALF_UP);
  }

  /** Returns "6%" or "0.03%". A share that is not all or none never looks it. */
  static String share(long count, long of) {
    if (of == 0 || count == 0) {
      return "0%";
    }
    BigDecimal percent = BigDecimal.valueOf(100.0 * count / of);
    BigDecimal shown =
        percent.compareTo(BigDecimal.ONE) < 0
            ? percent.round(new MathContext(2))
            : percent.setScale(1, RoundingMode.HALF_UP);
    return count < of && shown.doubleValue() == 100
        ? "over 99.9%"
        : shown.stripTrailingZeros().toPlainString() + "%";
  }

  /** Returns "12 (6%)". */
  static String counted(long count, long of) {
    return Text.number(count) + " (" + share(count, of) + ")";
  }

  /** Returns "1,200" or "1,200.50". */
  static String number(BigDecimal number) {
    BigDecimal plain = number.stripTrailingZeros();
    boolean small = plain.abs().compareTo(BigDecimal.ONE) < 0;
    return new DecimalFormat(
            plain.scale() <= 0 ? "#,##0" : small ? "0.00####" : "#,##0.00",
            DecimalFormatSymbols.getInstance(Locale.ROOT))
        .format(plain);
  }

  static String number(JsonNode number) {
    return number.isNumber() ? number(number.decimalValue()) : HIDDEN;
  }

  /** Returns "1,200 EUR and 90,000 HUF" for the sums of one field. */
  static String amounts(JsonNode sums, String field) {
    var texts = new ArrayList<String>();
    boolean hidden = false;
    for (JsonNode sum : sums) {
      if (sum.path("field").asText().equals(field)) {
        hidden |= sum.path("total").isNull();
        if (sum.path("total").isNumber()) {
          texts.add((number(sum.path("total")) + " " + sum.path("currency").asText("")).strip());
        }
      }
    }
    if (texts.isEmpty()) {
      return hidden ? HIDDEN : "0";
    }
    return String.join(" and ", texts) + (hidden ? " and a hidden sum" : "");
  }

  /** Returns "+1,450 (+6.7%)". */
  static String shift(JsonNode before, JsonNode after) {
    if (!before.isNumber() || !after.isNumber()) {
      return HIDDEN;
    }
    BigDecimal shift = after.decimalValue().subtract(before.decimalValue());
    String sign = shift.signum() > 0 ? "+" : "";
    return sign
        + number(shift)
        + (before.decimalValue().signum() == 0
            ? ""
            : " ("
                + sign
                + shift
                    .movePointRight(2)
                    .divide(before.decimalValue().abs(), new MathContext(2))
                    .toPlainString()
                + "%)");
  }
}
