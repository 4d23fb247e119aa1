package dev.solvi.regions.internal.smt;

import dev.solvi.regions.internal.term.Variable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An SMT-LIB problem, and how to read the variables' values from its solution. */
public final class SmtProblem {

  private record Reading(
      String unknown, Variable variable, Function<String, @Nullable Object> parser) {}

  private final List<Reading> readings = new ArrayList<>();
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

  /**
   * Registers how to get a variable from the solver's value for an unknown. The last result that is
   * not null wins.
   */
  void readFrom(String unknown, Variable variable, Function<String, @Nullable Object> parser) {
    readings.add(new Reading(unknown, variable, parser));
  }

  /** Returns the variables' values. The solution gives each unknown's, or null if it is free. */
  Map<Variable, Object> read(Function<String, @Nullable String> solution) {
    var values = new HashMap<Variable, Object>();
    for (Reading reading : readings) {
      Optional.ofNullable(solution.apply(reading.unknown()))
          .map(reading.parser())
          .ifPresent(value -> values.put(reading.variable(), value));
    }
    return values;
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
