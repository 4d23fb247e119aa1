package dev.solvi.regions.internal.decision;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.Status;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.ValueMatcher;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compares symbolic results with each other, and with concrete results. */
public final class ResultMatcher {
  /** The relative tolerance within which a case accepts a double. */
  private static final double RELATIVE = 1e-9;

  private ResultMatcher() {}

  /** Returns a result's scalars. */
  public static Stream<Term> terms(SymbolicResult result) {
    if (result instanceof SymbolicResult.Fields fields) {
      return fields.members().values().stream().flatMap(ResultMatcher::terms);
    }
    if (result instanceof SymbolicResult.Items items) {
      return items.elements().stream().flatMap(ResultMatcher::terms);
    }
    return result instanceof SymbolicResult.Ruled ruled
        ? terms(ruled.answer())
        : result instanceof SymbolicResult.Leaf leaf ? Stream.of(leaf.term()) : Stream.empty();
  }

  /** Returns the condition on which two results differ. */
  public static Term differ(SymbolicResult a, SymbolicResult b) {
    if (a instanceof SymbolicResult.Leaf x && b instanceof SymbolicResult.Leaf y) {
      return differ(x.term(), y.term());
    }
    if (a instanceof SymbolicResult.Ruled x
        && b instanceof SymbolicResult.Ruled y
        && x.status() == y.status()) {
      return differ(x.answer(), y.answer());
    }
    if (a instanceof SymbolicResult.Fields x
        && b instanceof SymbolicResult.Fields y
        && x.variant().equals(y.variant())
        && x.members().keySet().equals(y.members().keySet())) {
      return Conditions.any(
          x.members().entrySet().stream()
              .map(
                  member ->
                      differ(member.getValue(), requireNonNull(y.members().get(member.getKey()))))
              .toList());
    }
    if (a instanceof SymbolicResult.Items x
        && b instanceof SymbolicResult.Items y
        && x.elements().size() == y.elements().size()) {
      return Conditions.any(
          IntStream.range(0, x.elements().size())
              .mapToObj(i -> differ(x.elements().get(i), y.elements().get(i)))
              .toList());
    }
    return Terms.of(!a.equals(b));
  }

  private static Term differ(Term a, Term b) {
    if (a.definition().equals(b.definition())
        || (a.sort() != b.sort() && !(a.sort().isNumber() && b.sort().isNumber()))) {
      return Terms.of(a.sort() != b.sort());
    }
    if (!a.sort().isFloating() && !b.sort().isFloating()) {
      Sort common = a.sort().compareTo(b.sort()) > 0 ? a.sort() : b.sort();
      return Conditions.not(Conditions.equal(Terms.convert(a, common), Terms.convert(b, common)));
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
    if (actual instanceof ConcreteResult.Threw threw) {
      return result.equals(new SymbolicResult.Threw(threw.type().getName()));
    }
    if (!(actual instanceof ConcreteResult.Answered answered)
        || result instanceof SymbolicResult.Threw
        || result instanceof SymbolicResult.None) {
      return actual instanceof ConcreteResult.Refused && result == SymbolicResult.None.REFUSED;
    }
    Status status = result instanceof SymbolicResult.Ruled ruled ? ruled.status() : Status.OK;
    return status == answered.status()
        && (!standardMapper
            || ValueMatcher.EXACT.agree(json(result, input, answered.value()), answered.value()));
  }

  /** Takes the concrete answer, to know which objects carry their class's name in JSON. */
  private static JsonNode json(SymbolicResult result, Assignment input, JsonNode real) {
    if (result instanceof SymbolicResult.Leaf leaf) {
      return Binder.standard().write(ConcolicValue.typed(input.valueOf(leaf.term()), leaf.type()));
    }
    if (result instanceof SymbolicResult.Fields fields) {
      ObjectNode object = Json.object();
      fields
          .members()
          .forEach((name, member) -> object.set(name, json(member, input, real.path(name))));
      return real.has(ValueMatcher.VARIANT)
          ? object.put(ValueMatcher.VARIANT, fields.variant())
          : object;
    }
    if (result instanceof SymbolicResult.Items items) {
      return Json.array()
          .addAll(
              items.elements().stream()
                  .map(element -> json(element, input, real.path(0)))
                  .toList());
    }
    return result instanceof SymbolicResult.Ruled ruled
        ? json(ruled.answer(), input, real)
        : ((SymbolicResult.Constant) result).json();
  }
}
