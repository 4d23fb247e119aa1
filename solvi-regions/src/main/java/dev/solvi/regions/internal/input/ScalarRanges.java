package dev.solvi.regions.internal.input;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.vary.SampleValues;
import dev.solvi.internal.bind.Types;
import dev.solvi.regions.internal.term.JavaSemantics;
import dev.solvi.regions.internal.term.Reach;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Variable;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The range, the seed and the description of a number, a text or a date.
 *
 * @param ends of the user's range, if there is one
 */
record ScalarRanges(SymbolicInputLocation place, List<String> ends) {
  private static final int CENTS = 2;
  private static final int USUAL_LENGTH = 1_000;

  /** The most elements that the JVM gives an array. */
  private static final int MAX_LENGTH = Integer.MAX_VALUE - 2;

  /** The system clock counts milliseconds in a long. */
  private static final long MAX_CLOCK_DAY = Long.MAX_VALUE / 86_400_000 - 1;

  private static final Map<Class<?>, Integer> BITS =
      Map.of(Byte.class, 8, Short.class, 16, Integer.class, 32, Long.class, 64);
  private static final LocalDate FIRST_DAY = LocalDate.of(1900, 1, 1);
  private static final LocalDate LAST_DAY = LocalDate.of(2100, 12, 31);
  private static final LocalDate SOME_DAY = OffsetDateTime.parse(SampleValues.TIME).toLocalDate();

  /**
   * Returns the variable.
   *
   * @param decimals the least that a decimal usually has
   * @param scales the user's range for a decimal's scale
   * @param oddFloats whether the user leaves NaN, the infinities and -0.0 in the domain
   */
  Variable variable(
      Class<?> type,
      Variable.Role role,
      List<Object> samples,
      int decimals,
      ScalarRanges scales,
      boolean oddFloats) {
    Sort sort = Sort.of(type);
    boolean today = role == Variable.Role.TODAY;
    BigDecimal low = end(0, sort, today ? BigDecimal.valueOf(-MAX_CLOCK_DAY) : limit(type, false));
    BigDecimal high = end(1, sort, today ? BigDecimal.valueOf(MAX_CLOCK_DAY) : limit(type, true));
    int wanted =
        sort != Sort.DECIMAL
            ? 0
            : Stream.concat(samples.stream(), Stream.of(low, high).filter(Objects::nonNull))
                .mapToInt(each -> ((BigDecimal) each).stripTrailingZeros().scale())
                .reduce(Math.max(CENTS, decimals), Math::max);
    int scale =
        Math.max(scales.size(0, Integer.MIN_VALUE), Math.min(wanted, scales.size(1, wanted)));
    Reach reach = reach(sort, low, high, scale, scales, oddFloats);
    var draft =
        new Variable(place.id(), place.name(), sort, role, low, high, scale, List.of(), "", reach);
    Object seed =
        Stream.concat(
                samples.stream().map(each -> ScalarInput.atScale(each, scale)), defaults(draft))
            .filter(each -> draft.admits(each) && !draft.isOdd(each))
            .findFirst()
            .orElseThrow(
                () -> new GoalException("solvi.ranges leaves " + place.name() + " no value"));
    return new Variable(
        place.id(), place.name(), sort, role, low, high, scale, List.of(), seed, reach);
  }

