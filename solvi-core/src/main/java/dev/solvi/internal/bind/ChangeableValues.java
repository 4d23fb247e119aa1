package dev.solvi.internal.bind;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ContainerNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.lang.reflect.Array;
import java.util.BitSet;
import java.util.Calendar;
import java.util.Collection;
import java.util.Date;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Knows the values that are no beans and yet can change in place, as a list or a date can. */
public final class ChangeableValues {
  /** Unrelated objects share these all the time, and no code can tell but by {@code ==}. */
  private static final Pattern CONSTANT_CONTAINERS =
      Pattern.compile(
          "java\\.util\\.(ImmutableCollections|Collections\\$(Empty|Singleton)).*"
              + "|kotlin\\.collections\\.Empty.*|com\\.google\\.common\\.collect\\..*Immutable.*");

  private static final ClassValue<Boolean> CHANGEABLE =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return !CONSTANT_CONTAINERS.matcher(type.getName()).matches()
              && (type.isArray()
                  || type.getPackageName().equals("java.util.concurrent.atomic")
                  || Stream.of(
                          Collection.class,
                          Map.class,
                          ContainerNode.class,
                          Date.class,
                          Calendar.class,
                          BitSet.class,
                          Appendable.class)
                      .anyMatch(kind -> kind.isAssignableFrom(type)));
        }
      };

  private ChangeableValues() {}

  static boolean isOne(Object value) {
    return CHANGEABLE.get(value.getClass())
        && !(value.getClass().isArray() && Array.getLength(value) == 0);
  }

  /** Returns a node whose identity tells its place. Jackson has only one for 0 and for "". */
  public static JsonNode withItsOwnIdentity(JsonNode json) {
    if (json.isInt()) {
      return new IntNode(json.intValue());
    }
    return "".equals(json.textValue()) ? new TextNode("") : json;
  }
}
