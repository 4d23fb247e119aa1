package dev.solvi.internal.bind;

import static java.util.Map.entry;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.PlainJson;
import dev.solvi.internal.text.TimeParser;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeParseException;
import java.util.Date;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Strict readers for single values: nothing is rounded, cut off or turned into zero. */
final class ScalarReaders {
  /** The readers by boxed type. None of them is given a JSON null. */
  static final Map<Class<?>, Binder.Reader> READERS =
      Map.<Class<?>, Binder.Reader>ofEntries(
          entry(Integer.class, v -> (int) whole(v, "an int", Integer.MIN_VALUE, Integer.MAX_VALUE)),
          entry(Long.class, v -> whole(v, "a long", Long.MIN_VALUE, Long.MAX_VALUE)),
          entry(Short.class, v -> (short) whole(v, "a short", Short.MIN_VALUE, Short.MAX_VALUE)),
          entry(Byte.class, v -> (byte) whole(v, "a byte", Byte.MIN_VALUE, Byte.MAX_VALUE)),
          entry(BigInteger.class, v -> integer(v, "a BigInteger")),
          entry(BigDecimal.class, v -> decimal(v, "a BigDecimal")),
          entry(Double.class, v -> floating(v, "a double", Double.MAX_VALUE)),
          entry(Float.class, v -> (float) floating(v, "a float", Float.MAX_VALUE)),
          entry(Number.class, v -> v.isNumber() ? PlainJson.copy(v) : decimal(v, "a Number")),
          entry(Boolean.class, ScalarReaders::bool),
          entry(Character.class, ScalarReaders::character),
          entry(String.class, ScalarReaders::text),
          entry(LocalDate.class, ScalarReaders::day),
          entry(
              LocalDateTime.class,
              v -> time(v, LocalDateTime::parse, "a local time like \"2026-12-31T23:59:00\"")),
          entry(Instant.class, ScalarReaders::instant),
          entry(OffsetDateTime.class, v -> temporal(v).toOffsetDateTime()),
          entry(ZonedDateTime.class, ScalarReaders::temporal),
          entry(Date.class, ScalarReaders::date),
          entry(Object.class, PlainJson::copy),
          entry(
              Class.class,
              v -> {
                throw new BindException("data may not choose a class");
              }));

  private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");

  private ScalarReaders() {}

  private static long whole(JsonNode value, String wanted, long min, long max) {
    if ((value.isInt() || value.isLong()) && min <= value.longValue() && value.longValue() <= max) {
      return value.longValue();
    }
    BigInteger number = integer(value, wanted);
    if (number.bitLength() >= Long.SIZE || number.longValue() < min || number.longValue() > max) {
      throw BindException.misfit(value, wanted + ": it is out of range");
    }
    return number.longValue();
  }

  private static BigInteger integer(JsonNode value, String wanted) {
    BigDecimal number = decimal(value, wanted);
    if (number.scale() > 0 && number.stripTrailingZeros().scale() > 0) {
      throw BindException.misfit(value, wanted + ": it has a fraction");
    }
    return number.toBigInteger();
  }

  private static BigDecimal decimal(JsonNode value, String wanted) {
    if (Json.isFinite(value)) {
      return value.decimalValue();
    }
    String text = value.isTextual() ? value.textValue().strip() : "";
    // Avoids the parser's exception, which costs more than most decisions.
    boolean noNumber = text.isEmpty() || Character.isLetter(text.charAt(text.length() - 1));
    BigDecimal number = noNumber ? null : JsonReader.decimal(text);
    if (number == null) {
      throw BindException.misfit(value, wanted);
    }
    return number;
  }

  private static double floating(JsonNode value, String wanted, double max) {
    if (value.isTextual() && NOT_FINITE.contains(value.textValue())) {
      return Double.parseDouble(value.textValue());
    }
    if (value.isNumber() && !Json.isFinite(value)) {
      return value.doubleValue();
    }
    double number = value.isNumber() ? value.doubleValue() : decimal(value, wanted).doubleValue();
    if (Math.abs(number) > max && (max == Double.MAX_VALUE || Float.isInfinite((float) number))) {
      throw BindException.misfit(value, wanted + ": it is out of range");
    }
    return number;
  }

  private static boolean bool(JsonNode value) {
    if (value.isBoolean()) {
      return value.booleanValue();
    }
    return switch (value.isTextual() ? value.textValue().toLowerCase(Locale.ROOT) : "") {
      case "true" -> true;
      case "false" -> false;
      default -> throw BindException.misfit(value, "a boolean: write true or false");
    };
  }

  private static char character(JsonNode value) {
    if (!value.isTextual() || value.textValue().length() != 1) {
      throw BindException.misfit(value, "a char");
    }
    return value.textValue().charAt(0);
  }

  private static String text(JsonNode value) {
    if (!value.isTextual()) {
      throw BindException.misfit(
          value, value.isValueNode() ? "a String: put it in quotes" : "a String");
    }
    return value.textValue();
  }

  /** A number is refused: it might count seconds or milliseconds. */
  private static ZonedDateTime temporal(JsonNode value) {
    return time(value, TimeParser::parse, "a time with its offset, like \"2026-12-31T23:59:00Z\"");
  }

  /** An instant reaches a year further than a date, to either side. */
  private static Instant instant(JsonNode value) {
    String text = value.asText();
    return text.startsWith("+1000000000-") || text.startsWith("-1000000000-")
        ? time(value, Instant::parse, "an instant")
        : temporal(value).toInstant();
  }

  private static Date date(JsonNode value) {
    boolean dayOnly = value.isTextual() && value.textValue().length() == "2026-12-31".length();
    return Date.from(
        (dayOnly ? day(value).atStartOfDay(ZoneOffset.UTC) : temporal(value)).toInstant());
  }

  private static LocalDate day(JsonNode value) {
    return time(value, LocalDate::parse, "a date like \"2026-12-31\"");
  }

  private static <T> T time(JsonNode value, Function<String, T> parser, String wanted) {
    try {
      return parser.apply(value.isTextual() ? value.textValue() : "");
    } catch (DateTimeParseException e) {
      throw BindException.misfit(value, wanted);
    }
  }
}
