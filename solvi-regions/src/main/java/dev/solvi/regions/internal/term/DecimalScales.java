package dev.solvi.regions.internal.term;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The scale of a decimal, as a term. */
public final class DecimalScales {
  private static final PureFunction SCALE =
      PureFunction.of("scale", "%s.scale()", values -> ((BigDecimal) values.get(0)).scale())
          .obeying(PureFunction.Law.SCALE);

  private final Map<Term, Term> known = new HashMap<>();

  private DecimalScales() {}

  public static Term of(Term decimal) {
    return Terms.named(new DecimalScales().scaleOf(decimal), "%s.scale()", decimal);
  }

  /** Returns the scale that a decimal has for the usual inputs, or null if that is not known. */
  public static @Nullable Integer usual(Term decimal) {
    try {
      return (Integer) Assignment.seeds().valueOf(of(decimal));
    } catch (RuntimeException undefined) {
      return null;
    }
  }

  private Term scaleOf(Term named) {
    Term term = named.definition();
    Term scale = known.get(term);
    if (scale == null) {
      Integer fixed = term.bounds().scale();
      scale = fixed != null ? Terms.of(fixed) : derive(term);
      known.put(term, scale);
    }
    return scale;
  }

  private Term derive(Term term) {
    return switch (term.op()) {
      case NEGATE -> scaleOf(term.argument(0));
      case MULTIPLY -> Terms.add(scaleOf(term.argument(0)), scaleOf(term.argument(1)));
      case ADD, SUBTRACT -> {
        Term a = scaleOf(term.argument(0));
        Term b = scaleOf(term.argument(1));
        yield Terms.choose(Conditions.less(a, b), b, a);
      }
      case IF ->
          Terms.choose(term.argument(0), scaleOf(term.argument(1)), scaleOf(term.argument(2)));
      default -> Terms.call(SCALE, Sort.INT, term);
    };
  }
}
