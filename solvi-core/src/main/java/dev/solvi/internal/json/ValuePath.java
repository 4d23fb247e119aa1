package dev.solvi.internal.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A part of an answer or an input, such as {@code pricing.fee} or {@code lines.amount}.
 *
 * <p>A list on the way stands for each of its elements, and {@code *} for each key of an object.
 * Names match as loosely as in {@link Names}, but the keys of a {@link MapNode} exactly. A key may
 * hold dots: {@code a.b} also finds the key "a.b", and {@code a\.b} finds nothing else.
 *
 * <p>No method changes the tree that it is given. A copy shares the parts that stay, and keeps its
 * maps, sets and beans marked.
 */
public record ValuePath(List<Segment> segments) {
  /** The path of a whole tree. */
  public static final ValuePath ROOT = new ValuePath(List.of());

  /** One name of a path. */
  public record Segment(String name, Kind kind) {
    private static final Pattern SPECIAL = Pattern.compile("[.\\\\]|^\\*$");
    public static final Segment ANY = new Segment("*", Kind.ANY);

    @Override
    public String toString() {
      boolean plain = name.indexOf('.') < 0 && name.indexOf('\\') < 0 && !name.equals("*");
      return plain || kind == Kind.ANY ? name : SPECIAL.matcher(name).replaceAll("\\\\$0");
    }
  }

  /** What a segment stands for. */
  public enum Kind {
    /** A property, or whatever a person wrote. */
    NAME,
    /** A key that was found in a map, and that has no other spelling. */
    MAP_KEY,
    /** Every key. */
    ANY
  }

  public ValuePath {
    segments = List.copyOf(segments);
  }

  /** Reads a dotted path. Every text is one, though it may match nothing. */
  public static ValuePath parse(String dotted) {
    var segments = new ArrayList<Segment>();
    var name = new StringBuilder();
    int start = 0;
    for (int i = 0; i <= dotted.length(); i++) {
      if (i == dotted.length() || dotted.charAt(i) == '.') {
        boolean any = i == start + 1 && dotted.charAt(start) == '*';
        segments.add(any ? Segment.ANY : new Segment(name.toString(), Kind.NAME));
        name.setLength(0);
        start = i + 1;
      } else {
        boolean escape =
            dotted.charAt(i) == '\\'
                && i + 1 < dotted.length()
                && ".*\\".indexOf(dotted.charAt(i + 1)) >= 0;
        name.append(dotted.charAt(escape ? ++i : i));
      }
    }
    return new ValuePath(segments);
  }

  /** Returns the path through these keys, which are taken as they are. */
  public static ValuePath of(List<String> keys) {
    return new ValuePath(keys.stream().map(key -> new Segment(key, Kind.NAME)).toList());
  }

  /** Returns the path of one key, which is taken as it is. */
  public static ValuePath of(String key) {
    return new ValuePath(List.of(new Segment(key, Kind.NAME)));
  }

  /** Returns the path of a member of the object that stands at this path. */
  public ValuePath member(JsonNode object, String key) {
    return then(new Segment(key, MapNode.isMapKey(object, key) ? Kind.MAP_KEY : Kind.NAME));
  }

  public ValuePath then(Segment segment) {
    Segment[] longer = segments.toArray(new Segment[segments.size() + 1]);
    longer[segments.size()] = segment;
    return new ValuePath(List.of(longer));
  }

  /** Returns the path of the first so many segments. */
  public ValuePath first(int count) {
    return new ValuePath(segments.subList(0, count));
  }

  public boolean isRoot() {
    return segments.isEmpty();
  }

  /** Whether a place is at this path, or inside a value that is. */
  public boolean covers(ValuePath place) {
    ValuePath rest = after(place);
    return rest != null && rest.isRoot();
  }

  /**
   * Returns what is left of this path inside the value at a place: the root if it covers the place,
   * and null if it leads elsewhere.
   */
  public @Nullable ValuePath after(ValuePath place) {
    ValuePath rest = this;
    for (int i = 0; i < place.segments.size() && rest != null && !rest.isRoot(); i++) {
      rest = rest.after(place.segments.get(i));
    }
    return rest;
  }

  private @Nullable ValuePath after(Segment key) {
    if (segments.get(0).kind == Kind.ANY) {
      return from(1);
    }
    String name = "";
    for (int i = 0; i < segments.size() && key.kind != Kind.ANY; i++) {
      name = i == 0 ? segments.get(0).name : name + "." + segments.get(i).name;
      if (name.equals(key.name) || (key.kind == Kind.NAME && Names.haveSameKey(name, key.name))) {
        return from(i + 1);
      }
    }
    return null;
  }

