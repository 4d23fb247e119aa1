package dev.solvi.regions.internal.term;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.internal.json.JsonWriter;
import java.math.BigDecimal;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Prints terms as simplified Java: decimals and dates take the operators of numbers. */
public final class TermPrinter {
  private static final int MAX_PARTS = 200;
  private static final Pattern PLACEHOLDER =
      Pattern.compile("%%|(?<=\\(|, |\\[)(%s)(?=[,)\\]])|%s");
  private static final int TERNARY = 1;
  private static final int LOGICAL_OR = 2;
  private static final int LOGICAL_AND = 3;
  private static final int BITS = 4;
  private static final int RELATION = 5;
  private static final int SUM = 6;
  private static final int PRODUCT = 7;
  private static final int PREFIX = 8;
  private static final int ATOM = 9;

  private record Printed(String text, int precedence) {}

  private int budget = MAX_PARTS;

  private TermPrinter() {}

  public static String print(Term term) {
    return new TermPrinter().formula(term).text();
  }

  static Constraint constraint(Term condition) {
    Printed printed = new TermPrinter().text(condition);
    return new Constraint(printed.text(), printed.precedence() < LOGICAL_AND);
  }

  /** Prints one side of a comparison. */
  static String side(Term term) {
    return new TermPrinter().at(term, SUM);
  }

  /** Prints a constant that is compared with a term, which may make it a character. */
  static String beside(Term other, Term term) {
    boolean character =
        other.op() == Op.CHAR_AT
            || (other.detail() instanceof Variable variable
                && variable.role() == Variable.Role.CHARACTER);
    return character
            && term.detail() instanceof Integer code
            && code >= ' '
            && code <= '~'
            && code != '\''
            && code != '\\'
        ? "'" + (char) code.intValue() + "'"
        : side(term);
  }

  public static String literal(Sort sort, Object value) {
    if (sort == Sort.TEXT) {
      return JsonWriter.compact(TextNode.valueOf((String) value));
    }
    if (sort.isFloating() && JavaSemantics.isMeasurable(value)) {
      BigDecimal number = JavaSemantics.written(value).stripTrailingZeros();
      return Math.abs(number.scale()) > 20
          ? value.toString()
          : number.setScale(Math.max(1, number.scale())).toPlainString();
    }
    return value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString();
  }

  private String at(Term term, int precedence) {
    Printed text = text(term);
    return text.precedence() < precedence ? "(" + text.text() + ")" : text.text();
  }

  private Printed text(Term term) {
    String name = TermNames.of(term);
    return name == null ? formula(term) : new Printed(name, ATOM);
  }

  private Printed formula(Term term) {
    if (--budget < 0) {
      return new Printed("...", ATOM);
    }
    List<Term> arguments = term.arguments();
    return switch (term.op()) {
      case CONSTANT -> new Printed(literal(term.sort(), term.detail()), ATOM);
      case VARIABLE -> variable((Variable) term.detail(), true);
      case NAMED ->
          term.detail().equals("%s")
              ? text(term.argument(1))
              : formatted((String) term.detail(), arguments.subList(1, arguments.size()));
      case CALL -> formatted(((PureFunction) term.detail()).format(), arguments);
      case NOT -> negation(term.argument(0));
      case AND -> infix(" && ", LOGICAL_AND, arguments);
      case OR -> infix(" || ", LOGICAL_OR, arguments);
      case IF -> {
        String start = at(term.argument(0), LOGICAL_OR) + " ? " + at(term.argument(1), LOGICAL_OR);
        yield new Printed(start + " : " + at(term.argument(2), TERNARY), TERNARY);
      }
      case LESS -> relation(term, "<", ">");
      case AT_MOST -> relation(term, "<=", ">=");
      case EQUAL ->
          term.argument(0).sort() == Sort.TEXT
              ? formatted("%s.equals(%s)", arguments)
              : relation(term, "==", "==");
      case ONE_OF -> options(term);
      case COMPARE -> formatted("compare(%s, %s)", arguments);
      case ADD, CONCAT -> infix(" + ", SUM, arguments);
      case SUBTRACT -> infix(" - ", SUM, arguments);
      case MULTIPLY -> infix(" * ", PRODUCT, arguments);
      case DIVIDE -> infix(" / ", PRODUCT, arguments);
      case REMAINDER -> infix(" % ", PRODUCT, arguments);
      case NEGATE -> new Printed("-" + at(term.argument(0), ATOM), PREFIX);
      case BIT_AND -> bitwise(term, " & ");
      case BIT_OR -> bitwise(term, " | ");
      case BIT_XOR -> bitwise(term, " ^ ");
      case CONVERT -> conversion(term);
      case ROUND -> rounding(term, (Rounding) term.detail());
      case RINT -> formatted("round(%s, " + term.detail() + ")", arguments);
      case LENGTH -> formatted("%s.length()", arguments);
      case CONTAINS -> formatted("%s.contains(%s)", arguments);
      case STARTS_WITH -> formatted("%s.startsWith(%s)", arguments);
      case ENDS_WITH -> formatted("%s.endsWith(%s)", arguments);
      case INDEX_OF -> formatted("%s.indexOf(%s)", arguments);
      case CHAR_AT -> formatted("%s.charAt(%s)", arguments);
      case SUBSTRING -> formatted("%s.substring(%s, %s)", arguments);
      case MATCHES ->
          formatted("%s.matches(%s)", List.of(term.argument(0), Terms.of(term.detail())));
      case FIELD ->
          formatted(
              switch ((ChronoField) term.detail()) {
                case YEAR -> "%s.getYear()";
                case DAY_OF_MONTH -> "%s.getDayOfMonth()";
                default -> "%s.getMonthValue()";
              },
              arguments);
      case DATE_OF -> formatted("LocalDate.of(%s, %s, %s)", arguments);
    };
  }

