package dev.solvi.regions.internal.induction;

import static java.util.Objects.requireNonNull;

import dev.solvi.regions.internal.machine.InterpreterAbort;
import dev.solvi.regions.internal.term.JavaSemantics;
import dev.solvi.regions.internal.term.Reach;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import dev.solvi.regions.internal.term.Variable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The variables that a proof adds to the input's. Each may be any value of its type. */
final class FreeValues {
  private final Map<Object, Term> terms = new HashMap<>();

  /** Returns the same term for equal keys. An enum's type gives its constants. */
  Term of(Object key, Class<?> type) {
    Object kind = type.isEnum() ? constantsOf(type) : Sort.of(type);
    return shared(List.of(key, kind), name -> make(name, type));
  }

  /** Returns an int that is not negative. */
  Term natural(Object key) {
    return shared(
        List.of(key), name -> Terms.of(Variable.bounded(name, name, 0, Integer.MAX_VALUE, 0)));
  }

  /** Returns a list's size without its upper limit, under its usual name. */
  Term unlimited(Variable size) {
    int least = requireNonNull(size.low()).intValue();
    return shared(
        size, id -> Terms.of(Variable.bounded(id, size.name(), least, Integer.MAX_VALUE, least)));
  }

  static List<String> constantsOf(Class<?> type) {
    return Stream.of(type.getEnumConstants()).map(each -> ((Enum<?>) each).name()).toList();
  }

  private Term shared(Object key, Function<String, Term> maker) {
    return terms.computeIfAbsent(key, unused -> maker.apply("~" + terms.size()));
  }

  private static Term make(String name, Class<?> type) {
    Sort sort = Sort.of(type);
    return switch (sort) {
      case BOOL -> flag(name);
      case INT -> ranged(name, sort, Integer.MIN_VALUE, Integer.MAX_VALUE, 0);
      case LONG -> ranged(name, sort, Long.MIN_VALUE, Long.MAX_VALUE, 0L);
      case TEXT -> ranged(name, sort, 0, Integer.MAX_VALUE, "");
      case DATE ->
          ranged(
              name, sort, LocalDate.MIN.toEpochDay(), LocalDate.MAX.toEpochDay(), LocalDate.EPOCH);
      case CHOICE -> {
        List<String> options = constantsOf(type);
        yield Terms.of(Variable.choice(name, name, Variable.Role.VALUE, options, options.get(0)));
      }
      case DECIMAL -> decimal(name);
      case FLOAT, DOUBLE -> floating(name, sort);
      case OTHER -> throw new InterpreterAbort("no variable can be a " + type.getSimpleName());
    };
  }

  private static Term flag(String name) {
    return Terms.of(Variable.flag(name, name, Variable.Role.VALUE, false));
  }

  private static Term ranged(String name, Sort sort, long low, long high, Object seed) {
    BigDecimal least = BigDecimal.valueOf(low);
    BigDecimal most = BigDecimal.valueOf(high);
    return Terms.of(
        new Variable(name, name, sort, Variable.Role.VALUE, least, most, 0, List.of(), seed));
  }

  private static Term decimal(String name) {
    return Terms.of(
        new Variable(
            name,
            name,
            Sort.DECIMAL,
            Variable.Role.VALUE,
            null,
            null,
            4,
            List.of(),
            new BigDecimal("1.0000"),
            new Reach(null, null, false, Integer.MIN_VALUE, Integer.MAX_VALUE, "")));
  }

  private static Term floating(String name, Sort sort) {
    Object seed = JavaSemantics.convert(1, sort);
    var odd = new Reach(null, null, true, 0, 0, "");
    return Terms.of(
        new Variable(name, name, sort, Variable.Role.VALUE, null, null, 0, List.of(), seed, odd));
  }
}
