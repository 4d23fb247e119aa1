package dev.solvi.internal.bind;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Follows the objects of a value as it is written by its fields, and may abbreviate some. */
public interface WrittenObjects {
  /** For a value that is written on its own. */
  WrittenObjects UNFOLLOWED = () -> Role.INPUT;

  /** What a value is to its decision. */
  enum Role {
    /** It is restored by a re-run. What the user keeps out of JSON stays out. */
    INPUT,
    /** What a collaborator gave. It is restored, with all that an entity has in the database. */
    RESULT,
    /** What a collaborator was given. It is compared, so a set has no order. */
    ARGUMENT,
    /**
     * A field's new value. It is compared too, without what a framework generates when it likes.
     */
    CHANGE;

    boolean isCompared() {
      return this == ARGUMENT || this == CHANGE;
    }
  }

  Role role();

  /**
   * Returns what is to stand in an object's place; null to have its fields written.
   *
   * @param nested whether it is compared as a part of an entity
   */
  default @Nullable JsonNode inPlaceOf(Object bean, @Nullable JavaType declared, boolean nested) {
    return null;
  }

  /** Is told of the node into which an object's fields are about to go. */
  default void started(Object bean, ObjectNode json) {}

  /** Is told of the node of each of an input's {@link ChangeableValues}. */
  default void written(Object value, JsonNode json) {}

  /** Is told of a map's key that equals only itself, before its node becomes a text. */
  default void usedAsAKey(Object bean, ObjectNode json) {}

  /**
   * Returns what stands for an association that is not loaded.
   *
   * @param writer writes its content, should it be loaded later
   */
  default JsonNode unloaded(
      Object association, @Nullable JavaType declared, Function<Object, JsonNode> writer) {
    return LazyAssociations.placeholder(association);
  }
}
