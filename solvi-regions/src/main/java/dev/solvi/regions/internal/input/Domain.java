package dev.solvi.regions.internal.input;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.vary.Limits;
import dev.solvi.engine.internal.vary.Samples;
import dev.solvi.internal.bind.Types;
import dev.solvi.regions.internal.term.Semantics;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Variable;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The variables of one decision. Two builds of it share them, so that their terms can be compared.
 */
public final class Domain {
  /**
   * What the user has said of the inputs.
   *
   * @param maxItems of a list
   */
  public record Settings(Limits limits, int maxItems, boolean allowNull, boolean allowNaN) {}

  /** A range that does not suit its input. The message is for the user. */
  public static final class UnfitRange extends IllegalArgumentException {
    UnfitRange(String message) {
      super(message);
    }
  }

  private static final int MAX_LENGTH = 1_000;
  private static final int CENTS = 2;
  private static final LocalDate FIRST_DAY = LocalDate.of(1900, 1, 1);
  private static final LocalDate LAST_DAY = LocalDate.of(2100, 12, 31);
  private static final LocalDate SOME_DAY = OffsetDateTime.parse(Samples.TIME).toLocalDate();

  private final Settings settings;
  private final Map<String, Variable> variables = new LinkedHashMap<>();
  private final Map<String, Variable> absences = new LinkedHashMap<>();
  private final Map<String, String> descriptions = new LinkedHashMap<>();
  private final List<String> assumptions = new ArrayList<>();

  public Domain(Settings settings) {
    this.settings = settings;
  }

  Settings settings() {
    return settings;
  }

  /** Returns a line for each input. */
  public List<String> lines() {
    return Stream.concat(
            descriptions.entrySet().stream().map(each -> each.getKey() + ": " + each.getValue()),
            assumptions.stream())
        .toList();
  }

  public Collection<Variable> variables() {
    return Stream.concat(variables.values().stream(), absences.values().stream()).toList();
  }

  public void assume(String expression) {
    assumptions.add("assuming " + expression);
  }

  void describe(Place place, String text) {
    if (!place.name().matches(".*\\[[1-9]\\d*].*")) {
      descriptions.merge(
          place.name().isEmpty() ? "the input" : place.name().replace("[0]", "[i]"),
          text,
          (old, more) -> old.contains(more) ? old : old + ", " + more);
    }
  }

  private Variable shared(Variable variable) {
    return variables.computeIfAbsent(variable.id() + " " + variable.sort(), unused -> variable);
  }

  Variable member(Place place, String constant) {
    String suffix = ".contains(" + constant + ")";
    return shared(
        Variable.flag(place.id() + suffix, place.name() + suffix, Variable.Role.VALUE, false));
  }

  Variable absence(Place place, boolean optional) {
    return absences.computeIfAbsent(
        place.id(),
        id ->
            Variable.flag(
                id,
                place.name(),
                optional ? Variable.Role.EMPTINESS : Variable.Role.NULLNESS,
                false));
  }

  /** Whether another build has already let this place be null. */
  boolean mayBeAbsent(Place place) {
    return absences.containsKey(place.id());
  }

  Variable variant(Place place, List<String> names) {
    describe(place, String.join(" or ", names));
    return shared(
        Variable.choice(
            place.id(),
            place.name().isEmpty() ? "the input" : place.name(),
            Variable.Role.VARIANT,
            names,
            names.get(0)));
  }

  Variable count(Place place) {
    List<String> ends =
        settings.limits().endsOf(Stream.concat(place.keys().stream(), Stream.of("size")).toList());
    BigDecimal low = requireNonNull(end(place, ends, 0, Sort.INT, BigDecimal.ZERO));
    BigDecimal high =
        requireNonNull(
            end(place, ends, 1, Sort.INT, BigDecimal.valueOf(settings.maxItems()).max(low)));
    describe(place, low + " to " + high + " items");
    return shared(
        new Variable(
            place.id(),
            place.name() + ".size()",
            Sort.INT,
            Variable.Role.VALUE,
            low,
            high,
            0,
            List.of(),
            low.intValueExact()));
  }

  /** Returns the variable of a scalar, which starts at the first value that a case gives it. */
  Variable scalar(Place place, Class<?> type) {
    return scalar(
        place,
        type,
        Types.boxed(type) == Character.class
            ? Variable.Role.CHARACTER
            : Sort.of(type).isFloating() && settings.allowNaN()
                ? Variable.Role.VALUE_OR_NAN
                : Variable.Role.VALUE);
  }

  /** Returns the variable for the date that the case's clock shows. */
  public Variable today(String name, List<JsonNode> samples) {
    return scalar(
        new Place("the clock", name, List.of("today"), samples),
        LocalDate.class,
        Variable.Role.TODAY);
  }

