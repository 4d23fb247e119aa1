package dev.solvi.regions.internal.decision;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.Status;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.ValueMatcher;
import dev.solvi.regions.internal.decision.SymbolicResult.Change;
import dev.solvi.regions.internal.decision.SymbolicResult.Changing;
import dev.solvi.regions.internal.decision.SymbolicResult.Fields;
import dev.solvi.regions.internal.decision.SymbolicResult.Items;
import dev.solvi.regions.internal.decision.SymbolicResult.Leaf;
import dev.solvi.regions.internal.decision.SymbolicResult.Ruled;
import dev.solvi.regions.internal.decision.SymbolicResult.Threw;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Sums;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import dev.solvi.regions.internal.term.Timeline;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares symbolic results with each other, and with concrete results. */
public final class SymbolicResultMatcher {
  /** The relative tolerance within which a case accepts a double. */
  private static final double RELATIVE = 1e-9;

  private SymbolicResultMatcher() {}

  /** Returns a result's scalars. */
  public static Stream<Term> terms(SymbolicResult result) {
    if (result instanceof SymbolicResult.Writing writing) {
      return Stream.concat(terms(writing.result()), terms(writing.byCall()));
    }
    if (result instanceof Changing changing) {
      return Stream.concat(
              Stream.of(changing.result()), changing.changes().values().stream().map(Change::after))
          .flatMap(SymbolicResultMatcher::terms);
    }
    if (result instanceof Threw threw) {
      return terms(new Fields(threw.properties()));
    }
    if (result instanceof Fields fields) {
      return fields.members().values().stream().flatMap(SymbolicResultMatcher::terms);
    }
    if (result instanceof Items items) {
      return items.elements().stream().flatMap(SymbolicResultMatcher::terms);
    }
    return result instanceof Ruled ruled
        ? terms(ruled.answer())
        : result instanceof Leaf leaf ? Stream.of(leaf.term()) : Stream.empty();
  }

  /** Returns the condition on which two results differ. */
  public static Term differ(SymbolicResult a, SymbolicResult b) {
    if (a instanceof SymbolicResult.Writing x && b instanceof SymbolicResult.Writing y) {
      return Conditions.or(differ(x.result(), y.result()), differ(x.byCall(), y.byCall()));
    } else if (a instanceof SymbolicResult.Writing || b instanceof SymbolicResult.Writing) {
      return Conditions.TRUE;
    }
    if (a instanceof Changing || b instanceof Changing) {
      return Conditions.or(
          differ(withoutChanges(a), withoutChanges(b)), differ(changesOf(a), changesOf(b)));
    }
    if (a instanceof Threw x && b instanceof Threw y && x.name().equals(y.name())) {
      return differ(new Fields(x.properties()), new Fields(y.properties()));
    }
    if (a instanceof Leaf x && b instanceof Leaf y) {
      boolean unlike = x.type() != y.type() && (onlyCountsAsANumber(x) || onlyCountsAsANumber(y));
      Term values = unlike ? Conditions.TRUE : differ(x.term(), y.term());
      return Conditions.or(
          Conditions.not(Conditions.equal(x.absent(), y.absent())),
          Conditions.and(Conditions.not(x.absent()), values));
    }
    if ((a instanceof Leaf ? a : b) instanceof Leaf leaf
        && (a instanceof Leaf ? b : a).equals(new SymbolicResult.Constant(NullNode.instance))) {
      return Conditions.not(leaf.absent());
    }
    if (a instanceof Ruled x && b instanceof Ruled y && x.status() == y.status()) {
      return differ(x.answer(), y.answer());
    }
    if (a instanceof Fields x
        && b instanceof Fields y
        && x.variant().equals(y.variant())
        && x.mark().equals(y.mark())
        && x.members().keySet().equals(y.members().keySet())) {
      return Conditions.any(
          x.members().entrySet().stream()
              .map(
                  member ->
                      differ(member.getValue(), requireNonNull(y.members().get(member.getKey()))))
              .toList());
    }
    if (a instanceof Items x
        && b instanceof Items y
        && x.elements().size() == y.elements().size()) {
      return Conditions.any(
          IntStream.range(0, x.elements().size())
              .mapToObj(i -> differ(x.elements().get(i), y.elements().get(i)))
              .toList());
    }
    return Terms.of(!a.equals(b));
  }

