package dev.solvi.internal.bind;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/** Turns JSON into the user's types and back. Implementations are thread-safe. */
public interface Binder {

  /** Reads values of one type; made once and used for every input. */
  interface Reader {
    /**
     * Returns the value as the reader's type.
     *
     * @throws BindException if it does not fit
     */
    @Nullable Object read(JsonNode value);
  }

  /** Returns the binder with loose names and strict values. */
  static Binder standard() {
    return StandardBinder.INSTANCE;
  }

  /**
   * Returns a binder that leaves every choice to the user's Jackson 2 or 3 mapper.
   *
   * @throws IllegalArgumentException if the object is no such mapper
   */
  static Binder of(Object mapper) {
    return new MapperBinder(mapper);
  }

  Reader reader(JavaType type);

  /**
   * Returns the JSON form of a value, with its sets, constants and doubles marked as such.
   *
   * @throws BindException if it has none
   */
  JsonNode write(@Nullable Object value);

  /** Whether an input's name may be spelt in another style than the code's. */
  boolean matchesLoosely();
}
