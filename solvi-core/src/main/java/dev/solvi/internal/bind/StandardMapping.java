package dev.solvi.internal.bind;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.solvi.internal.bind.Binder.Reader;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.text.TimeParser;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * Binds with loose names and strict values.
 *
 * <p>Single values never reach Jackson, whose start-up costs more than a small run of cases does.
 * Records and beans do, and their fields come back to the same {@link ScalarReaders}.
 */
final class StandardMapping implements JsonMapping {
  static final StandardMapping INSTANCE = new StandardMapping();

  private StandardMapping() {}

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
  public JsonNode write(Object value) {
    return write(value, new GetterResults());
  }

  @Override
  public JsonNode write(Object value, GetterResults getters) {
    return value.getClass().getPackageName().equals("tools.jackson.databind.node")
        ? JsonReader.parse(value.toString()) // Jackson 2 would take it for a bean
        : StandardMapper.write(value, getters);
  }

  @Override
  public boolean writesAsABean(Class<?> type) {
    return StandardMapper.writesAsABean(type);
  }

  @Override
  public String keyOf(Class<?> bean, String name) {
    return name;
  }

  @Override
  public boolean isStandard() {
    return true;
  }
}
