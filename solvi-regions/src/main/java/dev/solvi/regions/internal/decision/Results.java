package dev.solvi.regions.internal.decision;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.Status;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.ValueMatcher;
import dev.solvi.regions.internal.machine.Value;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compares results: with each other, and with what really happens. */
public final class Results {
  /** As far as two doubles may be apart and yet agree in a case. */
  private static final double RELATIVE = 1e-9;

  private Results() {}

  /** Returns a result's scalars. */
  public static Stream<Term> terms(Result result) {
    if (result instanceof Result.Fields fields) {
      return fields.members().values().stream().flatMap(Results::terms);
    }
    if (result instanceof Result.Items items) {
      return items.elements().stream().flatMap(Results::terms);
    }
    return result instanceof Result.Ruled ruled
        ? terms(ruled.answer())
        : result instanceof Result.Leaf leaf ? Stream.of(leaf.term()) : Stream.empty();
  }

  /** Returns the condition on which two results differ. */
  public static Term differ(Result a, Result b) {
    if (a instanceof Result.Leaf x && b instanceof Result.Leaf y) {
      return differ(x.term(), y.term());
    }
    if (a instanceof Result.Ruled x && b instanceof Result.Ruled y && x.status() == y.status()) {
      return differ(x.answer(), y.answer());
    }
    if (a instanceof Result.Fields x
        && b instanceof Result.Fields y
        && x.variant().equals(y.variant())
        && x.members().keySet().equals(y.members().keySet())) {
      return Conditions.any(
          x.members().entrySet().stream()
              .map(
                  member ->
                      differ(member.getValue(), requireNonNull(y.members().get(member.getKey()))))
              .toList());
    }
    if (a instanceof Result.Items x
        && b instanceof Result.Items y
        && x.elements().size() == y.elements().size()) {
      return Conditions.any(
          IntStream.range(0, x.elements().size())
              .mapToObj(i -> differ(x.elements().get(i), y.elements().get(i)))
              .toList());
    }
    return Terms.of(!a.equals(b));
  }

  private static Term differ(Term a, Term b) {
    if (a.meaning().equals(b.meaning())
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
   * @param spelledAsUsual false if the user's own mapper wrote the answer, so that only its kind
   *     can be compared
   */
  public static boolean predicts(
      Result result, Assignment input, Actual actual, boolean spelledAsUsual) {
    if (actual instanceof Actual.Threw threw) {
      return result.equals(new Result.Threw(threw.type().getName()));
    }
    if (!(actual instanceof Actual.Answered answered)
        || result instanceof Result.Threw
        || result instanceof Result.None) {
      return actual instanceof Actual.Refused && result == Result.None.REFUSED;
    }
    Status status = result instanceof Result.Ruled ruled ? ruled.status() : Status.OK;
    return status == answered.status()
        && (!spelledAsUsual
            || ValueMatcher.EXACT.agree(json(result, input, answered.value()), answered.value()));
  }

  /** The real answer shows where JSON names a class. */
  private static JsonNode json(Result result, Assignment input, JsonNode real) {
    if (result instanceof Result.Leaf leaf) {
      return Binder.standard().write(Value.typed(input.valueOf(leaf.term()), leaf.type()));
    }
    if (result instanceof Result.Fields fields) {
      ObjectNode object = Json.object();
      fields
          .members()
          .forEach((name, member) -> object.set(name, json(member, input, real.path(name))));
      return real.has(ValueMatcher.VARIANT)
          ? object.put(ValueMatcher.VARIANT, fields.variant())
          : object;
    }
    if (result instanceof Result.Items items) {
      return Json.array()
          .addAll(
              items.elements().stream()
                  .map(element -> json(element, input, real.path(0)))
                  .toList());
    }
    return result instanceof Result.Ruled ruled
        ? json(ruled.answer(), input, real)
        : ((Result.Constant) result).json();
  }
}
