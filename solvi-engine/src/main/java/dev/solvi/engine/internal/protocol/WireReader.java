package dev.solvi.engine.internal.protocol;

import static java.util.Objects.requireNonNull;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link WireWriter} wrote. Sets and maps keep their order. It does not buffer. */
public final class WireReader {
  private final DataInputStream in;
  private final @Nullable Function<String, Path> paths;

  public WireReader(InputStream in) {
    this(in, null);
  }

  WireReader(InputStream in, @Nullable Function<String, Path> paths) {
    this.in = new DataInputStream(in);
    this.paths = paths;
  }

  public <T extends Record> T read(Class<T> type) throws IOException {
    return requireNonNull(next(type));
  }

  /** Reads the next of a sequence of records, or null at its end. */
  public <T extends Record> @Nullable T next(Class<T> type) throws IOException {
    return type.cast(value(type));
  }

  private @Nullable Object value(Type type) throws IOException {
    if (!in.readBoolean()) {
      return null;
    } else if (type instanceof ParameterizedType container) {
      return container(container.getRawType(), container.getActualTypeArguments());
    }
    var declared = (Class<?>) type;
    Class<?> actual = declared.isSealed() && declared.isInterface() ? variant(declared) : declared;
    if (actual.isRecord()) {
      RecordShape shape = RecordShape.of(actual);
      var components = new @Nullable Object[shape.types.length];
      for (int i = 0; i < components.length; i++) {
        components[i] = value(shape.types[i]);
      }
      return shape.create(components);
    } else if (actual == long[].class) {
      ByteBuffer bytes = block();
      var numbers = new long[bytes.remaining() / Long.BYTES];
      bytes.asLongBuffer().get(numbers);
      return numbers;
    }
    String text = block().asCharBuffer().toString();
    return actual == Path.class && paths != null ? paths.apply(text) : scalar(actual, text);
  }

  private Class<?> variant(Class<?> sealed) throws IOException {
    return sealed.getPermittedSubclasses()[in.readInt()];
  }

  private Object container(Type kind, Type[] arguments) throws IOException {
    int size = in.readInt();
    if (kind == Map.class) {
      var map = new LinkedHashMap<@Nullable Object, @Nullable Object>();
      for (int i = 0; i < size; i++) {
        map.put(value(arguments[0]), value(arguments[1]));
      }
      return Collections.unmodifiableMap(map);
    }
    var elements = new ArrayList<Object>();
    for (int i = 0; i < size; i++) {
      elements.add(requireNonNull(value(arguments[0])));
    }
    return kind == Set.class
        ? Collections.unmodifiableSet(new LinkedHashSet<>(elements))
        : List.copyOf(elements);
  }

  /** A damaged length takes no more memory than the stream has bytes. */
  private ByteBuffer block() throws IOException {
    int length = in.readInt();
    byte[] bytes = in.readNBytes(length);
    if (bytes.length < length) {
      throw new EOFException();
    }
    return ByteBuffer.wrap(bytes);
  }

  private static Object scalar(Class<?> type, String text) {
    if (type.isEnum()) {
      for (Object constant : type.getEnumConstants()) {
        if (((Enum<?>) constant).name().equals(text)) {
          return constant;
        }
      }
    }
    return switch (type.getSimpleName()) {
      case "String" -> text;
      case "Path" -> Path.of(text);
      case "int", "Integer" -> Integer.valueOf(text);
      case "long", "Long" -> Long.valueOf(text);
      case "double" -> Double.valueOf(text);
      case "boolean" -> Boolean.valueOf(text);
      case "BigDecimal" -> new BigDecimal(text);
      default -> throw new IllegalStateException("the wire cannot carry this " + type);
    };
  }
}
