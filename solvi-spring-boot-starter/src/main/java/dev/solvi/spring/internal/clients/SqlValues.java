package dev.solvi.spring.internal.clients;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.internal.calls.CallHandler;
import dev.solvi.internal.calls.CurrentCalls;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.PlainJson;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the values of columns and parameters into JSON, and back. */
@SuppressWarnings("JavaUtilDate")
final class SqlValues {
  private static final Map<String, Class<?>> TYPES =
      Stream.<Class<?>>of(
              String.class,
              Boolean.class,
              Byte.class,
              Short.class,
              Integer.class,
              Long.class,
              Float.class,
              Double.class,
              BigDecimal.class,
              BigInteger.class,
              byte[].class,
              UUID.class,
              Date.class,
              Time.class,
              Timestamp.class,
              LocalDate.class,
              LocalTime.class,
              LocalDateTime.class,
              OffsetDateTime.class,
              Instant.class)
          .collect(Collectors.toUnmodifiableMap(Class::getSimpleName, type -> type));
  private static final int DATE_LENGTH = "2026-01-01".length();

  /** Shows both the instant and the local time that it had in production, in any zone. */
  private static final class RecordedTimestamp extends Timestamp {
    private static final long serialVersionUID = 1;
    private final LocalDateTime local;

    RecordedTimestamp(OffsetDateTime time) {
      super(time.toInstant().toEpochMilli());
      setNanos(time.getNano());
      this.local = time.toLocalDateTime();
    }

    @Override
    public LocalDateTime toLocalDateTime() {
      return local;
    }
  }

  private SqlValues() {}

  /** Returns the type of that simple name, if a column's value can be recorded as one. */
  static @Nullable Class<?> type(String name) {
    return TYPES.get(name);
  }

  /** Returns a column's value; null if it is of no type that can be given back. */
  static @Nullable JsonNode ofColumn(@Nullable Object value) {
    if (value == null) {
      return NullNode.instance;
    } else if (value instanceof Timestamp time) {
      var offset = ZoneId.systemDefault().getRules().getOffset(time.toInstant());
      return TextNode.valueOf(time.toLocalDateTime().atOffset(offset).toString());
    }
    return TYPES.containsValue(value.getClass()) ? ofParameter(value) : null;
  }

  /** Returns a parameter's value; null if to look at it would consume it. */
  static @Nullable JsonNode ofParameter(@Nullable Object value) {
    JsonNode scalar = PlainJson.unwrap(value);
    if (scalar != null) {
      return scalar.isNumber() && !Json.isFinite(scalar) ? text(scalar.asText()) : scalar;
    } else if (value instanceof byte[] bytes) {
      return bytes.length > WatchedClient.MAX_BYTES
          ? null
          : text(Base64.getEncoder().encodeToString(bytes));
    } else if (value instanceof Timestamp time) {
      return text(
          time instanceof RecordedTimestamp
              ? time.toLocalDateTime()
              : LocalDateTime.ofInstant(time.toInstant(), zone()));
    } else if (value instanceof Date day) {
      return text(LocalDate.ofInstant(Instant.ofEpochMilli(day.getTime()), zone()));
    } else if (value instanceof Time) {
      return text(value);
    } else if (value instanceof java.util.Date date) {
      return text(date.toInstant());
    } else if (value instanceof Enum<?> constant) {
      return text(constant.name());
    } else if (value instanceof Object[] elements) {
      List<@Nullable JsonNode> nodes = new ArrayList<>();
      Stream.of(elements).forEach(element -> nodes.add(ofParameter(element)));
      return nodes.contains(null) ? null : Json.array().addAll(nodes);
    } else if (value instanceof TemporalAccessor
        || value instanceof UUID
        || value instanceof CharSequence
        || requireNonNull(value).getClass().getName().equals("org.postgresql.util.PGobject")) {
      return text(String.valueOf(value));
    }
    return null;
  }

  /**
   * Returns what a getter of the type gives for a value that is not null; null where drivers
   * differ, as in the text of a decimal or the rounding of a fraction.
   *
   * @param held the type that {@code getObject} gave; null for a value that a case gives
   */
  static @Nullable Object read(JsonNode value, @Nullable Class<?> held, Class<?> type) {
    try {
      if (type == Object.class) {
        return held == null ? PlainJson.copy(value) : read(value, held, held);
      } else if (type == String.class) {
        boolean plain = held == null || held == String.class || held == UUID.class;
        return plain || held == Integer.class || held == Long.class ? value.asText() : null;
      } else if (type == Boolean.class) {
        return (value.isBoolean() || value.asText().matches("[01]")) ? value.asInt() == 1 : null;
      } else if (value.isNumber()) {
        return number(value.decimalValue(), type);
      }
      return value.isTextual() && held != String.class ? parsed(value.asText(), type) : null;
    } catch (ArithmeticException | IllegalArgumentException | DateTimeException e) {
      return null;
    }
  }

  private static @Nullable Object number(BigDecimal number, Class<?> type) {
    return switch (type.getSimpleName()) {
      case "Byte" -> number.byteValueExact();
      case "Short" -> number.shortValueExact();
      case "Integer" -> number.intValueExact();
      case "Long" -> number.longValueExact();
      case "Float" -> number.floatValue();
      case "Double" -> number.doubleValue();
      case "BigInteger" -> number.toBigIntegerExact();
      case "BigDecimal" -> number;
      default -> null;
    };
  }

  private static @Nullable Object parsed(String text, Class<?> type) {
    String date = text.substring(0, Math.min(text.length(), DATE_LENGTH));
    String local = text.replaceFirst("(Z|[+-]\\d\\d:\\d\\d(:\\d\\d)?)$", "");
    return switch (TYPES.containsValue(type) ? type.getSimpleName() : "") {
      case "Double" -> Double.valueOf(text);
      case "Float" -> Float.valueOf(text);
      case "byte[]" -> Base64.getDecoder().decode(text);
      case "UUID" -> UUID.fromString(text);
      case "Date" ->
          new Date(LocalDate.parse(date).atStartOfDay(zone()).toInstant().toEpochMilli());
      case "LocalDate" -> LocalDate.parse(date);
      case "Time" -> Time.valueOf(LocalTime.parse(text));
      case "LocalTime" -> LocalTime.parse(text);
      case "LocalDateTime" -> LocalDateTime.parse(local);
      case "OffsetDateTime" -> OffsetDateTime.parse(text);
      case "Instant" -> OffsetDateTime.parse(text).toInstant();
      case "Timestamp" ->
          local.equals(text)
              ? timestamp(LocalDateTime.parse(text).atZone(zone()).toOffsetDateTime())
              : timestamp(OffsetDateTime.parse(text));
      default -> null;
    };
  }

  private static Timestamp timestamp(OffsetDateTime time) {
    Timestamp plain = Timestamp.from(time.toInstant());
    return plain.toLocalDateTime().equals(time.toLocalDateTime())
        ? plain
        : new RecordedTimestamp(time);
  }

  private static ZoneId zone() {
    CallHandler decision = CurrentCalls.handler();
    return decision == null ? ZoneId.systemDefault() : decision.zone();
  }

  private static JsonNode text(Object value) {
    return TextNode.valueOf(value.toString());
  }
}