  /**
   * Returns the condition on which two runs leave different values. A place that one of them does
   * not write keeps its value there.
   */
  public static Term differ(Map<String, Change> a, Map<String, Change> b) {
    var conditions = new ArrayList<Term>();
    a.forEach((place, change) -> conditions.add(differ(change, b.get(place))));
    b.forEach(
        (place, change) -> {
          if (!a.containsKey(place)) {
            conditions.add(differ(change, null));
          }
        });
    return Conditions.any(conditions);
  }

  /** Whether a leaf has a number for its term, but is written as a text. */
  private static boolean onlyCountsAsANumber(Leaf leaf) {
    return Timeline.includes(leaf.type()) || leaf.type() == Character.class;
  }

  private static Term differ(Change change, @Nullable Change other) {
    SymbolicResult theirs = other == null ? change.before() : other.after();
    return theirs == null ? Conditions.TRUE : differ(change.after(), theirs);
  }

  private static SymbolicResult withoutChanges(SymbolicResult result) {
    return result instanceof Changing changing ? changing.result() : result;
  }

  private static Map<String, Change> changesOf(SymbolicResult result) {
    return result instanceof Changing changing ? changing.changes() : Map.of();
  }

  private static Term differ(Term a, Term b) {
    if (a.definition().equals(b.definition())
        || (a.sort() != b.sort() && !(a.sort().isNumber() && b.sort().isNumber()))) {
      return Terms.of(a.sort() != b.sort());
    }
    if (!a.sort().isFloating() && !b.sort().isFloating()) {
      Sort common = a.sort().compareTo(b.sort()) > 0 ? a.sort() : b.sort();
      return Conditions.not(Sums.equal(Terms.convert(a, common), Terms.convert(b, common)));
    }
    Term x = Terms.convert(a, Sort.DOUBLE);
    Term y = Terms.convert(b, Sort.DOUBLE);
    Term apart =
        Conditions.or(
            Conditions.not(Conditions.equal(Conditions.isNaN(x), Conditions.isNaN(y))),
            isWellAbove(x, y),
            isWellAbove(y, x));
    return Terms.named(apart, "%s != %s", x, y);
  }

  private static Term isWellAbove(Term x, Term y) {
    return Conditions.and(
        Conditions.less(Terms.multiply(y, Terms.of(1 + RELATIVE)), x),
        Conditions.less(Terms.multiply(y, Terms.of(1 - RELATIVE)), x));
  }

  /**
   * Whether a result, computed for an input, is what the code really gave.
   *
   * @param standardMapper false if the user's own mapper wrote the answer, so that only its kind
   *     can be compared
   */
  public static boolean predicts(
      SymbolicResult result, Assignment input, ConcreteResult actual, boolean standardMapper) {
    JsonNode written = actual.details().path(MethodAnswers.WRITES);
    return result instanceof SymbolicResult.Writing writing
        ? predictsWrites(writing, input, written, standardMapper)
            && predictsChanges(writing.result(), input, actual, standardMapper)
        : written.isEmpty() && predictsChanges(result, input, actual, standardMapper);
  }

  private static boolean predictsWrites(
      SymbolicResult.Writing writing, Assignment input, JsonNode written, boolean standardMapper) {
    var real = new TreeMap<String, JsonNode>();
    for (Map.Entry<String, JsonNode> collaborator : Json.members(written)) {
      Json.members(collaborator.getValue())
          .forEach(
              method -> real.put(collaborator.getKey() + "." + method.getKey(), method.getValue()));
    }
    if (!real.keySet().equals(writing.writes().keySet())) {
      return false;
    }
    for (Map.Entry<String, List<Items>> calls : writing.writes().entrySet()) {
      JsonNode made = requireNonNull(real.get(calls.getKey()));
      if (made.size() != calls.getValue().size()) {
        return false;
      }
      for (int i = 0; standardMapper && i < made.size(); i++) {
        Items own = calls.getValue().get(i);
        ArrayNode arguments = Json.array();
        (own.elements().size() == 1 ? List.of(made.get(i)) : made.get(i)).forEach(arguments::add);
        if (!agreesWhereShown(own, input, arguments)) {
          return false;
        }
      }
    }
    return true;
  }

