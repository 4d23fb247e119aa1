package dev.solvi.regions.internal.smt;

import java.math.BigDecimal;
import java.math.BigInteger;

/** An SMT-LIB problem as it is being written. */
final class SmtScript {
  private final StringBuilder text = new StringBuilder();
  private int names;

  /** Returns the name of a new unknown. */
  String declare(String sort) {
    String name = "v" + names++;
    text.append("(declare-const ").append(name).append(' ').append(sort).append(")\n");
    return name;
  }

  /** Returns a name for an expression, so that it can be used twice and written once. */
  String define(String sort, String expression) {
    if (!expression.startsWith("(")) {
      return expression;
    }
    String name = "t" + names++;
    text.append(s("define-fun", name, "()", sort, expression)).append('\n');
    return name;
  }

  void assume(String condition) {
    text.append("(assert ").append(condition).append(")\n");
  }

  void assume(String premise, String condition) {
    assume(s("=>", premise, condition));
  }

  /** Returns an S-expression. */
  static String s(String operator, String... operands) {
    return "(" + operator + " " + String.join(" ", operands) + ")";
  }

  static String integer(long value) {
    return integer(BigInteger.valueOf(value));
  }

  static String integer(BigInteger value) {
    return value.signum() < 0 ? s("-", value.negate().toString()) : value.toString();
  }

  static String real(BigDecimal value) {
    String digits = value.abs().setScale(Math.max(1, value.scale())).toPlainString();
    return value.signum() < 0 ? s("-", digits) : digits;
  }

  /** Each UTF-16 unit is one character. */
  static String text(String value) {
    var quoted = new StringBuilder("\"");
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      boolean escaped = c < ' ' || c > '~' || c == '"' || c == '\\';
      quoted.append(escaped ? "\\u{" + Integer.toHexString(c) + "}" : String.valueOf(c));
    }
    return quoted.append('"').toString();
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
