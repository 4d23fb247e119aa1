package dev.solvi.engine.internal.protocol;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Carries the protocol's records between two JVMs of one solvi version. The reader's types, never
 * the bytes, decide which classes are built.
 */
public final class Wire {
  private Wire() {}

  /** Writes a record so that a reader sees all of it or no file. */
  public static void write(Path file, Record message) throws IOException {
    Path partial = file.resolveSibling(file.getFileName() + ".partial");
    try (OutputStream out = Files.newOutputStream(partial)) {
      write(out, message);
    }
    Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
  }

  public static void write(OutputStream stream, Record message) throws IOException {
    var out = new DataOutputStream(new BufferedOutputStream(stream));
    try {
      write(out, message.getClass(), message);
      out.flush();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  public static <T extends Record> T read(Path file, Class<T> type) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return read(in, type);
    }
  }

  public static <T extends Record> T read(InputStream stream, Class<T> type) throws IOException {
    try {
      return type.cast(
          requireNonNull(readValue(new DataInputStream(new BufferedInputStream(stream)), type)));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static void write(DataOutputStream out, Type type, @Nullable Object value)
      throws IOException, ReflectiveOperationException {
    out.writeBoolean(value != null);
    if (value instanceof List<?> list) {
      out.writeInt(list.size());
      for (Object element : list) {
        write(out, elementOf(type), element);
      }
    } else if (value instanceof Record) {
      if (type instanceof Class<?> declared && declared.isSealed()) {
        out.writeInt(List.of(declared.getPermittedSubclasses()).indexOf(value.getClass()));
      }
      for (RecordComponent component : value.getClass().getRecordComponents()) {
        write(out, component.getGenericType(), component.getAccessor().invoke(value));
      }
    } else if (value != null) {
      String text = value.toString();
      out.writeInt(text.length());
      out.writeChars(text);
    }
  }

  private static @Nullable Object readValue(DataInputStream in, Type type)
      throws IOException, ReflectiveOperationException {
    if (!in.readBoolean()) {
      return null;
    }
    if (!(type instanceof Class<?> declared)) {
      var list = new ArrayList<@Nullable Object>();
      for (int size = in.readInt(); list.size() < size; ) {
        list.add(readValue(in, elementOf(type)));
      }
      return List.copyOf(list);
    }
    Class<?> actual =
        declared.isSealed() && declared.isInterface()
            ? declared.getPermittedSubclasses()[in.readInt()]
            : declared;
    if (!actual.isRecord()) {
      char[] text = new char[in.readInt()];
      for (int i = 0; i < text.length; i++) {
        text[i] = in.readChar();
      }
      return scalar(actual, new String(text));
    }
    RecordComponent[] components = actual.getRecordComponents();
    var types = new Class<?>[components.length];
    var values = new Object[components.length];
    for (int i = 0; i < components.length; i++) {
      types[i] = components[i].getType();
      values[i] = readValue(in, components[i].getGenericType());
    }
    return actual.getDeclaredConstructor(types).newInstance(values);
  }

  private static Object scalar(Class<?> type, String text) throws ReflectiveOperationException {
    if (type.isEnum()) {
      return type.getField(text).get(null);
    }
    return switch (type.getSimpleName()) {
      case "String" -> text;
      case "Path" -> Path.of(text);
      case "int" -> Integer.valueOf(text);
      case "long" -> Long.valueOf(text);
      case "double" -> Double.valueOf(text);
      case "boolean" -> Boolean.valueOf(text);
      default -> throw new IllegalStateException("the protocol has no " + type);
    };
  }

  private static Type elementOf(Type list) {
    return ((ParameterizedType) list).getActualTypeArguments()[0];
  }
}
