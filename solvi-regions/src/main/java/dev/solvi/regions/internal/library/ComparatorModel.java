package dev.solvi.regions.internal.library;

import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.LibraryCall;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Terms;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Comparators whose comparisons are interpreted, and the calls that use the natural order. */
record ComparatorModel(SymbolicMachine machine) implements LibraryModel {
  private static final Method COMPARE =
      JdkModels.method(Comparator.class, "compare", Object.class, Object.class);
  private static final Method COMPARE_TO =
      JdkModels.method(Comparable.class, "compareTo", Object.class);

  @Override
  public @Nullable ConcolicValue apply(LibraryCall call) {
    if (call.owner() == Comparator.class) {
      return comparator(call);
    }
    if (call.arguments().isEmpty()
        || !call.owner().getPackageName().startsWith("java.util")
        || !machine.heap().dependsOnInput(call.get(0))) {
      return null;
    }
    ConcolicValue first = call.get(0);
    return switch (call.owner().getSimpleName() + "." + call.form()) {
      case "Stream.sorted/1" ->
          machine.invoke(
              JdkModels.method(Stream.class, "sorted", Comparator.class),
              List.of(first, natural()));
      case "Stream.distinct/1" ->
          machine.invoke(
              JdkModels.method(Stream.class, "filter", Predicate.class),
              List.of(first, firstOccurrence()));
      case "Collections.sort/1", "Collections.min/1", "Collections.max/1" ->
          machine.invoke(
              JdkModels.method(Collections.class, call.name(), call.parameter(0), Comparator.class),
              List.of(first, natural()));
      default -> null;
    };
  }

  private @Nullable ConcolicValue comparator(LibraryCall call) {
    return switch (call.name()) {
      case "naturalOrder" -> natural();
      case "reverseOrder" -> comparing(List.of(), (a, b) -> compare(natural(), b, a));
      case "reversed" -> comparing(call.arguments(), (a, b) -> compare(call.get(0), b, a));
      case "comparing", "comparingInt", "comparingLong", "comparingDouble" -> byKey(call, 0);
      case "thenComparing", "thenComparingInt", "thenComparingLong", "thenComparingDouble" -> {
        ConcolicValue next = call.parameter(1) == Comparator.class ? call.get(1) : byKey(call, 1);
        yield comparing(
            call.arguments(),
            (a, b) -> {
              ConcolicValue order = compare(call.get(0), a, b);
              return machine.decide(Conditions.equal(order.term(), Terms.of(0)))
                  ? compare(next, a, b)
                  : order;
            });
      }
      default -> null;
    };
  }

  private ConcolicValue byKey(LibraryCall call, int at) {
    ConcolicValue order = call.count() > at + 1 ? call.get(at + 1) : natural();
    UnaryOperator<ConcolicValue> key =
        element -> JdkModels.apply(machine, call, at, List.of(element));
    return comparing(call.arguments(), (a, b) -> compare(order, key.apply(a), key.apply(b)));
  }

  private ConcolicValue natural() {
    return comparing(List.of(), (a, b) -> machine.invoke(COMPARE_TO, List.of(a, b)));
  }

  private ConcolicValue compare(ConcolicValue comparator, ConcolicValue a, ConcolicValue b) {
    return machine.invoke(COMPARE, List.of(comparator, a, b));
  }

  private ConcolicValue comparing(List<ConcolicValue> parts, BinaryOperator<ConcolicValue> body) {
    return machine.lambda(Comparator.class, parts, both -> body.apply(both.get(0), both.get(1)));
  }

  private ConcolicValue firstOccurrence() {
    var seen = new ArrayList<ConcolicValue>();
    Predicate<ConcolicValue> isNew =
        value ->
            seen.stream().noneMatch(other -> machine.decide(machine.library().equal(value, other)))
                && seen.add(value);
    return machine.lambda(
        Predicate.class, List.of(), given -> ConcolicValue.of(isNew.test(given.get(0))));
  }
}
