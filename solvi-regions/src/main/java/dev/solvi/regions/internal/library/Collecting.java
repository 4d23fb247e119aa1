package dev.solvi.regions.internal.library;

import dev.solvi.regions.internal.machine.Call;
import dev.solvi.regions.internal.machine.Closure;
import dev.solvi.regions.internal.machine.Machine;
import dev.solvi.regions.internal.machine.Value;
import dev.solvi.regions.internal.term.Terms;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.BaseStream;
import java.util.stream.Collector;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** {@code Collectors}: those that are blind as they are, and those that can be made so. */
record Collecting(Machine machine, Carriers carriers) implements Model {
  private static final Set<String> BLIND =
      Set.of(
          "toList",
          "toUnmodifiableList",
          "counting",
          "partitioningBy",
          "mapping",
          "filtering",
          "reducing",
          "collectingAndThen",
          "minBy",
          "maxBy");
  private static final Method MAPPING =
      Jdk.method(Collectors.class, "mapping", Function.class, Collector.class);
  private static final Method REDUCING =
      Jdk.method(Collectors.class, "reducing", Object.class, Function.class, BinaryOperator.class);

  @Override
  public @Nullable Value apply(Call call) {
    if (call.form().equals("parallelStream/1")
        || (call.form().equals("parallel/1") && call.concerns(BaseStream.class))) {
      return call.concerns(BaseStream.class)
          ? call.get(0)
          : machine.invoke(Jdk.method(Collection.class, "stream"), call.arguments());
    }
    if (call.owner() != Collectors.class || !carriers.canFollow(call)) {
      return null;
    }
    return switch (call.name()) {
      case "toSet", "toUnmodifiableSet", "toCollection", "joining" ->
          carriers.carry(
              new Call(
                  MAPPING,
                  List.of(function(this::asAKey), carriers.trust(carriers.plainly(call)))));
      case "groupingBy", "toMap" -> {
        var arguments = new ArrayList<>(call.arguments());
        arguments.set(
            0,
            function(
                element ->
                    asAKey(Jdk.apply(machine, Function.class, call.get(0), List.of(element)))));
        yield carriers.carry(new Call(call.member(), arguments));
      }
      case "summingInt", "summingLong" -> {
        Value zero = Value.of(call.name().endsWith("Int") ? (Object) 0 : (Object) 0L);
        Value sum =
            Value.of(
                new Closure(
                        machine,
                        List.of(),
                        both -> machine.value(Terms.add(both.get(0).term(), both.get(1).term())))
                    .as(BinaryOperator.class));
        yield carriers.carry(
            new Call(
                REDUCING,
                List.of(
                    zero,
                    function(
                        element ->
                            Jdk.apply(machine, call.parameter(0), call.get(0), List.of(element))),
                    sum)));
      }
      default -> BLIND.contains(call.name()) ? carriers.carry(call) : null;
    };
  }

  private Value function(UnaryOperator<Value> body) {
    return Value.of(
        new Closure(machine, List.of(), given -> body.apply(given.get(0))).as(Function.class));
  }

  private Value asAKey(Value value) {
    if (!value.isSymbolic() && machine.heap().isInvolved(value)) {
      machine
          .trail()
          .gap("a " + value.type().getSimpleName() + " that depends on the input is used as a key");
    }
    return machine.pin(value);
  }
}
