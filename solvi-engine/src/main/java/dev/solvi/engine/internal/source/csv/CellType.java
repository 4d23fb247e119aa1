package dev.solvi.engine.internal.source.csv;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.bind.Types;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Map;

/** How a cell is turned into JSON. The Java type of its column decides. */
enum CellType {
  /** Text in which every character counts. */
  TEXT,
  /** Text that stands for a value, such as an enum constant or a UUID. */
  SYMBOL,
  BOOLEAN,
  WHOLE,
  DECIMAL,
  FLOATING,
  DATE,
  LOCAL_DATE_TIME,
  INSTANT,
  ZONED_DATE_TIME,
  /** A list, set, array or map. */
  CONTAINER,
  /** A class of the application, which may be written as an object or as one value. */
  CUSTOM,
  /** A {@code JsonNode}. */
  TREE,
  /** A value of a service, which has no Java type: the cell's own text must give its JSON type. */
  SERVICE_VALUE,
  UNKNOWN;

  private static final Map<Class<?>, CellType> BY_CLASS =
      Map.ofEntries(
          Map.entry(String.class, TEXT),
          Map.entry(CharSequence.class, TEXT),
          Map.entry(Character.class, TEXT),
          Map.entry(char[].class, TEXT),
          Map.entry(byte[].class, CUSTOM),
          Map.entry(Boolean.class, BOOLEAN),
          Map.entry(Byte.class, WHOLE),
          Map.entry(Short.class, WHOLE),
          Map.entry(Integer.class, WHOLE),
          Map.entry(Long.class, WHOLE),
          Map.entry(BigInteger.class, WHOLE),
          Map.entry(BigDecimal.class, DECIMAL),
          Map.entry(Number.class, DECIMAL),
          Map.entry(Double.class, FLOATING),
          Map.entry(Float.class, FLOATING),
          Map.entry(LocalDate.class, DATE),
          Map.entry(LocalDateTime.class, LOCAL_DATE_TIME),
          Map.entry(Instant.class, INSTANT),
          Map.entry(OffsetDateTime.class, ZONED_DATE_TIME),
          Map.entry(ZonedDateTime.class, ZONED_DATE_TIME),
          Map.entry(Object.class, UNKNOWN));

  static CellType of(JavaType declared) {
    JavaType type = Types.withoutOptional(declared);
    Class<?> raw = Types.boxed(type.getRawClass());
    CellType known = BY_CLASS.get(raw);
    if (known != null) {
      return known;
    } else if (type.isTypeOrSubTypeOf(JsonNode.class)) {
      return TREE;
    } else if (type.isContainerType() || raw == Iterable.class) {
      return CONTAINER;
    }
    return type.isEnumType() || Types.isPlatform(raw) ? SYMBOL : CUSTOM;
  }

  boolean isNumber() {
    return this == WHOLE || this == DECIMAL || this == FLOATING;
  }

  /** Whether only the cell itself tells if it is a text. */
  boolean isUntyped() {
    return this == SERVICE_VALUE || this == UNKNOWN;
  }

  boolean hasDate() {
    return this == DATE || this == LOCAL_DATE_TIME || this == INSTANT || this == ZONED_DATE_TIME;
  }
}
