package dev.solvi.regions.internal.term;

import static java.util.stream.Collectors.toCollection;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The local variables in which a decision's code has kept computed values, for showing them. */
public final class TermNames {

  private static final int MAX_TERMS = 50_000;

  /** Terms are printed by {@code toString} deep inside results, where no argument reaches. */
  private static final ThreadLocal<@Nullable Function<Term, @Nullable String>> IN_USE =
      new ThreadLocal<>();

  /**
   * Something that was printed with names.
   *
   * @param values the formula of each name in it
   */
  public record Named<T>(T printed, Map<String, String> values) {}

  private final Map<Term, String> names = new HashMap<>();

  /** Notes that a value was stored. A condition, or an input as it came, keeps its own words. */
  public void note(Term term, String name) {
    Term bare = term.op() == Op.CONVERT ? term.argument(0) : term;
    boolean hasAName =
        bare.op() == Op.VARIABLE || (bare.op() == Op.NAMED && bare.arguments().size() == 1);
    boolean isAFlag =
        bare.sort() == Sort.BOOL
            || (bare.op() == Op.IF
                && bare.argument(1).equals(Terms.of(1))
                && bare.argument(2).equals(Terms.of(0)));
    if (!hasAName && !isAFlag && names.size() < MAX_TERMS) {
      names.putIfAbsent(term, name);
    }
  }

  /** Prints with the names that stand for one value there, and for none of the inputs. */
  public <T> Named<T> print(Collection<Variable> inputs, Supplier<T> printing) {
    Set<String> unclear = inputs.stream().map(Variable::name).collect(toCollection(HashSet::new));
    while (true) {
      int before = unclear.size();
      var used = new LinkedHashMap<String, Term>();
      IN_USE.set(
          term -> {
            String name = names.get(term);
            if (name == null || unclear.contains(name)) {
              return null;
            } else if (!used.computeIfAbsent(name, unused -> term).equals(term)) {
              unclear.add(name);
            }
            return name;
          });
      try {
        var named = new Named<>(printing.get(), formulas(used));
        if (unclear.size() == before) {
          return named;
        }
      } finally {
        IN_USE.remove();
      }
    }
  }

  /** Printing a formula may use further names. */
  private static Map<String, String> formulas(Map<String, Term> used) {
    var formulas = new LinkedHashMap<String, String>();
    while (formulas.size() < used.size()) {
      new LinkedHashMap<>(used)
          .forEach(
              (name, term) -> formulas.computeIfAbsent(name, unused -> TermPrinter.print(term)));
    }
    return formulas;
  }

  /** Returns the name to print in a term's place, or null. */
  static @Nullable String of(Term term) {
    Function<Term, @Nullable String> names = IN_USE.get();
    return names == null ? null : names.apply(term);
  }
}
