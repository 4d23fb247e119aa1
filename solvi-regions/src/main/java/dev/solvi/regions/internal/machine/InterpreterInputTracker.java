package dev.solvi.regions.internal.machine;

import dev.solvi.regions.internal.term.Op;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import dev.solvi.regions.internal.term.Variable;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Traces one run's values back to their locations in the input, and collects its {@link
 * DomainHint}s.
 */
public final class InterpreterInputTracker {
  /** More decimals than this come from a binary fraction, as in {@code new BigDecimal(0.1)}. */
  private static final int MAX_DECIMALS = 10;

  private final IdentityHashMap<Object, String> objects = new IdentityHashMap<>();
  private final Map<Term, String> scalars = new HashMap<>();
  private final Map<Term, String> counts = new HashMap<>();

  private final Set<DomainHint> hints = new LinkedHashSet<>();

  /** Notes the place that a value is from. */
  public ConcolicValue from(String place, ConcolicValue value) {
    if (value.isSymbolic()) {
      scalars.put(value.term(), place);
    } else if (!value.isNull()) {
      objects.put(value.nonNull(), place);
    }
    return value;
  }

  /** Notes the variable for a list's length. */
  public void count(Variable count) {
    counts.put(Terms.of(count), count.id());
  }

  @Nullable String placeOf(@Nullable Object object) {
    return objects.get(object);
  }

  public Set<DomainHint> hints() {
    return hints;
  }

  /** Notes that the code asks whether a value is null. */
  public void askedIfNull(ConcolicValue value) {
    note(value, DomainHint.Null::new);
  }

  /** Notes that the code uses a value in a null-safe way. */
  public void usedNullSafely(ConcolicValue value) {
    note(value, DomainHint.NullSafe::new);
  }

  private void note(ConcolicValue value, Function<String, DomainHint> hint) {
    String place = value.isSymbolic() ? scalars.get(value.term()) : placeOf(value.object());
    if (place != null) {
      hints.add(hint.apply(place));
    }
  }

  /** Notes the decimal places of the constant in a branch's condition. */
  void decided(Term condition) {
    Term relation = condition.op() == Op.NOT ? condition.argument(0) : condition;
    for (Term side : relation.arguments()) {
      if (side.isConstant() && side.detail() instanceof BigDecimal limit) {
        int scale = limit.stripTrailingZeros().scale();
        for (Term other : relation.arguments()) {
          if (other.detail() instanceof Variable variable && scale <= MAX_DECIMALS) {
            hints.add(new DomainHint.Decimals(variable.id(), scale));
          }
        }
      }
    }
  }

  /** Notes that the run depends on the limit of a list's length, given the term for that length. */
  public void metTheLimitOf(Term count) {
    String place = counts.get(count);
    if (place != null) {
      hints.add(new DomainHint.Items(place));
    }
  }

  /** Notes a constant of the code. */
  void loaded(@Nullable Object constant) {
    if (constant instanceof Integer || constant instanceof Long) {
      hints.add(new DomainHint.Count(((Number) constant).longValue()));
    }
  }
}
