package dev.solvi.dmn.internal.subject;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.dmn.internal.model.DmnType;
import dev.solvi.dmn.internal.model.FeelTimes;
import dev.solvi.internal.bind.BindException;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.TypedText;
import java.math.BigDecimal;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns a state into the values that FEEL has for the types of a model's inputs. */
final class DmnInputs {
  /** Beyond this, FEEL's decimals have no value, and arithmetic on one would not end. */
  private static final int MAX_EXPONENT = 6144;

  private DmnInputs() {}

  /**
   * Returns the inputs by their names in the model.
   *
   * @param absentIsNull whether the state comes from a file that may have left its nulls out
   * @param passesOthers whether a key that the type lacks is an input too
   * @throws BindException if the state does not fit
   */
  static Map<String, @Nullable Object> of(
      JsonNode state, DmnType type, boolean absentIsNull, boolean passesOthers) {
    Map<String, @Nullable Object> inputs = members(state, type, passesOthers);
    for (String name : type.members().keySet()) {
      if (!inputs.containsKey(name)) {
        if (!absentIsNull) {
          throw new BindException(
                  "missing; give it, be that as null, or \"ask\" only for decisions that do not read it")
              .under(name);
        }
        inputs.put(name, null);
      }
    }
    return inputs;
  }

  private static Map<String, @Nullable Object> members(
      JsonNode object, DmnType type, boolean passesOthers) {
    Set<String> declared = type.members().keySet();
    var values = new LinkedHashMap<String, @Nullable Object>();
    List<String> others = null;
    for (Map.Entry<String, JsonNode> member : Json.members(object)) {
      String key = member.getKey();
      String name = Names.match(key, declared);
      if (name == null || (!name.equals(key) && object.has(name))) {
        name = key;
        others = others == null ? new ArrayList<>() : others;
        others.add(key);
        if (!passesOthers) {
          continue;
        }
      }
      if (values.containsKey(name)) {
        throw BindException.ambiguous(name, Names.withSameKey(name, Json.keys(object)));
      }
      try {
        values.put(name, value(member.getValue(), type.member(name)));
      } catch (BindException e) {
        throw e.under(name);
      }
    }
    for (String name : others == null ? Set.<String>of() : declared) {
      String similar =
          values.containsKey(name) || others == null ? null : Names.nearest(name, others);
      if (similar != null) {
        throw new BindException("missing; is \"" + similar + "\" meant to be it?").under(name);
      }
    }
    return values;
  }

  private static @Nullable Object value(JsonNode value, DmnType type) {
    if (value.isNull()) {
      return null;
    }
    return switch (type.kind()) {
      case NUMBER -> number(value);
      case WHOLE -> whole(value);
      case TEXT -> fitting(value, value.isTextual(), "a text").textValue();
      case BOOLEAN -> fitting(value, value.isBoolean(), "true or false").booleanValue();
      case DATE, TIME, DATE_TIME, DAYS, MONTHS -> time(value, type.kind());
      // A member such as "year" may also be one of a date, or of each element of a list.
      case OBJECT ->
          value.isObject()
                  || type.members().values().stream().anyMatch(it -> it.kind() != DmnType.Kind.ANY)
              ? members(fitting(value, value.isObject(), "an object"), type, true)
              : untyped(value);
      case LIST -> list(fitting(value, value.isArray(), "a list"), type.member(""));
      case ANY -> untyped(value);
    };
  }

  private static Object untyped(JsonNode value) {
    if (value instanceof TypedText text
        && (text.source() instanceof TemporalAccessor || text.source() instanceof TemporalAmount)) {
      return text.source();
    } else if (value.isContainerNode()) {
      return value.isArray() ? list(value, DmnType.ANY) : members(value, DmnType.ANY, true);
    }
    return value.isNumber()
        ? number(value)
        : value.isBoolean() ? value.booleanValue() : value.asText();
  }

  private static List<@Nullable Object> list(JsonNode array, DmnType element) {
    var values = new ArrayList<@Nullable Object>();
    for (JsonNode each : array) {
      try {
        values.add(value(each, element));
      } catch (BindException e) {
        throw e.under("[" + values.size() + "]");
      }
    }
    return values;
  }

  private static BigDecimal number(JsonNode value) {
    BigDecimal number =
        value.isTextual()
            ? JsonReader.decimal(value.textValue())
            : Json.isFinite(value) ? value.decimalValue() : null;
    fitting(value, number != null && Math.abs((long) number.scale()) <= MAX_EXPONENT, "a number");
    return requireNonNull(number);
  }

  private static Object whole(JsonNode value) {
    try {
      long whole = number(value).longValueExact();
      return whole == (int) whole ? (Object) (int) whole : (Object) whole;
    } catch (ArithmeticException e) {
      throw misfit(value, "a whole number");
    }
  }

  private static Object time(JsonNode value, DmnType.Kind kind) {
    Object time = value.isTextual() ? FeelTimes.parse(value.textValue(), kind) : null;
    if (time == null) {
      throw misfit(value, FeelTimes.sample(kind));
    }
    return time;
  }

  private static JsonNode fitting(JsonNode value, boolean fits, String wanted) {
    if (!fits) {
      throw misfit(value, wanted);
    }
    return value;
  }

  private static BindException misfit(JsonNode value, String wanted) {
    return new BindException(JsonWriter.brief(value) + " is not " + wanted);
  }
}
