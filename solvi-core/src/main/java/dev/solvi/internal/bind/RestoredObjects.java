package dev.solvi.internal.bind;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.bind.BeanLayout.StateField;
import org.jspecify.annotations.Nullable;

/** Follows the objects of a value as it is restored by its fields, and may supply some. */
public interface RestoredObjects {
  /** For a value that is read on its own. */
  RestoredObjects UNFOLLOWED = new RestoredObjects() {};

  /** Returns what is to stand for an object or a list; null to have it read. */
  default @Nullable Object inPlaceOf(JsonNode json, JavaType type) {
    return null;
  }

  /** Is told of each object as soon as it exists, which for a bean is before its fields are set. */
  default void made(Object bean, JsonNode json) {}

  /** Whether what {@link #inPlaceOf} has supplied was made from another copy of this JSON. */
  default boolean isAFurtherCopy(JsonNode json) {
    return false;
  }

  /** Returns a value that has just been read, or an earlier one that is to stand in its place. */
  default @Nullable Object shared(@Nullable Object value, JsonNode json, JavaType type) {
    return value;
  }

  /**
   * Returns the value for a field of which the JSON has none; null to leave the field alone.
   *
   * @param owner the class of the object that is being restored
   */
  default @Nullable JsonNode absent(StateField field, JavaType owner) {
    return null;
  }
}
