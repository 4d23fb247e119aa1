package dev.solvi.regions.internal.smt;

import static dev.solvi.regions.internal.smt.SmtProblem.s;

import dev.solvi.regions.internal.term.Bounds;
import dev.solvi.regions.internal.term.JavaSemantics;
import dev.solvi.regions.internal.term.Op;
import dev.solvi.regions.internal.term.PureFunction;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Variable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Encodes conditions in the theories of integers, reals and strings.
 *
 * <p>A sound encoding over-approximates: every real input is among its solutions, so it can refute.
 * An approximate one ignores overflow and rounding and keeps to moderate values, so it can only
 * suggest solutions. Either's solution must be confirmed by evaluating the conditions.
 */
public final class SmtEncoding {
  private static final int COMMON_LIMIT = 10_000_000;

  final SmtProblem script = new SmtProblem();
  final boolean approximate;
  final Extent extent;
  final ScaleEncoder scales = new ScaleEncoder(this, script);
  private final IntegerEncoder integers = new IntegerEncoder(this, script);
  private final DecimalEncoder decimals = new DecimalEncoder(this, script);
  final FloatEncoder floats = new FloatEncoder(this);
  private final StringEncoder strings = new StringEncoder(this);
  private final DateEncoder dates;
  private final Map<Term, String> encoded = new HashMap<>();
  private final List<String> options = new ArrayList<>();

  private SmtEncoding(List<Term> conditions, boolean approximate, Extent extent) {
    this.approximate = approximate;
    this.extent = extent;
    Set<Term> parts = Term.parts(conditions);
    this.dates = new DateEncoder(this, parts.stream().anyMatch(part -> part.op() == Op.FIELD));
    conditions.forEach(condition -> script.assume(of(condition)));
    assumeRoundingsAgree(parts.stream().filter(part -> part.op() == Op.ROUND).toList());
  }

  /** Asserts that equal values round equally, which Z3 would otherwise search for without end. */
  private void assumeRoundingsAgree(List<Term> roundings) {
    for (int i = 0; i < roundings.size(); i++) {
      Term one = roundings.get(i);
      for (Term other : roundings.subList(0, i)) {
        if (one.detail().equals(other.detail())) {
          String dividends = s("=", of(one.argument(0)), of(other.argument(0)));
          String divisors = s("=", of(one.argument(1)), of(other.argument(1)));
          script.assume(s("and", dividends, divisors), s("=", of(one), of(other)));
        }
      }
    }
  }

  public static SmtProblem sound(List<Term> conditions) {
    return sound(conditions, Extent.ALL);
  }

  /** Returns a problem whose solutions include every real input of an extent. */
  public static SmtProblem sound(List<Term> conditions, Extent extent) {
    return new SmtEncoding(conditions, false, extent).script;
  }

  public static SmtProblem approximate(List<Term> conditions) {
    return new SmtEncoding(conditions, true, Extent.USUAL).script;
  }

  /** Whether a regular expression can be encoded. */
  public static boolean understands(String regex) {
    return RegexTranslator.translate(regex).isPresent();
  }

  static String sortOf(Sort sort) {
    return switch (sort) {
      case BOOL -> "Bool";
      case FLOAT, DOUBLE, DECIMAL -> "Real";
      case TEXT -> "String";
      default -> "Int";
    };
  }

  /** Returns a name or a literal for the term's value. */
  String of(Term named) {
    Term term = named.definition();
    String name = encoded.get(term);
    if (name == null) {
      name = script.define(sortOf(term.sort()), encode(term));
      encoded.put(term, name);
    }
    return name;
  }

  String[] all(Term term) {
    return term.arguments().stream().map(this::of).toArray(String[]::new);
  }

  /** Returns any finite number as a real. */
  String real(Term term) {
    return term.sort().isIntegral() ? s("to_real", of(term)) : of(term);
  }

  private String encode(Term term) {
    if (term.detail() instanceof Variable variable) {
      return variable(term, variable);
    }
    if (term.detail() instanceof PureFunction function
        && function.law() == PureFunction.Law.SCALE) {
      return scales.encode(term.argument(0).definition());
    }
    if (term.sort().isFloating()) {
      return floats.encode(term);
    }
    if (term.op() == Op.IF) {
      return s("ite", all(term));
    }
    if (term.sort() == Sort.DATE || term.op() == Op.FIELD) {
      return dates.encode(term);
    }
    if (term.sort() == Sort.DECIMAL) {
      return decimals.encode(term);
    }
    if (term.detail() instanceof PureFunction function
        && function.law() == PureFunction.Law.OF_A_CHARACTER) {
      return CharacterTable.encode(term, this);
    }
    if (StringEncoder.isAbout(term)) {
      return strings.encode(term);
    }
    return switch (term.op()) {
      case CONSTANT -> constant(term);
      case CALL ->
          term.sort().isIntegral()
              ? integers.within(term.bounds())
              : script.declare(sortOf(term.sort()));
      case NOT, AND, OR -> s(term.op().name().toLowerCase(Locale.ROOT), all(term));
      case LESS -> relation("<", term.argument(0), term.argument(1));
      case AT_MOST -> relation("<=", term.argument(0), term.argument(1));
      case EQUAL -> relation("=", term.argument(0), term.argument(1));
      case ONE_OF -> among(of(term.argument(0)), (List<?>) term.detail());
      case COMPARE -> sign(term);
      default -> integers.encode(term);
    };
  }

