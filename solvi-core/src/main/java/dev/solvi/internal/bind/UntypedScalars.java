package dev.solvi.internal.bind;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.json.ReservedKeys;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.YearMonth;
import java.time.ZonedDateTime;
import java.util.Currency;
import java.util.Date;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The classes that a map of any objects may hold, and that their JSON alone would not bring back.
 */
final class UntypedScalars {
  private static final Map<String, Class<?>> BY_NAME =
      Stream.of(
              Long.class,
              Short.class,
              Byte.class,
              Double.class,
              Float.class,
              Character.class,
              BigInteger.class,
              BigDecimal.class,
              LocalDate.class,
              LocalTime.class,
              LocalDateTime.class,
              OffsetDateTime.class,
              ZonedDateTime.class,
              Instant.class,
              YearMonth.class,
              Duration.class,
              Period.class,
              Date.class,
              UUID.class,
              Currency.class,
              Set.class)
          .collect(Collectors.toUnmodifiableMap(Class::getSimpleName, type -> type));

  /** By name, since an application need not have their module. */
  private static final Set<String> OF_JDBC =
      Set.of("java.sql.Date", "java.sql.Time", "java.sql.Timestamp");

  private UntypedScalars() {}

  /** Returns the name under which a value's class has to be recorded, or null. */
  static @Nullable String nameOf(@Nullable Object value) {
    if (value instanceof Enum<?> constant) {
      return constant.getDeclaringClass().getName();
    } else if (value == null || (value instanceof BigDecimal number && number.scale() != 0)) {
      return null;
    }
    Class<?> type = value instanceof Set ? Set.class : value.getClass();
    if (OF_JDBC.contains(type.getName())) {
      return type.getName();
    }
    return type.equals(BY_NAME.get(type.getSimpleName())) ? type.getSimpleName() : null;
  }

  /** Does the same where the code has a single value as an object, a number or the like. */
  static @Nullable String nameAs(@Nullable Object value, @Nullable JavaType declared) {
    return declared != null && isOpen(declared) && !(value instanceof Set) ? nameOf(value) : null;
  }

  private static boolean isOpen(JavaType declared) {
    Class<?> type = declared.getRawClass();
    return type == Object.class
        || type == Number.class
        || type == Comparable.class
        || type == Serializable.class;
  }

  /** Returns the type of a single value that stands beside such a name; else null. */
  static @Nullable JavaType typeNamedIn(JsonNode json, JavaType declared) {
    if (!isOpen(declared) || !json.has(ReservedKeys.VALUE)) {
      return null;
    }
    JavaType named = typeOf(json.path(ReservedKeys.VARIANT), Types.of(Object.class));
    return named.isJavaLangObject() ? null : named;
  }

  /** Returns the type that such a name stands for, or else the declared one. */
  static JavaType typeOf(JsonNode name, JavaType declared) {
    Class<?> type = BY_NAME.get(name.asText());
    if (OF_JDBC.contains(name.asText())) {
      type = Class.forName(java.sql.Date.class.getModule(), name.asText());
    } else if (type == null && name.isTextual()) {
      Class<?> own = VariantNames.find(name, Object.class);
      type = own != null && own.isEnum() ? own : null;
    }
    return type == null || !declared.isJavaLangObject() ? declared : Types.of(type);
  }
}
