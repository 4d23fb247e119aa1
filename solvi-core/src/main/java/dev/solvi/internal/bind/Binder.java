package dev.solvi.internal.bind;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.internal.json.PlainJson;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns JSON into the user's types and back, whole: with subclasses, fields that have no getter,
 * and back references. A {@link JsonMapping} decides how each part is spelt. Thread-safe.
 */
public final class Binder {

  /** Reads values of one type; made once and used for every input. */
  public interface Reader {
    /**
     * Returns the value as the reader's type.
     *
     * @throws BindException if it does not fit
     */
    @Nullable Object read(JsonNode value);
  }

  /** Restores objects by their fields. Thread-safe. */
  public interface FieldSource {
    /**
     * Returns the value as a type.
     *
     * @throws BindException if it does not fit
     */
    @Nullable Object read(JsonNode value, JavaType type, RestoredObjects objects);
  }

  /** What a value is written for. */
  public enum Use {
    /** To be compared. Nobody needs it afterwards, so its streams are read. */
    COMPARISON,
    /** To be recorded while the application still needs it, so nothing in it is used up. */
    LIVE_RESULT,

    /** To feed a catalog's parts. What they declare as {@code Object} is plain data to them. */
    CATALOG_INPUT;

    boolean readsStreams() {
      return this == COMPARISON || this == CATALOG_INPUT;
    }
  }

  private static final Binder STANDARD = new Binder(StandardMapping.INSTANCE);

  private final JsonMapping mapping;

  private Binder(JsonMapping mapping) {
    this.mapping = mapping;
  }

  /** Returns the binder with loose names and strict values. */
  public static Binder standard() {
    return STANDARD;
  }

  /**
   * Returns a binder that leaves names and formats to the user's Jackson 2 or 3 mapper.
   *
   * @throws IllegalArgumentException if the object is no such mapper
   */
  public static Binder of(Object mapper) {
    return new Binder(new UserMapping(mapper));
  }

  /**
   * Returns a reader of what {@link #writeFields} wrote, which runs no setter, and of a bean no
   * constructor.
   */
  public Reader fieldReader(JavaType type) {
    FieldSource fields = fieldSource();
    return value -> fields.read(value, type, RestoredObjects.UNFOLLOWED);
  }

  /** Does the same for values of any type. Keep it, as it keeps what it learns of each. */
  public FieldSource fieldSource() {
    var readers = new MappingReaders(mapping);
    return (value, type, objects) -> new FieldReader(readers, objects).read(value, type);
  }

  public Reader reader(JavaType type) {
    Reader plain = mapping.reader(type);
    var graphs = new GraphReader(new MappingReaders(mapping));
    return value -> graphs.isNeededFor(value, type) ? graphs.read(value, type) : plain.read(value);
  }

  /** Writes a value for comparison, of which no declared type is known. */
  public JsonNode write(@Nullable Object value) {
    return write(value, null, Use.COMPARISON);
  }

  /**
   * Returns the JSON form of a value, with its sets, constants and doubles marked as such.
   *
   * @param declared the type as which the code has it, if that is known
   * @throws BindException if it has none
   */
  public JsonNode write(@Nullable Object value, @Nullable JavaType declared, Use use) {
    JsonNode plain = mapping.isStandard() ? PlainJson.unwrap(value) : null;
    return plain != null ? plain : new GraphWriter(mapping, use, null).write(value, declared);
  }

  /** Writes an object that the application is about to use, by its fields alone. */
  public JsonNode writeFields(Object value, @Nullable JavaType declared) {
    return writeFields(value, declared, WrittenObjects.UNFOLLOWED);
  }

  /** Does the same for one of a decision's values, whose objects are followed. */
  public JsonNode writeFields(
      @Nullable Object value, @Nullable JavaType declared, WrittenObjects objects) {
    return new FieldWriter(mapping, objects).write(value, declared, 0);
  }

  /** Does the same for a method's arguments by name. */
  public JsonNode writeFieldsByName(
      Map<?, ?> arguments, Function<String, @Nullable JavaType> declared, WrittenObjects objects) {
    return new FieldWriter(mapping, objects).writeByName(arguments, declared);
  }

  /**
   * Returns what stands for a field of a collaborator's object that is kept out of records: a
   * placeholder, or a missing node. Returns null for any other field.
   */
  public @Nullable JsonNode inPlaceOfAField(BeanLayout.StateField field, Object bean) {
    Object value = field.valueIn(bean);
    WrittenObjects.Role role = WrittenObjects.Role.RESULT;
    if (!FieldWriter.isRecorded(field, bean.getClass(), role)) {
      return MissingNode.getInstance();
    }
    return value != null && FieldWriter.isWithheld(field, bean.getClass(), value, role, mapping)
        ? OpaqueValues.placeholder(value.getClass())
        : null;
  }

  /** Writes a map of values, each of which has the type that is declared for its name. */
  public JsonNode writeByName(
      Map<?, ?> values, Function<String, @Nullable JavaType> declared, Use use) {
    return new GraphWriter(mapping, use, declared).write(values, null);
  }

  /** Returns the properties that the classes of a project have added to an exception. */
  ObjectNode propertiesOf(Throwable thrown, Class<?> project) {
    return ExceptionProperties.of(thrown, project, new GraphWriter(mapping, Use.LIVE_RESULT, null));
  }

  JsonMapping mapping() {
    return mapping;
  }

  /** Whether an input's name may be spelt in another style than the code's. */
  public boolean matchesLoosely() {
    return mapping.isStandard();
  }
}