  /** A real write shows of a known entity only its id and its changes. */
  private static boolean agreesWhereShown(SymbolicResult own, Assignment input, JsonNode real) {
    if (own instanceof Fields fields) {
      return fields.members().entrySet().stream()
          .allMatch(
              member -> agreesWhereShown(member.getValue(), input, real.path(member.getKey())));
    } else if (own instanceof Items items && real.isArray()) {
      return items.elements().size() == real.size()
          && IntStream.range(0, real.size())
              .allMatch(i -> agreesWhereShown(items.elements().get(i), input, real.get(i)));
    }
    return !(own instanceof Leaf)
        || !real.isValueNode()
        || ValueMatcher.EXACT.agree(json(own, input, real), real);
  }

  private static boolean predictsChanges(
      SymbolicResult result, Assignment input, ConcreteResult actual, boolean standardMapper) {
    if (result instanceof Changing changing) {
      return predictsResult(changing.result(), input, actual, standardMapper);
    }
    return !actual.details().has(MethodAnswers.ARGUMENTS)
        && !actual.details().has(MethodAnswers.CHANGED)
        && predictsResult(result, input, actual, standardMapper);
  }

  private static boolean predictsResult(
      SymbolicResult result, Assignment input, ConcreteResult actual, boolean standardMapper) {
    if (actual instanceof ConcreteResult.Threw threw) {
      JsonNode properties =
          requireNonNullElseGet(threw.details().get(MethodAnswers.EXCEPTION), Json::object);
      return result instanceof Threw own
          && own.name().equals(threw.type().getName())
          && (!standardMapper
              || ValueMatcher.EXACT.agree(
                  json(new Fields(own.properties()), input, properties), properties));
    }
    if (!(actual instanceof ConcreteResult.Answered answered)
        || result instanceof SymbolicResult.Threw
        || result instanceof SymbolicResult.None) {
      return actual instanceof ConcreteResult.Refused && result == SymbolicResult.None.REFUSED;
    }
    Status status = result instanceof Ruled ruled ? ruled.status() : Status.OK;
    return status == answered.status()
        && (!standardMapper
            || ValueMatcher.EXACT.agree(json(result, input, answered.answer()), answered.answer()));
  }

  /** Takes the concrete answer, to know which objects carry their class's name in JSON. */
  static JsonNode json(SymbolicResult result, Assignment input, JsonNode real) {
    if (result instanceof Leaf leaf) {
      return input.satisfies(leaf.absent())
          ? NullNode.instance
          : Binder.standard().write(ConcolicValue.typed(input.valueOf(leaf.term()), leaf.type()));
    }
    if (result instanceof Fields fields) {
      ObjectNode object = Json.object();
      fields
          .members()
          .forEach(
              (name, member) -> {
                if (!(member instanceof SymbolicResult.Unread)) {
                  object.set(name, json(member, input, real.path(name)));
                }
              });
      return real.has(ValueMatcher.VARIANT)
          ? object.put(
              ValueMatcher.VARIANT, fields.mark().isEmpty() ? fields.variant() : fields.mark())
          : object;
    }
    if (result instanceof Items items) {
      ArrayNode array = Json.array();
      items.elements().forEach(element -> array.add(json(element, input, real.path(array.size()))));
      return array;
    }
    if (result instanceof SymbolicResult.Unread) {
      return Json.object();
    }
    return result instanceof Ruled ruled
        ? json(ruled.answer(), input, real)
        : ((SymbolicResult.Constant) result).json();
  }
}
