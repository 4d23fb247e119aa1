package dev.solvi.internal.bind;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.MapNode;
import dev.solvi.internal.json.PlainJson;
import dev.solvi.internal.json.SetNode;
import dev.solvi.internal.text.TimeParser;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Binds with loose names and strict values.
 *
 * <p>Single values and plain collections never reach Jackson, whose start-up costs more than a
 * small run of cases does, and neither does the writing of {@link FlatRecordWriter}. Other records
 * and beans do, and their fields come back to the same {@link ScalarReaders}.
 */
final class StandardBinder implements Binder {
  static final StandardBinder INSTANCE = new StandardBinder();

  private StandardBinder() {}

  @Override
  public Reader reader(JavaType type) {
    Class<?> raw = type.getRawClass();
    if (Types.isOptional(type)) {
      Reader content = reader(Types.withoutOptional(type));
      return value -> Optionals.wrap(value.isNull() ? null : content.read(value), raw);
    }
    Reader reader = nonNullReader(type);
    return value -> value.isNull() ? nullAs(raw) : reader.read(value);
  }

  static @Nullable Object nullAs(Class<?> type) {
    if (type.isPrimitive()) {
      throw BindException.misfit(NullNode.instance, () -> Types.withArticle(Types.of(type)));
    }
    return null;
  }

  private static Reader nonNullReader(JavaType type) {
    Reader scalar = ScalarReaders.READERS.get(Types.boxed(type.getRawClass()));
    if (scalar != null) {
      return type.hasRawClass(LocalDate.class) ? value -> date(value, scalar) : scalar;
    }
    if (type.getRawClass().isEnum() && !EnumConstants.of(type.getRawClass()).isAnnotated()) {
      return EnumConstants.of(type.getRawClass())::read;
    }
    return StandardMapper.reader(type);
  }

  private static @Nullable Object date(JsonNode value, Reader general) {
    LocalDate plain = value.isTextual() ? TimeParser.plainDate(value.textValue()) : null;
    return plain != null ? plain : general.read(value);
  }

  @Override
  public JsonNode write(@Nullable Object value) {
    return write(value, 0);
  }

  private JsonNode write(@Nullable Object wrapped, int depth) {
    JsonNode plain = PlainJson.unwrap(wrapped);
    if (plain != null) {
      return plain;
    }
    Object value = Optionals.unwrap(wrapped);
    if (value == null || value != wrapped) {
      return write(value, depth);
    }
    if (value instanceof LocalDate) {
      return TypeMarks.text(value.toString(), value);
    }
    if (value instanceof Enum<?> constant
        && !EnumConstants.of(constant.getDeclaringClass()).isAnnotated()) {
      return TypeMarks.text(constant.name(), constant);
    }
    if (depth >= JsonReader.MAX_DEPTH) {
      throw new BindException(JsonReader.tooDeep(0).getMessage());
    }
    if (Types.isPlatform(value.getClass())) {
      if (value instanceof Collection<?> collection) {
        return elements(collection, depth + 1);
      }
      if (value instanceof Map<?, ?> map
          && map.keySet().stream().allMatch(String.class::isInstance)) {
        ObjectNode object = new MapNode();
        map.forEach((key, member) -> object.set((String) key, write(member, depth + 1)));
        return object;
      }
    }
    if (value.getClass().getPackageName().equals("tools.jackson.databind.node")) {
      return JsonReader.parse(value.toString()); // Jackson 2 would take it for a bean
    }
    JsonNode flat = value instanceof Record record ? FlatRecordWriter.write(record, this) : null;
    return flat != null ? flat : TypeMarks.mark(StandardMapper.write(value), value);
  }

  private JsonNode elements(Collection<?> collection, int depth) {
    var elements = new ArrayList<JsonNode>(collection.size());
    collection.forEach(element -> elements.add(write(element, depth)));
    return collection instanceof Set ? SetNode.sorted(elements) : Json.array().addAll(elements);
  }

  @Override
  public boolean matchesLoosely() {
    return true;
  }
}