  private static Printed variable(Variable variable, boolean holds) {
    return switch (variable.role()) {
      case NULLNESS, UNTESTED_NULL ->
          new Printed(variable.name() + (holds ? " == null" : " != null"), RELATION);
      case EMPTINESS ->
          new Printed(variable.name() + (holds ? ".isEmpty()" : ".isPresent()"), ATOM);
      default ->
          holds ? new Printed(variable.name(), ATOM) : new Printed("!" + variable.name(), PREFIX);
    };
  }

  private Printed negation(Term condition) {
    if (condition.detail() instanceof Variable variable) {
      return variable(variable, false);
    }
    return condition.op() == Op.EQUAL && condition.argument(0).sort() != Sort.TEXT
        ? relation(condition, "!=", "!=")
        : new Printed("!" + at(condition, PREFIX), PREFIX);
  }

  private Printed infix(String operator, int precedence, List<Term> operands) {
    var text = new StringJoiner(operator);
    for (int i = 0; i < operands.size(); i++) {
      text.add(at(operands.get(i), i == 0 ? precedence : precedence + 1));
    }
    return new Printed(text.toString(), precedence);
  }

  private Printed bitwise(Term term, String operator) {
    return new Printed(at(term.argument(0), SUM) + operator + at(term.argument(1), SUM), BITS);
  }

  /** Prints a comparison with any constant on the right. */
  private Printed relation(Term relation, String operator, String mirrored) {
    boolean mirror = relation.argument(0).isConstant();
    Term left = relation.argument(mirror ? 1 : 0);
    Term right = relation.argument(mirror ? 0 : 1);
    String first = at(left, SUM);
    String second = right.isConstant() ? beside(left, right) : at(right, SUM);
    return new Printed(first + " " + (mirror ? mirrored : operator) + " " + second, RELATION);
  }

  private static Printed options(Term term) {
    Variable variable = term.variables().get(0);
    List<?> options = (List<?>) term.detail();
    List<String> others =
        variable.options().stream().filter(option -> !options.contains(option)).toList();
    boolean variant = variable.role() == Variable.Role.VARIANT;
    if (!variant && others.size() < options.size()) {
      return new Printed(
          others.stream().map(option -> variable.name() + " != " + option).collect(joining(" && ")),
          others.size() == 1 ? RELATION : LOGICAL_AND);
    }
    return new Printed(
        options.stream()
            .map(option -> variable.name() + (variant ? " instanceof " : " == ") + option)
            .collect(joining(" || ")),
        options.size() == 1 ? RELATION : LOGICAL_OR);
  }

  private Printed conversion(Term term) {
    Sort from = term.argument(0).sort();
    if (from == Sort.DATE || term.sort() == Sort.DATE) {
      return formatted(
          from == Sort.DATE ? "%s.toEpochDay()" : "LocalDate.ofEpochDay(%s)", term.arguments());
    }
    String cast = "(" + term.sort().name().toLowerCase(Locale.ROOT) + ") ";
    return term.sort().isIntegral() && from.compareTo(term.sort()) > 0
        ? new Printed(cast + at(term.argument(0), PREFIX), PREFIX)
        : text(term.argument(0));
  }

  private Printed rounding(Term term, Rounding rounding) {
    String how = rounding.scale() + ", " + rounding.mode() + ")";
    boolean byOne = term.argument(1).equals(Terms.of(BigDecimal.ONE));
    return formatted((byOne ? "%s.setScale(" : "%s.divide(%s, ") + how, term.arguments());
  }

  /** An argument needs no brackets where the format has it between a call's own. */
  private Printed formatted(String format, List<Term> arguments) {
    var next = arguments.iterator();
    Function<MatchResult, String> filled =
        found ->
            found.group().equals("%%") ? "%" : at(next.next(), found.group(1) != null ? 0 : ATOM);
    return new Printed(
        PLACEHOLDER.matcher(format).replaceAll(filled.andThen(Matcher::quoteReplacement)), ATOM);
  }
}
