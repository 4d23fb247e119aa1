package dev.solvi.regions.internal.term;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** One input: a value for each variable. Immutable, but confined to one thread. */
public final class Assignment {
  private final Map<Variable, Object> values;
  private final Map<Term, Object> computed = new HashMap<>();

  private Assignment(Map<Variable, Object> values) {
    this.values = values;
  }

  /** Returns the input in which each variable has its seed. */
  public static Assignment seeds() {
    return new Assignment(Map.of());
  }

  public Object get(Variable variable) {
    return values.getOrDefault(variable, variable.seed());
  }

  public Assignment with(Variable variable, Object value) {
    return with(Map.of(variable, value));
  }

  public Assignment with(Map<Variable, Object> changes) {
    var changed = new HashMap<>(values);
    changed.putAll(changes);
    return new Assignment(changed);
  }

  /** Returns a term's value, and throws where the Java that it stands for does. */
  public Object valueOf(Term term) {
    if (term.isConstant()) {
      return term.detail();
    }
    if (term.op() == Op.VARIABLE) {
      return get((Variable) term.detail());
    }
    Object value = computed.get(term);
    if (value == null) {
      value = compute(term);
      computed.put(term, value);
    }
    return value;
  }

  private Object compute(Term term) {
    return switch (term.op()) {
      case NAMED -> valueOf(term.argument(0));
      case AND -> term.arguments().stream().allMatch(this::isTrue);
      case OR -> term.arguments().stream().anyMatch(this::isTrue);
      case IF -> valueOf(term.argument(isTrue(term.argument(0)) ? 1 : 2));
      default -> {
        var arguments = new ArrayList<Object>(term.arguments().size());
        for (Term argument : term.arguments()) {
          arguments.add(valueOf(argument));
        }
        yield JavaSemantics.apply(term.op(), term.sort(), term.detail(), arguments);
      }
    };
  }

  private boolean isTrue(Term condition) {
    return (Boolean) valueOf(condition);
  }

  /**
   * Whether a condition holds. One that cannot be computed does not, and neither does its negation.
   */
  public boolean satisfies(Term condition) {
    try {
      return isTrue(condition);
    } catch (RuntimeException undefined) {
      return false;
    }
  }

  public boolean satisfies(Collection<Term> conditions) {
    return conditions.stream().allMatch(this::satisfies);
  }
}
