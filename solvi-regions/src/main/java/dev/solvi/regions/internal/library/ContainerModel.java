package dev.solvi.regions.internal.library;

import dev.solvi.engine.internal.solver.SolverClassLoader;
import dev.solvi.internal.bind.Types;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.InterpretedLambda;
import dev.solvi.regions.internal.machine.InterpreterReflection;
import dev.solvi.regions.internal.machine.LibraryCall;
import dev.solvi.regions.internal.machine.SymbolicHeap;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Sort;
import java.util.AbstractCollection;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.function.Predicate;
import java.util.stream.Collector;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Calls on collections, optionals and streams that store or pass on values without inspecting them.
 * Such a call is executed, and each value regains its term by its identity when it comes back.
 */
final class ContainerModel implements LibraryModel {
  private static final Set<String> PASS_THROUGH =
      Set.of(
          ("new of ofNullable copyOf asList entry ofEntries singletonList unmodifiableList unmodifiableSet unmodifiableMap unmodifiableCollection reverse "
                  + "size isEmpty isPresent get getFirst getLast getKey getValue setValue getOrDefault containsKey first last firstEntry lastEntry firstKey lastKey "
                  + "add addAll addFirst addLast set put putAll putIfAbsent computeIfAbsent computeIfPresent compute merge push pop peek poll offer clear removeIf replaceAll "
                  + "iterator hasNext next forEach forEachOrdered keySet values entrySet subList reversed toArray stream sequential close sort "
                  + "orElse orElseGet orElseThrow or ifPresent ifPresentOrElse map flatMap filter limit skip takeWhile dropWhile concat "
                  + "anyMatch allMatch noneMatch findFirst findAny count reduce collect toList sorted min max "
                  + "apply test accept compare and negate not andThen compose completedFuture join")
              .split(" "));
  private static final List<Class<?>> HOLDERS =
      List.of(
          Collection.class,
          Map.class,
          Map.Entry.class,
          Optional.class,
          Stream.class,
          Collections.class,
          Arrays.class,
          CompletableFuture.class);

  private final SymbolicMachine machine;
  private final SymbolicHeap heap;

  /** The JDK's functions and collectors that are known not to inspect values. */
  private final Set<Object> trusted = Collections.newSetFromMap(new IdentityHashMap<>());

  ContainerModel(SymbolicMachine machine) {
    this.machine = machine;
    this.heap = machine.heap();
  }

  /** Makes a call in which nothing depends on the input. */
  ConcolicValue callConcretely(LibraryCall call) {
    List<ConcolicValue> arguments =
        IntStream.range(0, call.count())
            .mapToObj(
                i -> isOwnFunction(call, i) ? ConcolicValue.of(exported(call, i)) : call.get(i))
            .toList();
    Object result = machine.unwatched().execute(new LibraryCall(call.member(), arguments));
    boolean composes =
        call.owner().getPackageName().equals("java.util.function") || call.is("reversed/1");
    if (result != null
        && composes
        && call.arguments().stream().allMatch(each -> each.isNull() || isTrusted(each.nonNull()))) {
      trusted.add(result);
    }
    if (result != null
        && call.hasReceiver()
        && heap.isPreexisting(call.get(0).nonNull())
        && call.name().startsWith("get")) {
      heap.markPreexisting(result);
    }
    return heap.imported(result);
  }

  /** Whether the JDK would run the project's code, which may read the time or write a field. */
  private static boolean isOwnFunction(LibraryCall call, int index) {
    return Types.isPlatform(call.owner())
        && (index > 0 || !call.hasReceiver())
        && isAFunction(call.parameter(index))
        && !call.get(index).isNull()
        && call.get(index).type().getClassLoader() instanceof SolverClassLoader;
  }

  private boolean isTrusted(Object function) {
    return trusted.contains(function) || InterpretedLambda.ofProxy(function) != null;
  }

  ConcolicValue trust(ConcolicValue function) {
    trusted.add(function.nonNull());
    return function;
  }