  private Variable scalar(Place place, Class<?> type, Variable.Role role) {
    Sort sort = Sort.of(type);
    List<Object> samples =
        place.values().stream().flatMap(value -> Scalar.plain(value, type).stream()).toList();
    if (sort == Sort.BOOL || sort == Sort.CHOICE) {
      List<String> options =
          sort == Sort.BOOL
              ? List.of()
              : Stream.of(type.getEnumConstants()).map(each -> ((Enum<?>) each).name()).toList();
      describe(place, sort == Sort.BOOL ? "true or false" : "any " + type.getSimpleName());
      Object seed =
          samples.stream().findFirst().orElseGet(() -> sort == Sort.BOOL ? false : options.get(0));
      return shared(
          new Variable(
              place.id(), place.name(), sort, Variable.Role.VALUE, null, null, 0, options, seed));
    }
    List<String> ends = settings.limits().endsOf(place.keys());
    BigDecimal low = end(place, ends, 0, sort, limit(type, false));
    BigDecimal high = end(place, ends, 1, sort, limit(type, true));
    int scale =
        sort != Sort.DECIMAL
            ? 0
            : Stream.concat(
                    samples.stream().map(BigDecimal.class::cast),
                    Stream.of(low, high).filter(Objects::nonNull))
                .mapToInt(each -> each.stripTrailingZeros().scale())
                .reduce(CENTS, Math::max);

    var draft = new Variable(place.id(), place.name(), sort, role, low, high, scale, List.of(), "");
    describe(place, words(draft, type, !ends.isEmpty()));
    Object seed =
        Stream.concat(samples.stream().map(each -> Scalar.atScale(each, scale)), usual(draft))
            .filter(draft::admits)
            .findFirst()
            .orElseThrow(() -> new UnfitRange("solvi.ranges leaves " + place.name() + " no value"));
    return shared(
        new Variable(place.id(), place.name(), sort, role, low, high, scale, List.of(), seed));
  }

  private static Stream<Object> usual(Variable variable) {
    if (variable.sort() == Sort.TEXT) {
      return Stream.of("a", "a".repeat(requireNonNull(variable.low()).intValue()));
    }
    long usual =
        variable.sort() == Sort.DATE
            ? SOME_DAY.toEpochDay()
            : variable.role() == Variable.Role.CHARACTER ? 'a' : 1;
    return Stream.of(BigDecimal.valueOf(usual), variable.low(), variable.high())
        .filter(Objects::nonNull)
        .flatMap(position -> Stream.ofNullable(variable.at(position)));
  }

  private static @Nullable BigDecimal limit(Class<?> type, boolean upper) {
    Class<?> boxed = Types.boxed(type);
    int bits =
        boxed == Byte.class
            ? Byte.SIZE
            : boxed == Short.class
                ? Short.SIZE
                : boxed == Integer.class ? Integer.SIZE : boxed == Long.class ? Long.SIZE : 0;
    if (bits > 0) {
      return BigDecimal.valueOf(upper ? ~(-1L << (bits - 1)) : -1L << (bits - 1));
    }
    if (boxed == LocalDate.class) {
      return Semantics.written(upper ? LAST_DAY : FIRST_DAY);
    }
    return boxed == Character.class || boxed == String.class
        ? BigDecimal.valueOf(!upper ? 0 : boxed == String.class ? MAX_LENGTH : Character.MAX_VALUE)
        : null;
  }

  private static @Nullable BigDecimal end(
      Place place, List<String> ends, int which, Sort sort, @Nullable BigDecimal otherwise) {
    if (ends.isEmpty() || ends.get(which).isEmpty()) {
      return otherwise;
    }
    try {
      BigDecimal end =
          sort == Sort.DATE
              ? Semantics.written(LocalDate.parse(ends.get(which)))
              : new BigDecimal(ends.get(which));
      return sort == Sort.LONG
          ? BigDecimal.valueOf(end.longValueExact())
          : sort == Sort.INT || sort == Sort.TEXT ? BigDecimal.valueOf(end.intValueExact()) : end;
    } catch (DateTimeException | NumberFormatException | ArithmeticException e) {
      throw new UnfitRange(
          "solvi.ranges has \""
              + ends.get(which)
              + "\" for "
              + place.name()
              + ", which needs "
              + (sort == Sort.DATE
                  ? "a date such as 2026-01-31"
                  : sort == Sort.TEXT
                      ? "a length"
                      : sort.isWhole() ? "a whole number of its type" : "a number"));
    }
  }

  private static String words(Variable variable, Class<?> type, boolean ranged) {
    Function<@Nullable BigDecimal, String> end =
        value ->
            value == null
                ? ""
                : variable.sort() == Sort.DATE
                    ? LocalDate.ofEpochDay(value.longValue()).toString()
                    : value.toPlainString();
    String range = end.apply(variable.low()) + ".." + end.apply(variable.high());
    String kind = MethodType.methodType(type).unwrap().returnType().getSimpleName();
    String text =
        switch (variable.sort()) {
          case TEXT -> "any text of " + range + " characters";
          case DATE -> range;
          case DECIMAL ->
              (ranged ? range : "any number") + " with " + variable.scale() + " decimals";
          default ->
              ranged ? range : "any " + (variable.sort().isFloating() ? "finite " : "") + kind;
        };
    return variable.role() == Variable.Role.VALUE_OR_NAN ? text + ", or NaN" : text;
  }
}
