package dev.solvi.regions.internal.decision;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.NullNode;
import dev.solvi.internal.bind.BeanProperties;
import dev.solvi.internal.bind.BindException;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.bind.Types;
import dev.solvi.regions.internal.machine.AbortedRun;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Terms;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Converts a returned value to a {@link SymbolicResult}, with the structure of its JSON. */
record ResultReader(SymbolicMachine machine) {
  private static final int MAX_DEPTH = 30;

  SymbolicResult read(ConcolicValue value) {
    return read(value, 0);
  }

  private SymbolicResult read(ConcolicValue value, int depth) {
    Object object = value.object();
    if (depth > MAX_DEPTH) {
      throw new AbortedRun("the result is nested more than " + MAX_DEPTH + " deep");
    }
    if (object == null) {
      return new SymbolicResult.Constant(NullNode.instance);
    }
    if (value.isScalar()) {
      return machine.recorder().isFollowed(value.term())
          ? new SymbolicResult.Leaf(value.term(), value.type())
          : new SymbolicResult.Leaf(Terms.of(object), value.type());
    }
    Function<@Nullable Object, SymbolicResult> part =
        each -> read(machine.heap().imported(each), depth + 1);
    if (object instanceof Optional<?> optional) {
      return part.apply(optional.orElse(null));
    }
    if (object instanceof CompletableFuture<?> future
        && future.isDone()
        && !future.isCompletedExceptionally()) {
      return part.apply(future.join());
    }
    if (object.getClass().isArray() && !(object instanceof byte[] || object instanceof char[])) {
      return new SymbolicResult.Items(
          machine.heap().elements(object).map(each -> read(each, depth + 1)).toList());
    }
    if (object instanceof Collection<?> elements) {
      Stream<SymbolicResult> results = new ArrayList<>(elements).stream().map(part);
      return new SymbolicResult.Items(
          (object instanceof Set<?> ? results.sorted(comparing(SymbolicResult::toString)) : results)
              .toList());
    }
    if (object instanceof Map<?, ?> map) {
      var members = new TreeMap<String, SymbolicResult>();
      map.forEach(
          (key, member) -> members.put(Binder.standard().write(key).asText(), part.apply(member)));
      return new SymbolicResult.Fields("", members);
    }
    return BeanProperties.outputs(Types.of(object.getClass())).isEmpty()
        ? constant(value)
        : fields(value, depth);
  }

  private SymbolicResult constant(ConcolicValue value) {
    if (machine.heap().dependsOnInput(value)) {
      machine.gap(
          "what a " + value.type().getSimpleName() + " in the result holds is not followed");
    }
    try {
      return new SymbolicResult.Constant(Binder.standard().write(value.object()));
    } catch (BindException e) {
      throw new AbortedRun("the result cannot be read: " + e.getMessage());
    }
  }

  private SymbolicResult fields(ConcolicValue value, int depth) {
    Map<String, Member> accessors = BeanProperties.accessors(value.type());
    var members = new LinkedHashMap<String, SymbolicResult>();
    for (String name : BeanProperties.outputs(Types.of(value.type())).keySet()) {
      Member accessor = requireNonNull(accessors.get(name));
      ConcolicValue member =
          accessor instanceof Method getter
              ? machine.invoke(getter, List.of(value))
              : machine.heap().get(value.nonNull(), (Field) accessor);
      members.put(name, read(member, depth + 1));
    }
    return new SymbolicResult.Fields(value.type().getSimpleName(), members);
  }
}