  @Override
  public @Nullable ConcolicValue apply(LibraryCall call) {
    boolean removesByKey =
        call.name().equals("remove")
            && ((call.concerns(Map.class) && call.count() == 2)
                || call.concerns(Iterator.class)
                || call.parameter(call.count() - 1) == int.class);
    if (!holdsValues(call) || !(PASS_THROUGH.contains(call.name()) || removesByKey)) {
      return null;
    }
    boolean orders =
        Set.of("min", "max", "sort", "sorted").contains(call.name())
            && call.parameter(call.count() - 1) != Comparator.class;
    return orders || !canFollow(call) ? null : passThrough(call);
  }

  private static boolean holdsValues(LibraryCall call) {
    return Types.isPlatform(call.owner())
        && (isAFunction(call.owner())
            || call.owner() == Iterable.class
            || call.owner() == Iterator.class
            || call.owner() == ListIterator.class
            || (!call.name().equals("compare") && HOLDERS.stream().anyMatch(call::concerns)));
  }

  boolean canFollow(LibraryCall call) {
    return IntStream.range(0, call.count()).noneMatch(i -> isInspected(call, i));
  }

  private boolean isInspected(LibraryCall call, int index) {
    ConcolicValue argument = call.get(index);
    Class<?> parameter = call.parameter(index);
    if (isAFunction(parameter) || parameter == Collector.class) {
      return argument.isNull()
          || (Types.isPlatform(argument.type()) && !isTrusted(argument.nonNull()));
    }
    if (parameter != Object.class
        && !argument.isNull()
        && heap.hasDependentFields(argument.nonNull())) {
      return true; // the JDK would call its methods, and nobody would follow those
    }
    if (!heap.dependsOnInput(argument)
        || (index == 0 && call.hasReceiver())
        || argument.isNull()
        || argument.sort() == Sort.CHOICE
        || argument.sort() == Sort.BOOL) {
      return false;
    }
    if (parameter.isPrimitive()
        || (parameter.isArray() && parameter.getComponentType().isPrimitive())) {
      return true;
    }
    if (argument.object() instanceof SymbolicMap && parameter != Object.class) {
      return true; // a copy would hash keys that depend on the input
    }
    if (call.concerns(Map.class)) {
      return !Map.class.isAssignableFrom(parameter)
          && (call.hasReceiver() ? index == 1 : index % 2 == 0);
    }
    boolean fills = call.is("Collections.addAll");
    Predicate<Class<?>> goesInto =
        type -> call.concerns(type) || (fills && type.isInstance(call.get(0).object()));
    return goesInto.test(Set.class)
        || goesInto.test(PriorityQueue.class)
        || goesInto.test(PriorityBlockingQueue.class)
        || (call.hasReceiver()
            && goesInto.test(Collection.class)
            && !goesInto.test(List.class)
            && !goesInto.test(Queue.class))
        || (!Types.isPlatform(argument.type())
            && argument.object() instanceof Iterable<?>
            && parameter != Object.class
            && !(argument.object() instanceof AbstractCollection<?>));
  }

  private static boolean isAFunction(Class<?> type) {
    return type.isAnnotationPresent(FunctionalInterface.class);
  }

  private @Nullable Object exported(LibraryCall call, int index) {
    ConcolicValue argument = call.get(index);
    Class<?> type = call.parameter(index);
    return isAFunction(type) && !isTrusted(argument.nonNull())
        ? machine
            .lambda(type, List.of(argument), given -> JdkModels.apply(machine, call, index, given))
            .object()
        : heap.export(argument);
  }

  /** Makes the call, and has the functions among its arguments interpreted. */
  ConcolicValue passThrough(LibraryCall call) {
    Object result =
        InterpreterReflection.call(
            call.member(),
            IntStream.range(0, call.count()).mapToObj(i -> exported(call, i)).toList());
    if (result != null && (isAFunction(call.result()) || call.result() == Collector.class)) {
      trusted.add(result);
    }
    // Collections show what they hold; anything else may hide it.
    if (result != null
        && Types.isPlatform(result.getClass())
        && (call.is("subList/3")
            || !(result instanceof Collection<?>
                || result instanceof Map<?, ?>
                || result instanceof Optional<?>))) {
      heap.markDependent(result);
    }
    return heap.imported(result);
  }
}
