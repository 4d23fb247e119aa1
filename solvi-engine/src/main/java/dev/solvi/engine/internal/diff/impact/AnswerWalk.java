package dev.solvi.engine.internal.diff.impact;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.diff.impact.ImpactSample.Move;
import dev.solvi.engine.internal.diff.impact.ImpactSample.Place;
import dev.solvi.engine.internal.diff.impact.ImpactSample.Series;
import dev.solvi.engine.internal.diff.impact.ImpactSample.Sum;
import dev.solvi.engine.internal.diff.impact.ImpactSample.Totals;
import dev.solvi.internal.diff.Transition;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.TypedText;
import dev.solvi.internal.json.ValuePath;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Takes the answers and numbers of one decision, path by path, into its sample. */
final class AnswerWalk {
  static final String ABSENT = "(absent)";

  private static final int MAX_DEPTH = 8;
  private static final int MAX_KEYS = 500;

  /** A path as reports name it, which remembers those below it. Thread-safe. */
  static final class Node {
    private final ValuePath path;
    private final Place place;
    private final Map<String, Node> members = new ConcurrentHashMap<>();

    Node(String system, ValuePath path) {
      this.path = path;
      this.place = new Place(system, path.toString());
    }

    private Node member(String key, Predicate<String> isCodeKey) {
      Node known = members.get(key);
      if (known != null) {
        return known;
      }
      if (!isCodeKey.test(key)) {
        return members.computeIfAbsent(
            "*", any -> new Node(place.system(), path.then(ValuePath.Segment.ANY)));
      }
      var node =
          new Node(place.system(), path.then(new ValuePath.Segment(key, ValuePath.Kind.NAME)));
      if (members.size() < MAX_KEYS) {
        members.put(key, node);
      }
      return node;
    }

    private boolean isAnyKey() {
      return path.segments().get(path.segments().size() - 1).kind() == ValuePath.Kind.ANY;
    }
  }

  /** The values of one side. */
  private record Side(Map<Place, String> answers, Map<Series, BigDecimal> numbers) {
    Side() {
      this(new HashMap<>(4), new HashMap<>(4));
    }
  }

  private final ImpactInput input;
  private final String currency;

  AnswerWalk(ImpactInput input, String currency) {
    this.input = input;
    this.currency = currency;
  }

  void addTo(ImpactSample sample, Node root) {
    var now = new Side();
    walk(root, input.after(), currency, true, now);
    if (!input.changed()) {
      now.answers.forEach((place, answer) -> sample.moves.add(new Move(place, answer, answer)));
      now.numbers.forEach((series, number) -> sample.numbers.put(series, totals(number, number)));
      return;
    }
    var then = new Side();
    walk(root, input.before(), currency, true, then);
    for (Place place : keys(then.answers, now.answers)) {
      sample.moves.add(
          new Move(
              place,
              then.answers.getOrDefault(place, ABSENT),
              now.answers.getOrDefault(place, ABSENT)));
    }
    for (Series series : keys(then.numbers, now.numbers)) {
      sample.numbers.put(series, totals(then.numbers.get(series), now.numbers.get(series)));
    }
  }

  private static <K> Set<K> keys(Map<K, ?> one, Map<K, ?> other) {
    var keys = new HashSet<>(one.keySet());
    keys.addAll(other.keySet());
    return keys;
  }

  private static Totals totals(@Nullable BigDecimal before, @Nullable BigDecimal after) {
    boolean same = before != null && after != null && before.compareTo(after) == 0;
    return new Totals(
        before == null ? Sum.ZERO : new Sum(1, before),
        after == null ? Sum.ZERO : new Sum(1, after),
        1,
        same ? 0 : 1);
  }

  /** Only a path that a decision has once has an answer. The numbers of any other are added up. */
  private void walk(Node node, JsonNode value, String outer, boolean once, Side side) {
    if (value.isObject()) {
      if (node.path.segments().size() < MAX_DEPTH) {
        boolean hasCurrency = !Amounts.beside(value, "", "").isEmpty();
        for (Map.Entry<String, JsonNode> member : Json.members(value)) {
          Node inner = node.member(member.getKey(), input.isCodeKey());
          String own = hasCurrency ? Amounts.beside(value, member.getKey(), outer) : outer;
          walk(inner, member.getValue(), own, once && !inner.isAnyKey(), side);
        }
      }
    } else if (value.isArray()) {
      value.forEach(element -> walk(node, element, outer, false, side));
    } else {
      boolean numeric =
          value.isNumber() || (value instanceof TypedText text && text.source() instanceof Number);
      BigDecimal number = numeric ? Amounts.number(value) : null;
      if (number != null) {
        side.numbers.merge(new Series(node.place, outer), number, BigDecimal::add);
      }
      if (once) {
        side.answers.put(node.place, number != null ? Transition.NUMBER : label(value));
      }
    }
  }

  private String label(JsonNode value) {
    return value.isTextual()
        ? requireNonNullElse(input.spelling().apply(value), Transition.TEXT)
        : value.isNumber()
            ? Transition.NUMBER
            : value.isBoolean() || value.isNull() ? value.asText() : ABSENT;
  }
}
