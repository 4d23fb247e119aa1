package dev.solvi.regions.internal.term;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.ChronoField;
import java.util.List;

/** What each operation computes, by doing it in Java. */
public final class JavaSemantics {
  private JavaSemantics() {}

  /** Applies an operation that needs all its arguments. It throws where Java does. */
  public static Object apply(Op op, Sort sort, Object detail, List<Object> values) {
    Object a = values.get(0);
    Object b = values.get(Math.min(1, values.size() - 1));
    return switch (op) {
      case CALL -> ((PureFunction) detail).body().apply(values);
      case NOT -> !(Boolean) a;
      case LESS -> compare(a, b, 1) < 0;
      case AT_MOST -> compare(a, b, 1) <= 0;
      case EQUAL -> a instanceof Number ? compare(a, b, 1) == 0 : a.equals(b);
      case ONE_OF -> ((List<?>) detail).contains(a);
      case COMPARE -> compare(a, b, (Integer) detail);
      case ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER, NEGATE, BIT_AND, BIT_OR, BIT_XOR ->
          arithmetic(op, sort, (Number) a, (Number) b);
      case CONVERT -> convert(a, sort);
      case ROUND ->
          ((BigDecimal) a)
              .divide((BigDecimal) b, ((Rounding) detail).scale(), ((Rounding) detail).mode());
      case RINT -> rounded((Double) a, (RoundingMode) detail);
      case CONCAT -> a + (String) b;
      case LENGTH -> ((String) a).length();
      case CONTAINS -> ((String) a).contains((String) b);
      case STARTS_WITH -> ((String) a).startsWith((String) b);
      case ENDS_WITH -> ((String) a).endsWith((String) b);
      case INDEX_OF -> ((String) a).indexOf((String) b);
      case CHAR_AT -> (int) ((String) a).charAt((Integer) b);
      case SUBSTRING -> ((String) a).substring((Integer) b, (Integer) values.get(2));
      case MATCHES -> ((String) a).matches((String) detail);
      case FIELD -> ((LocalDate) a).get((ChronoField) detail);
      case DATE_OF -> {
        YearMonth month = YearMonth.of((Integer) a, (Integer) b);
        yield month.atDay(Math.min((Integer) values.get(2), month.lengthOfMonth()));
      }
      case CONSTANT, VARIABLE, NAMED, AND, OR, IF -> throw new IllegalArgumentException(op.name());
    };
  }

  /** Orders two values of one sort as Java's operators do. */
  public static int compare(Object a, Object b, int ifNaN) {
    if (a instanceof Double || a instanceof Float) {
      double x = ((Number) a).doubleValue();
      double y = ((Number) b).doubleValue();
      return x < y ? -1 : x > y ? 1 : x == y ? 0 : ifNaN;
    }
    if (a instanceof LocalDate date) {
      return date.compareTo((LocalDate) b);
    }
    return a instanceof BigDecimal decimal
        ? decimal.compareTo((BigDecimal) b)
        : Long.compare(((Number) a).longValue(), ((Number) b).longValue());
  }

  private static Object arithmetic(Op op, Sort sort, Number a, Number b) {
    if (sort.isIntegral()) {
      return convert(integral(op, a.longValue(), b.longValue()), sort);
    }
    if (sort.isFloating()) {
      // A double holds a float's result exactly enough for the second rounding to be harmless.
      return convert(floating(op, a.doubleValue(), b.doubleValue()), sort);
    }
    return switch (op) {
      case ADD -> ((BigDecimal) a).add((BigDecimal) b);
      case SUBTRACT -> ((BigDecimal) a).subtract((BigDecimal) b);
      case MULTIPLY -> ((BigDecimal) a).multiply((BigDecimal) b);
      case NEGATE -> ((BigDecimal) a).negate();
      default -> throw new IllegalArgumentException(op + " of decimals");
    };
  }

  private static long integral(Op op, long a, long b) {
    return switch (op) {
      case ADD -> a + b;
      case SUBTRACT -> a - b;
      case MULTIPLY -> a * b;
      case DIVIDE -> a / b;
      case REMAINDER -> a % b;
      case BIT_AND -> a & b;
      case BIT_OR -> a | b;
      case BIT_XOR -> a ^ b;
      default -> -a;
    };
  }

  private static double floating(Op op, double a, double b) {
    return switch (op) {
      case ADD -> a + b;
      case SUBTRACT -> a - b;
      case MULTIPLY -> a * b;
      case DIVIDE -> a / b;
      case REMAINDER -> a % b;
      default -> -a;
    };
  }

  private static double rounded(double value, RoundingMode mode) {
    return switch (mode) {
      case FLOOR -> Math.floor(value);
      case CEILING -> Math.ceil(value);
      case HALF_EVEN -> Math.rint(value);
      default -> Math.abs(value) < 0x1p52 ? (double) Math.round(value) : value;
    };
  }

  /** Casts a number or a date. */
  public static Object convert(Object value, Sort sort) {
    Number number =
        value instanceof LocalDate date ? Long.valueOf(date.toEpochDay()) : (Number) value;
    return switch (sort) {
      case INT -> Integer.valueOf(number.intValue());
      case LONG -> Long.valueOf(number.longValue());
      case FLOAT -> Float.valueOf(number.floatValue());
      case DOUBLE -> Double.valueOf(number.doubleValue());
      case DATE -> LocalDate.ofEpochDay(number.longValue());
      default -> exactly(number);
    };
  }

  /** Returns a finite number, or a date's epoch day, to its last binary digit. */
  public static BigDecimal exactly(Object value) {
    return value instanceof Double || value instanceof Float
        ? new BigDecimal(((Number) value).doubleValue())
        : written(value);
  }

  /** Returns a finite number as source code has it, or a date's epoch day. */
  public static BigDecimal written(Object value) {
    if (value instanceof BigDecimal decimal) {
      return decimal;
    }
    return value instanceof LocalDate date
        ? BigDecimal.valueOf(date.toEpochDay())
        : new BigDecimal(value.toString());
  }

  /** Whether a value is a date, or a number other than NaN and the infinities. */
  public static boolean isMeasurable(Object value) {
    return (value instanceof Double || value instanceof Float)
        ? Double.isFinite(((Number) value).doubleValue())
        : !(value instanceof String) && Sort.of(value.getClass()).isOrdered();
  }
}
