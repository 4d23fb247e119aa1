package dev.solvi.engine.internal.source.table;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.json.JsonReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.List;

/** How a cell is turned into JSON. The Java type of its column decides. */
public enum CellType {
  /** Text in which every character counts. */
  TEXT(String.class, CharSequence.class, Character.class, char[].class),
  /** Text that stands for a value, such as an enum constant or a UUID. */
  SYMBOL,
  BOOLEAN(Boolean.class),
  WHOLE(Byte.class, Short.class, Integer.class, Long.class, BigInteger.class),
  DECIMAL(BigDecimal.class, Number.class),
  FLOATING(Double.class, Float.class),
  DATE(LocalDate.class),
  LOCAL_DATE_TIME(LocalDateTime.class),
  INSTANT(Instant.class),
  ZONED_DATE_TIME(OffsetDateTime.class, ZonedDateTime.class),
  /** A list, set or array. */
  LIST,
  /** A map, or any other value that only JSON can spell. */
  CONTAINER,
  /** A class of the application, which may be written as an object or as one value. */
  CUSTOM(byte[].class),
  /** A {@code JsonNode}. */
  TREE,
  /** A value of a service, which has no Java type: the cell's own text must give its JSON type. */
  SERVICE_VALUE,
  /** An answer that the code no longer gives, and which so differs whatever it is. */
  FORMER_ANSWER,
  UNKNOWN(Object.class);

  @SuppressWarnings("ImmutableEnumChecker") // the list is unmodifiable
  private final List<Class<?>> classes;

  CellType(Class<?>... classes) {
    this.classes = List.of(classes);
  }

  static CellType of(JavaType declared) {
    JavaType type = Types.withoutOptional(declared);
    Class<?> raw = Types.boxed(type.getRawClass());
    for (CellType known : values()) {
      if (known.classes.contains(raw)) {
        return known;
      }
    }
    if (type.isTypeOrSubTypeOf(JsonNode.class)) {
      return TREE;
    } else if (type.isContainerType() || raw == Iterable.class) {
      return type.isMapLikeType() ? CONTAINER : LIST;
    }
    return type.isEnumType() || Types.isPlatform(raw) ? SYMBOL : CUSTOM;
  }

  /** Returns the type of a list's innermost elements; unknown for any other type. */
  static CellType ofElements(JavaType declared) {
    JavaType type = Types.withoutOptional(declared);
    for (int depth = 0; of(type) == LIST && depth < JsonReader.MAX_DEPTH; depth++) {
      if (!type.isContainerType()) {
        break;
      }
      type = Types.withoutOptional(type.getContentType());
      if (of(type) != LIST) {
        return of(type);
      }
    }
    return UNKNOWN;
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
