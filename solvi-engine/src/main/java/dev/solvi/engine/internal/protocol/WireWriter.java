package dev.solvi.engine.internal.protocol;

import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes records of the {@link Wire} to a stream, one after the other. It does not buffer. */
public final class WireWriter {
  private final DataOutputStream out;

  public WireWriter(OutputStream out) {
    this.out = new DataOutputStream(out);
  }

  /** Writes a record. Null ends a sequence of them. */
  public void write(@Nullable Record message) throws IOException {
    write(Record.class, message);
  }

  private void write(Type type, @Nullable Object value) throws IOException {
    out.writeBoolean(value != null);
    if (value instanceof Record holder) {
      writeRecord(type, holder);
    } else if (value instanceof Collection<?> elements) {
      out.writeInt(elements.size());
      for (Object element : elements) {
        write(argument(type, 0), element);
      }
    } else if (value instanceof Map<?, ?> map) {
      out.writeInt(map.size());
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        write(argument(type, 0), entry.getKey());
        write(argument(type, 1), entry.getValue());
      }
    } else if (value instanceof long[] numbers) {
      ByteBuffer bytes = ByteBuffer.allocate(numbers.length * Long.BYTES);
      bytes.asLongBuffer().put(numbers);
      writeBlock(bytes.array());
    } else if (value != null) {
      // As chars, since no charset keeps half of a surrogate pair.
      String text = value instanceof Enum<?> constant ? constant.name() : value.toString();
      ByteBuffer bytes = ByteBuffer.allocate(text.length() * Character.BYTES);
      bytes.asCharBuffer().put(text);
      writeBlock(bytes.array());
    }
  }

  private void writeRecord(Type type, Record holder) throws IOException {
    if (type instanceof Class<?> declared && declared.isInterface()) {
      out.writeInt(List.of(declared.getPermittedSubclasses()).indexOf(holder.getClass()));
    }
    RecordShape shape = RecordShape.of(holder.getClass());
    for (int i = 0; i < shape.types.length; i++) {
      write(shape.types[i], shape.component(holder, i));
    }
  }

  private void writeBlock(byte[] bytes) throws IOException {
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  private static Type argument(Type container, int index) {
    return ((ParameterizedType) container).getActualTypeArguments()[index];
  }
}