  private Reach reach(
      Sort sort,
      @Nullable BigDecimal low,
      @Nullable BigDecimal high,
      int scale,
      ScalarRanges scales,
      boolean oddFloats) {
    String advice =
        "%s in "
            + place.displayName().replaceAll("\\[\\d+]", "[i]")
            + " (which solvi.%s rules out)";
    String range = "ranges=" + String.join(".", place.keys());
    return switch (sort) {
      case FLOAT, DOUBLE ->
          oddFloats
              ? new Reach(
                  null,
                  null,
                  true,
                  0,
                  0,
                  "NaN, an infinity or -0.0 (which solvi.allowNaN=false rules out)")
              : Reach.none(0);
      case DECIMAL ->
          new Reach(
              null,
              null,
              false,
              scales.size(0, Integer.MIN_VALUE),
              scales.size(1, Integer.MAX_VALUE),
              advice.formatted(
                  "other than " + scale + " decimals",
                  range + ".decimals=" + scale + ".." + scale));
      case TEXT ->
          has(1) || requireNonNull(low).intValue() > USUAL_LENGTH
              ? Reach.none(0)
              : new Reach(
                  null,
                  BigDecimal.valueOf(USUAL_LENGTH),
                  false,
                  0,
                  0,
                  advice.formatted(
                      "more than " + USUAL_LENGTH + " characters", range + "=.." + USUAL_LENGTH));
      case DATE -> {
        BigDecimal first = JavaSemantics.written(FIRST_DAY);
        BigDecimal last = JavaSemantics.written(LAST_DAY);
        yield requireNonNull(low).compareTo(last) > 0 || requireNonNull(high).compareTo(first) < 0
            ? Reach.none(0)
            : new Reach(
                has(0) ? null : first,
                has(1) ? null : last,
                false,
                0,
                0,
                advice.formatted(
                    "a year before 1900 or after 2100", range + "=" + FIRST_DAY + ".." + LAST_DAY));
      }
      default -> Reach.none(0);
    };
  }

  private static Stream<Object> defaults(Variable variable) {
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
    Integer bits = BITS.get(boxed);
    if (bits != null) {
      return BigDecimal.valueOf(upper ? ~(-1L << (bits - 1)) : -1L << (bits - 1));
    }
    if (boxed == LocalDate.class) {
      return JavaSemantics.written(upper ? LocalDate.MAX : LocalDate.MIN);
    }
    return boxed == Character.class || boxed == String.class
        ? BigDecimal.valueOf(!upper ? 0 : boxed == String.class ? MAX_LENGTH : Character.MAX_VALUE)
        : null;
  }

  /** Returns one end of the user's range for a list's size or a decimal's scale. */
  int size(int which, int otherwise) {
    BigDecimal end = end(which, Sort.INT, null);
    return end == null ? otherwise : end.intValueExact();
  }

  /** Whether the user gives the lower end, which is 0, or the upper. */
  boolean has(int which) {
    return !ends.isEmpty() && !ends.get(which).isEmpty();
  }

  private @Nullable BigDecimal end(int which, Sort sort, @Nullable BigDecimal otherwise) {
    if (!has(which)) {
      return otherwise;
    }
    try {
      BigDecimal end =
          sort == Sort.DATE
              ? JavaSemantics.written(LocalDate.parse(ends.get(which)))
              : new BigDecimal(ends.get(which));
      return sort == Sort.LONG
          ? BigDecimal.valueOf(end.longValueExact())
          : sort == Sort.INT || sort == Sort.TEXT ? BigDecimal.valueOf(end.intValueExact()) : end;
    } catch (DateTimeException | NumberFormatException | ArithmeticException e) {
      String needed =
          switch (sort) {
            case DATE -> "a date such as 2026-01-31";
            case TEXT -> "a length";
            case INT, LONG -> "a whole number of its type";
            default -> "a number";
          };
      throw new GoalException(
          "solvi.ranges has \"%s\" for %s, which needs %s"
              .formatted(ends.get(which), place.name(), needed));
    }
  }

  String describe(Variable variable, Class<?> type) {
    String range = String.join("..", ends);
    String kind = MethodType.methodType(type).unwrap().returnType().getSimpleName();
    Reach reach = variable.reach();
    String text =
        switch (variable.sort()) {
          case TEXT -> "any text" + (ends.isEmpty() ? "" : " of " + range + " characters");
          case DATE -> ends.isEmpty() ? "any date" : range;
          case DECIMAL ->
              (ends.isEmpty() ? "any number" : range)
                  + decimals(reach.leastScale(), reach.mostScale());
          default ->
              !ends.isEmpty()
                  ? range
                  : "any "
                      + (variable.sort().isFloating() && !reach.oddFloats() ? "finite " : "")
                      + kind;
        };
    return variable.role() == Variable.Role.VALUE_OR_NAN ? text + ", or NaN" : text;
  }

  private static String decimals(int least, int most) {
    String range =
        (least == Integer.MIN_VALUE ? "" : least) + ".." + (most == Integer.MAX_VALUE ? "" : most);
    return range.equals("..") ? "" : " with " + (least == most ? most : range) + " decimals";
  }
}
