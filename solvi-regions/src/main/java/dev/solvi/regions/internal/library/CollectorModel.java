package dev.solvi.regions.internal.library;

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

/** {@code Collectors}. Those that inspect elements, such as {@code toSet}, get them concretized. */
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
    if (call.is("parallelStream/1") || (call.is("parallel/1") && call.concerns(BaseStream.class))) {
      return call.concerns(BaseStream.class)
          ? call.get(0)
          : machine.invoke(JdkModels.method(Collection.class, "stream"), call.arguments());
    }
    if (call.owner() != Collectors.class || !containers.canFollow(call)) {
      return null;
    }
    UnaryOperator<ConcolicValue> mapper =
        element -> JdkModels.apply(machine, call, 0, List.of(element));
    return switch (call.name()) {
      case "toSet", "toUnmodifiableSet", "toCollection", "joining" -> {
        ConcolicValue collector = containers.trust(containers.callConcretely(call));
        yield containers.passThrough(
            new LibraryCall(MAPPING, List.of(function(this::asAKey), collector)));
      }
      case "groupingBy", "toMap" -> {
        var arguments = new ArrayList<>(call.arguments());
        arguments.set(0, function(element -> asAKey(mapper.apply(element))));
        yield containers.passThrough(new LibraryCall(call.member(), arguments));
      }
      case "summingInt", "summingLong" -> {
        ConcolicValue zero =
            ConcolicValue.of(call.name().endsWith("Int") ? (Object) 0 : (Object) 0L);
        ConcolicValue sum = machine.lambda(BinaryOperator.class, List.of(), this::sum);
        yield containers.passThrough(
            new LibraryCall(REDUCING, List.of(zero, function(mapper), sum)));
      }
      default -> PASS_THROUGH.contains(call.name()) ? containers.passThrough(call) : null;
    };
  }

  private ConcolicValue function(UnaryOperator<ConcolicValue> body) {
    return machine.lambda(Function.class, List.of(), given -> body.apply(given.get(0)));
  }

  private ConcolicValue sum(List<ConcolicValue> both) {
    return machine.value(Terms.add(both.get(0).term(), both.get(1).term()));
  }

  private ConcolicValue asAKey(ConcolicValue value) {
    if (!value.isSymbolic() && machine.heap().dependsOnInput(value)) {
      machine.gap(
          "a " + value.type().getSimpleName() + " that depends on the input is used as a key");
    }
    return machine.concretize(value);
  }
}