  private String constant(Term term) {
    return switch (term.sort()) {
      case BOOL -> term.detail().toString();
      case CHOICE -> option(term.detail());
      case OTHER -> script.declare("Int");
      default -> SmtProblem.integer(((Number) term.detail()).longValue());
    };
  }

  private String option(Object name) {
    if (!options.contains(name.toString())) {
      options.add(name.toString());
    }
    return Integer.toString(options.indexOf(name.toString()));
  }

  private String among(String value, List<?> names) {
    Stream<String> equalities = names.stream().map(name -> s("=", value, option(name)));
    return s("or", Stream.concat(Stream.of("false"), equalities).toArray(String[]::new));
  }

  private String relation(String operator, Term a, Term b) {
    if (a.sort().isFloating()) {
      return floats.relation(operator, a, b);
    }
    return a.sort() == Sort.DATE ? dates.relation(operator, a, b) : s(operator, of(a), of(b));
  }

  private String sign(Term comparison) {
    Term a = comparison.argument(0);
    Term b = comparison.argument(1);
    String size = "1";
    if (a.sort() == Sort.DATE) {
      size = integers.within(Bounds.INT);
      script.assume(s(">", size, "0"));
    }
    String ifNaN = SmtProblem.integer((Integer) comparison.detail());
    String less = relation("<", a, b);
    String greater = relation("<", b, a);
    String otherwise = s("ite", relation("=", a, b), "0", ifNaN);
    return s("ite", less, s("-", size), s("ite", greater, size, otherwise));
  }

  private String variable(Term term, Variable variable) {
    String value =
        variable.sort() == Sort.DATE
            ? dates.variable(term)
            : script.declare(sortOf(variable.sort()));
    script.readFrom(value, variable, text -> value(variable, text));
    if (variable.sort() == Sort.CHOICE) {
      script.assume(among(value, variable.options()));
    }
    if (variable.sort() == Sort.DECIMAL) {
      scales.variable(variable, value);
    } else if (approximate && variable.sort().isFloating()) {
      scales.assumeDigits(value, 2);
    }
    if (variable.role().isUnusual() && extent == Extent.USUAL) {
      script.assume(s("not", value));
    }
    if (variable.sort().isFloating()) {
      floats.variable(variable, value);
    }
    String measure = variable.sort() == Sort.TEXT ? s("str.len", value) : value;
    limit(variable, "<=", variable.low(), measure);
    limit(variable, ">=", variable.high(), measure);
    if (extent == Extent.USUAL) {
      limit(variable, "<=", variable.reach().usualLow(), measure);
      limit(variable, ">=", variable.reach().usualHigh(), measure);
    }
    boolean onlySuggests = approximate || extent == Extent.FINER || extent == Extent.FINEST;
    if (onlySuggests && variable.sort().isNumber()) {
      limit(variable, "<=", BigDecimal.valueOf(-COMMON_LIMIT), measure);
      limit(variable, ">=", BigDecimal.valueOf(COMMON_LIMIT), measure);
    }
    return value;
  }

  private void limit(Variable variable, String operator, @Nullable BigDecimal end, String measure) {
    if (end != null) {
      BigDecimal exact =
          variable.sort().isFloating()
              ? JavaSemantics.exactly(JavaSemantics.convert(end, variable.sort()))
              : end;
      boolean real = sortOf(variable.sort()).equals("Real");
      String limit = real ? SmtProblem.real(exact) : SmtProblem.integer(exact.toBigInteger());
      script.assume(s(operator, limit, measure));
    }
  }

  private @Nullable Object value(Variable variable, String text) {
    return switch (variable.sort()) {
      case BOOL -> Boolean.valueOf(text);
      case TEXT -> text;
      case CHOICE -> options.get(Integer.parseInt(text));
      case OTHER -> null;
      case DECIMAL -> scales.read(variable, text);
      default -> variable.at(new BigDecimal(text));
    };
  }
}
