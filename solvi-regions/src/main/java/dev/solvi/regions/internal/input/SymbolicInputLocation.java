package dev.solvi.regions.internal.input;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.ValueMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A position in the input, and the values that the cases have there.
 *
 * @param id unique, also among the classes of one type
 * @param name as constraints print it
 * @param keys by which {@code solvi.ranges} names it
 */
public record SymbolicInputLocation(
    String id, String name, List<String> keys, List<JsonNode> samples) {

  /** Returns the root, which adds no prefix to its members' names. */
  public static SymbolicInputLocation whole(List<JsonNode> samples) {
    return new SymbolicInputLocation("", "", List.of(), samples);
  }

  /** Returns the key of the top-level member that contains a location; empty if there is none. */
  public static String topOf(String id) {
    return id.replaceFirst("^(@\\w+)?\\.([^.\\[@]+).*|.*", "$2");
  }

  public static JsonNode member(JsonNode object, String name) {
    return object.path(requireNonNullElse(Names.match(name, Json.keys(object)), name));
  }

  public SymbolicInputLocation member(String member) {
    List<JsonNode> below =
        samples.stream().filter(JsonNode::isObject).map(sample -> member(sample, member)).toList();
    return new SymbolicInputLocation(
        id + "." + Names.key(member),
        name.isEmpty() ? member : name + "." + member,
        Stream.concat(keys.stream(), Stream.of(member)).toList(),
        below);
  }

  public SymbolicInputLocation called(String other) {
    return new SymbolicInputLocation(id, other, keys, samples);
  }

  SymbolicInputLocation element(int index) {
    var elements = new ArrayList<JsonNode>();
    samples.stream().filter(JsonNode::isArray).forEach(sample -> sample.forEach(elements::add));
    return new SymbolicInputLocation(
        id + "[" + index + "]", name + "[" + index + "]", keys, elements);
  }

  /** Returns the key of a map's entry. */
  SymbolicInputLocation key(int index) {
    List<JsonNode> written =
        samples.stream()
            .flatMap(map -> Json.keys(map).stream().skip(index))
            .<JsonNode>map(TextNode::valueOf)
            .toList();
    List<String> path = Stream.concat(keys.stream(), Stream.of("keys")).toList();
    return new SymbolicInputLocation(
        id + ".keys[" + index + "]", name + ".keys[" + index + "]", path, written);
  }

  /** Returns the value of a map's entry. */
  SymbolicInputLocation value(int index) {
    return value(index, "", null).called(name + ".values[" + index + "]");
  }

  /**
   * Returns the value for the key that was looked up as a map's n-th.
   *
   * @param constant the key, unless it depends on the input
   */
  SymbolicInputLocation value(int index, String key, @Nullable String constant) {
    var values = new ArrayList<JsonNode>();
    for (JsonNode map : samples) {
      Json.members(map)
          .forEach(
              entry -> {
                if (constant == null || entry.getKey().equals(constant)) {
                  values.add(entry.getValue());
                }
              });
    }
    return new SymbolicInputLocation(
        id + "[" + index + "]", displayName() + ".get(" + key + ")", keys, values);
  }

  /** Keeps the samples that have no key which the variant lacks. */
  SymbolicInputLocation variant(String variant, Set<String> properties) {
    Predicate<JsonNode> fits =
        sample ->
            sample.has(ValueMatcher.VARIANT)
                ? names(sample.get(ValueMatcher.VARIANT).asText(), variant)
                : sample.size() == properties.size()
                    && Json.keys(sample).stream()
                        .allMatch(key -> Names.match(key, properties) != null);
    return new SymbolicInputLocation(
        id + "@" + variant.replaceAll("\\W", "_"),
        name,
        keys,
        samples.stream().filter(fits).toList());
  }

  /** Whether a state's name for a class, full or simple, is that of a variant. */
  static boolean names(String written, String variant) {
    return written.equals(variant)
        || Names.key(written.replaceFirst(".*[.$]", "")).equals(Names.key(variant));
  }

  String displayName() {
    return name.isEmpty() ? "the input" : name;
  }

  static boolean isAbsent(JsonNode value) {
    return value.isNull() || value.isMissingNode();
  }

  boolean isEverAbsent() {
    return samples.stream().anyMatch(SymbolicInputLocation::isAbsent);
  }

  List<JsonNode> values() {
    return samples.stream().filter(sample -> !isAbsent(sample)).toList();
  }
}
