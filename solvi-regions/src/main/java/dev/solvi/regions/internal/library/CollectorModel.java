package dev.solvi.regions.internal.library;

import dev.solvi.regions.internal.machine.Closure;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.LibraryCall;
import dev.solvi.regions.internal.machine.SymbolicMachine;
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
record CollectorModel(SymbolicMachine machine, ContainerModel containers) implements LibraryModel {
  private static final Set<String> PASS_THROUGH =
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
      JdkModels.method(Collectors.class, "mapping", Function.class, Collector.class);
  private static final Method REDUCING =
      JdkModels.method(
          Collectors.class, "reducing", Object.class, Function.class, BinaryOperator.class);

  @Override
  public @Nullable ConcolicValue apply(LibraryCall call) {
    if (call.form().equals("parallelStream/1")
        || (call.form().equals("parallel/1") && call.concerns(BaseStream.class))) {
      return call.concerns(BaseStream.class)
          ? call.get(0)
          : machine.invoke(JdkModels.method(Collection.class, "stream"), call.arguments());
    }
    if (call.owner() != Collectors.class || !containers.canFollow(call)) {
      return null;
    }
    return switch (call.name()) {
      case "toSet", "toUnmodifiableSet", "toCollection", "joining" ->
          containers.passThrough(
              new LibraryCall(
                  MAPPING,
                  List.of(
                      function(this::asAKey), containers.trust(containers.callConcretely(call)))));
      case "groupingBy", "toMap" -> {
        var arguments = new ArrayList<>(call.arguments());
        arguments.set(
            0,
            function(
                element ->
                    asAKey(
                        JdkModels.apply(machine, Function.class, call.get(0), List.of(element)))));
        yield containers.passThrough(new LibraryCall(call.member(), arguments));
      }
      case "summingInt", "summingLong" -> {
        ConcolicValue zero =
            ConcolicValue.of(call.name().endsWith("Int") ? (Object) 0 : (Object) 0L);
        ConcolicValue sum =
            ConcolicValue.of(
                new Closure(
                        machine,
                        List.of(),
                        both -> machine.value(Terms.add(both.get(0).term(), both.get(1).term())))
                    .as(BinaryOperator.class));
        yield containers.passThrough(
            new LibraryCall(
                REDUCING,
                List.of(
                    zero,
                    function(
                        element ->
                            JdkModels.apply(
                                machine, call.parameter(0), call.get(0), List.of(element))),
                    sum)));
      }
      default -> PASS_THROUGH.contains(call.name()) ? containers.passThrough(call) : null;
    };
  }

  private ConcolicValue function(UnaryOperator<ConcolicValue> body) {
    return ConcolicValue.of(
        new Closure(machine, List.of(), given -> body.apply(given.get(0))).as(Function.class));
  }

  private ConcolicValue asAKey(ConcolicValue value) {
    if (!value.isSymbolic() && machine.heap().dependsOnInput(value)) {
      machine.gap(
          "a " + value.type().getSimpleName() + " that depends on the input is used as a key");
    }
    return machine.concretize(value);
  }
}