  private ValuePath from(int start) {
    return start == segments.size()
        ? ROOT
        : new ValuePath(segments.subList(start, segments.size()));
  }

  /** Returns the values at this path, in the tree's order. A list at its end is one value. */
  public List<JsonNode> select(JsonNode tree) {
    var values = new ArrayList<JsonNode>(1);
    replace(
        tree,
        value -> {
          values.add(value);
          return value;
        });
    return values;
  }

  /**
   * Returns the value at this path in one piece, or a missing node. Where the path leads through a
   * list or a set, that is a list or a set of what each element has there, or else of null.
   */
  public JsonNode gather(JsonNode tree) {
    if (isRoot()) {
      return tree;
    }
    if (tree.isArray()) {
      return Json.withElements(tree, element -> Json.orNull(gather(element)));
    }
    var values = new ArrayList<JsonNode>(1);
    for (String key : Json.keys(tree)) {
      ValuePath rest = inside(tree, key);
      JsonNode value = rest == null ? MissingNode.getInstance() : rest.gather(tree.get(key));
      if (!value.isMissingNode()) {
        values.add(value);
      }
    }
    if (values.isEmpty()) {
      return MissingNode.getInstance();
    }
    return segments.get(0).kind == Kind.ANY ? SetNode.sorted(values) : values.get(0);
  }

  /** Returns the tree without the members at this path. Without its root, it is a missing node. */
  public JsonNode remove(JsonNode tree) {
    return replace(tree, value -> MissingNode.getInstance());
  }

  /**
   * Returns the tree with each value at this path replaced, or removed where the replacement is a
   * missing node. That is the same instance if no value was replaced by another.
   */
  @SuppressWarnings("ReferenceEquality") // equal trees may differ in their marks
  public JsonNode replace(JsonNode tree, UnaryOperator<JsonNode> replacement) {
    if (isRoot()) {
      return replacement.apply(tree);
    }
    if (tree.isArray()) {
      return Json.withElements(tree, element -> replace(element, replacement));
    }
    ObjectNode copy = null;
    for (String key : Json.keys(tree)) {
      ValuePath rest = inside(tree, key);
      JsonNode value = rest == null ? tree.get(key) : rest.replace(tree.get(key), replacement);
      if (value != tree.get(key)) {
        copy = copy == null ? emptyLike(tree).setAll((ObjectNode) tree) : copy;
        if (value.isMissingNode()) {
          copy.remove(key);
        } else {
          copy.set(key, value);
        }
      }
    }
    return copy == null ? tree : copy;
  }

  /** Returns the tree with nothing but the values at these paths, and what leads to them. */
  public static JsonNode keep(Collection<ValuePath> paths, JsonNode tree) {
    if (paths.contains(ROOT) || tree.isNull()) {
      return tree;
    }
    if (tree.isArray()) {
      return Json.withElements(tree, element -> Json.orNull(keep(paths, element)));
    }
    if (!tree.isObject()) {
      return MissingNode.getInstance();
    }
    ObjectNode kept = emptyLike(tree);
    for (String key : Json.keys(tree)) {
      var inside = new ArrayList<ValuePath>(1);
      for (ValuePath path : paths) {
        ValuePath rest = path.inside(tree, key);
        if (rest != null) {
          inside.add(rest);
        }
      }
      JsonNode value = inside.isEmpty() ? MissingNode.getInstance() : keep(inside, tree.get(key));
      if (!value.isMissingNode()) {
        kept.set(key, value);
      }
    }
    return kept;
  }

  /**
   * Returns what is left of this path inside a member of an object, or null if it leads elsewhere.
   * A name that one key spells exactly means no other key.
   */
  public @Nullable ValuePath inside(JsonNode object, String key) {
    if (isRoot()) {
      return this;
    }
    Segment first = segments.get(0);
    boolean exact = MapNode.isMapKey(object, key) || object.has(first.name);
    return after(new Segment(key, exact ? Kind.MAP_KEY : Kind.NAME));
  }

  /** Returns an object without members that has the same marks. */
  public static ObjectNode emptyLike(JsonNode object) {
    if (object instanceof BeanNode bean) {
      return bean.emptyCopy();
    }
    return object instanceof MapNode ? new MapNode() : Json.object();
  }

  /** Returns the text that {@link #parse} reads as this path. */
  @Override
  public String toString() {
    var dotted = new StringJoiner(".");
    for (Segment segment : segments) {
      dotted.add(segment.toString());
    }
    return dotted.toString();
  }
}
