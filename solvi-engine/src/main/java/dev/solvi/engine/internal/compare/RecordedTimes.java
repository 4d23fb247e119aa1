package dev.solvi.engine.internal.compare;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.model.TimeSpellings;
import dev.solvi.internal.bind.BeanProperties;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.json.BeanNode;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.SetNode;
import dev.solvi.internal.json.TypedText;
import dev.solvi.internal.json.ValueMatcher;
import dev.solvi.internal.json.ValuePath;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.TemporalAccessor;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads the times in an answer that another system wrote, by the class that today's answer has in
 * that place. One that means today's time is given today's spelling.
 */
final class RecordedTimes {
  private static final JavaType UNKNOWN = Types.of(Object.class);

  private RecordedTimes() {}

  static JsonNode speltLike(JsonNode written, JsonNode actual, @Nullable JavaType declared) {
    JavaType type = declared == null ? UNKNOWN : Types.withoutOptional(declared);
    Class<?> meant =
        actual instanceof TypedText text ? text.source().getClass() : type.getRawClass();
    if (TimeSpellings.isATime(meant)) {
      return time(written, actual, meant);
    } else if (meant == Object.class && written.has("$date") && actual.isTextual()) {
      return time(written, actual, Instant.class); // a Date leaves no mark on its text
    } else if (written.isObject() && actual.isObject()) {
      return members(ValueMatcher.respelt(written, actual), actual, type);
    } else if (!written.isArray() || !actual.isArray() || actual.isEmpty()) {
      return written;
    }
    JavaType content = Types.contentOf(type);
    ArrayNode elements = Json.array();
    for (int i = 0; i < written.size(); i++) {
      elements.add(
          actual instanceof SetNode
              ? likeOneOf(written.get(i), actual, content)
              : speltLike(written.get(i), actual.get(Math.min(i, actual.size() - 1)), content));
    }
    return elements;
  }

  private static JsonNode members(JsonNode written, JsonNode actual, JavaType type) {
    Map<String, JavaType> declared =
        actual instanceof BeanNode bean
            ? BeanProperties.outputs(Types.of(bean.source()))
            : Map.of();
    ObjectNode copy = ValuePath.emptyLike(written);
    for (Map.Entry<String, JsonNode> member : Json.members(written)) {
      String key = member.getKey();
      JavaType inside =
          type.isMapLikeType()
              ? type.getContentType()
              : declared.get(requireNonNullElse(Names.match(key, declared.keySet()), key));
      copy.set(key, speltLike(member.getValue(), actual.path(key), inside));
    }
    return copy;
  }

  private static JsonNode likeOneOf(JsonNode written, JsonNode set, JavaType type) {
    for (JsonNode partner : set) {
      JsonNode respelt = speltLike(written, partner, type);
      if (ValueMatcher.EXACT.agree(respelt, partner)) {
        return respelt;
      }
    }
    return written;
  }

  /** Two numbers are not read, as the size of each might suggest another unit. */
  private static JsonNode time(JsonNode written, JsonNode actual, Class<?> type) {
    Object then =
        written.isNumber() && actual.isNumber() ? null : TimeSpellings.read(written, type);
    Object now =
        actual instanceof TypedText text ? text.source() : TimeSpellings.read(actual, type);
    if (then == null || now == null) {
      return written;
    }
    if (TimeSpellings.isZoned(type)) {
      ZonedDateTime today = ZonedDateTime.from((TemporalAccessor) now);
      ZonedDateTime moment = ZonedDateTime.from((TemporalAccessor) then);
      boolean lacksTheZone =
          TimeSpellings.lacksAnOffset(written)
              || (moment.getZone() instanceof ZoneOffset offset
                  && offset.equals(today.getOffset()));
      moment = lacksTheZone ? moment.withZoneSameInstant(today.getZone()) : moment;
      then = type == ZonedDateTime.class ? moment : moment.toOffsetDateTime();
    }
    return then.equals(now) ? actual : actual.isTextual() ? TimeSpellings.spell(then) : written;
  }
}
