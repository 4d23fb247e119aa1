package dev.solvi.regions.internal.decision;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.NullNode;
import dev.solvi.internal.bind.BeanProperties;
import dev.solvi.internal.bind.BindException;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.bind.Types;
import dev.solvi.regions.internal.machine.Halt;
import dev.solvi.regions.internal.machine.Machine;
import dev.solvi.regions.internal.machine.Value;
import dev.solvi.regions.internal.term.Terms;
import java.lang.reflect.Array;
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
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes a returned value apart, as far as its JSON would show it. */
record ResultReader(Machine machine) {
  private static final int MAX_DEPTH = 30;

  Result read(Value value) {
    return read(value, 0);
  }

  private Result read(Value value, int depth) {
    Object object = value.object();
    if (depth > MAX_DEPTH) {
      throw new Halt("the result is nested more than " + MAX_DEPTH + " deep");
    }
    if (object == null) {
      return new Result.Constant(NullNode.instance);
    }
    if (value.isScalar()) {
      return machine.trail().isFollowed(value.term())
          ? new Result.Leaf(value.term(), value.type())
          : new Result.Leaf(Terms.of(object), value.type());
    }
    Function<@Nullable Object, Result> part =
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
      return new Result.Items(
          IntStream.range(0, Array.getLength(object))
              .mapToObj(i -> read(machine.heap().element(object, i), depth + 1))
              .toList());
    }
    if (object instanceof Collection<?> elements) {
      Stream<Result> results = new ArrayList<>(elements).stream().map(part);
      return new Result.Items(
          (object instanceof Set<?> ? results.sorted(comparing(Result::toString)) : results)
              .toList());
    }
    if (object instanceof Map<?, ?> map) {
      var members = new TreeMap<String, Result>();
      map.forEach(
          (key, member) -> members.put(Binder.standard().write(key).asText(), part.apply(member)));
      return new Result.Fields("", members);
    }
    return BeanProperties.outputs(Types.of(object.getClass())).isEmpty()
        ? constant(value)
        : fields(value, depth);
  }

  private Result constant(Value value) {
    if (machine.heap().isInvolved(value)) {
      machine
          .trail()
          .gap("what a " + value.type().getSimpleName() + " in the result holds is not followed");
    }
    try {
      return new Result.Constant(Binder.standard().write(value.object()));
    } catch (BindException e) {
      throw new Halt("the result cannot be read: " + e.getMessage());
    }
  }

  private Result fields(Value value, int depth) {
    Map<String, Member> accessors = BeanProperties.accessors(value.type());
    var members = new LinkedHashMap<String, Result>();
    for (String name : BeanProperties.outputs(Types.of(value.type())).keySet()) {
      Member accessor = requireNonNull(accessors.get(name));
      members.put(
          name,
          read(
              accessor instanceof Method getter
                  ? machine.invoke(getter, List.of(value))
                  : machine.heap().get(value.nonNull(), (Field) accessor),
              depth + 1));
    }
    return new Result.Fields(value.type().getSimpleName(), members);
  }
}
