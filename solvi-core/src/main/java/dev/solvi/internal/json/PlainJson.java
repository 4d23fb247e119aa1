package dev.solvi.internal.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * JSON values as plain Java: maps, lists, sets, strings, numbers, booleans and null.
 *
 * <p>The public API uses these, so that it does not tie its users to one Jackson.
 */
public final class PlainJson {
  private PlainJson() {}

  /** A read-only collection that stands for a tree. */
  private interface View {
    JsonNode tree();
  }

  /** Returns a read-only view of a tree, which {@link #unwrap} turns back at no cost. */
  public static @Nullable Object view(JsonNode value) {
    return switch (value.getNodeType()) {
      case OBJECT -> new MapView(value);
      case ARRAY -> value instanceof SetNode ? new SetView(value) : new ListView(value);
      case NUMBER -> value.numberValue();
      case BOOLEAN -> value.booleanValue();
      case NULL, MISSING -> null;
      default -> value.asText();
    };
  }

  /** Returns a read-only view of an object. */
  public static Map<String, @Nullable Object> map(JsonNode object) {
    return new MapView(object);
  }

  /** Returns the tree of a scalar or of a view, and null for every other value. */
  public static @Nullable JsonNode unwrap(@Nullable Object value) {
    JsonNode scalar = scalar(value); // first, since a test for an interface is slow to fail
    return scalar == null && value instanceof View view ? view.tree() : scalar;
  }

  public static boolean isView(Object value) {
    return value instanceof View;
  }

  /** Returns the tree of a value that {@link #view} gave. */
  public static JsonNode tree(@Nullable Object view) {
    return requireNonNull(unwrap(view));
  }

  /** Returns a mutable copy for the user's code. Every fraction in it is a {@code BigDecimal}. */
  public static @Nullable Object copy(JsonNode value) {
    if (value.isObject()) {
      var map = new LinkedHashMap<String, @Nullable Object>();
      Json.members(value).forEach(member -> map.put(member.getKey(), copy(member.getValue())));
      return map;
    }
    if (value.isArray()) {
      var list = new ArrayList<@Nullable Object>(value.size());
      value.forEach(element -> list.add(copy(element)));
      return list;
    }
    // What the text of the value would give, so that a stored input binds as the live one did.
    return view(value.isNumber() && !value.isInt() ? reread(value) : value);
  }

  private static JsonNode reread(JsonNode number) {
    return number.isBigDecimal() && number.decimalValue().scale() != 0
        ? number
        : JsonReader.parse(JsonWriter.compact(number));
  }

  static @Nullable JsonNode scalar(@Nullable Object value) {
    if (value == null) {
      return NullNode.instance;
    } else if (value instanceof Boolean bool) {
      return BooleanNode.valueOf(bool);
    } else if (value instanceof String || value instanceof Character) {
      return TextNode.valueOf(value.toString());
    } else if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
      return IntNode.valueOf(((Number) value).intValue());
    } else if (value instanceof Long number) {
      return LongNode.valueOf(number);
    } else if (value instanceof BigDecimal number) {
      return DecimalNode.valueOf(number);
    } else if (value instanceof Double number) {
      return DoubleNode.valueOf(number);
    } else if (value instanceof Float number) {
      return DoubleNode.valueOf(Double.parseDouble(number.toString())); // 0.1f, not 0.100000001
    } else if (value instanceof BigInteger number) {
      return BigIntegerNode.valueOf(number);
    }
    return null;
  }

  private static final class MapView extends AbstractMap<String, @Nullable Object> implements View {
    private final JsonNode tree;

    MapView(JsonNode tree) {
      this.tree = tree;
    }

    @Override
    public JsonNode tree() {
      return tree;
    }

    @Override
    public @Nullable Object get(Object key) {
      return key instanceof String name ? view(tree.path(name)) : null;
    }

    @Override
    public boolean containsKey(Object key) {
      return key instanceof String name && tree.has(name);
    }

    @Override
    public Set<Entry<String, @Nullable Object>> entrySet() {
      var members = new LinkedHashMap<String, @Nullable Object>();
      Json.members(tree).forEach(member -> members.put(member.getKey(), view(member.getValue())));
      return Collections.unmodifiableMap(members).entrySet();
    }
  }

  private static final class ListView extends AbstractList<@Nullable Object> implements View {
    private final JsonNode tree;

    ListView(JsonNode tree) {
      this.tree = tree;
    }

    @Override
    public JsonNode tree() {
      return tree;
    }

    @Override
    public @Nullable Object get(int index) {
      return view(tree.get(Objects.checkIndex(index, size())));
    }

    @Override
    public int size() {
      return tree.size();
    }
  }

  private static final class SetView extends AbstractSet<@Nullable Object> implements View {
    private final JsonNode tree;

    SetView(JsonNode tree) {
      this.tree = tree;
    }

    @Override
    public JsonNode tree() {
      return tree;
    }

    @Override
    public Iterator<@Nullable Object> iterator() {
      return new ListView(tree).iterator();
    }

    @Override
    public int size() {
      return tree.size();
    }
  }
}
