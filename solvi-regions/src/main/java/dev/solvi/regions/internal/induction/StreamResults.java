package dev.solvi.regions.internal.induction;

import static dev.solvi.regions.internal.library.JdkModels.method;

import dev.solvi.regions.internal.library.JdkModels;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.LibraryCall;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The calls that end an {@link OpenStream}. */
final class StreamResults {
  private final AbstractRun run;
  private final SymbolicMachine machine;
  private final IdentityHashMap<Object, LibraryCall> collectors = new IdentityHashMap<>();

  StreamResults(AbstractRun run) {
    this.run = run;
    this.machine = run.machine();
  }

  /** Notes the call of {@code Collectors} that has made a collector. */
  void noteCollector(ConcolicValue collector, LibraryCall maker) {
    collectors.put(collector.nonNull(), maker);
  }

  /** Calls the argument at an index as the functional interface that its parameter has. */
  ConcolicValue apply(LibraryCall call, int index, ConcolicValue... arguments) {
    return JdkModels.apply(machine, call, index, List.of(arguments));
  }

  ConcolicValue of(LibraryCall call, OpenStream stream) {
    var end = new End(run.site(), stream);
    int last = call.count() - 1;
    if (last > 0 && !call.is("contains/2") && call.get(last).isNull()) {
      throw run.refuse(call + " is given null");
    }
    Predicate<ConcolicValue> test = item -> machine.decide(apply(call, 1, item).term());
    BinaryOperator<ConcolicValue> combine = (a, b) -> apply(call, last, a, b);
    return switch (call.form()) {
      case "forEach/2", "forEachOrdered/2" -> end.each(item -> apply(call, 1, item));
      case "anyMatch/2" -> ConcolicValue.of(end.first(test) != null);
      case "noneMatch/2" -> ConcolicValue.of(end.first(test) == null);
      case "allMatch/2" -> ConcolicValue.of(end.first(test.negate()) == null);
      case "contains/2" ->
          ConcolicValue.of(
              end.first(item -> machine.decide(machine.library().equal(call.get(1), item)))
                  != null);
      case "findFirst/1", "findAny/1" -> optional(call, end.first(item -> true));
      case "count/1" -> {
        Term known = stream.knownCount();
        yield known != null
            ? machine.value(known)
            : end.sum(Sort.LONG, item -> ConcolicValue.of(1L));
      }
      case "sum/1" ->
          call.result() == double.class
              ? run.functions().ofAList("sum", end.list(), double.class)
              : end.sum(Sort.of(call.result()), item -> item);
      case "average/1" -> average(call, end.list());
      case "reduce/3" -> end.fold(call.get(1), combine);
      case "reduce/2" -> optional(call, end.reduce(combine));
      case "min/1", "max/1" -> optional(call, end.reduce((a, b) -> extreme(call.name(), a, b)));
      case "min/2", "max/2" ->
          optional(call, end.reduce((a, b) -> keepsFirst(call, combine.apply(a, b)) ? a : b));
      case "toList/1" -> ConcolicValue.of(end.list().immutableBy(call.toString()));
      case "collect/2" -> collect(collectors.get(call.get(1).nonNull()), end);
      default -> throw run.refuse(call + " is not followed for streams of any length");
    };
  }

  private ConcolicValue collect(@Nullable LibraryCall collector, End end) {
    if (collector == null || collector.arguments().stream().anyMatch(ConcolicValue::isNull)) {
      throw run.refuse("a collector is not known");
    }
    return switch (collector.name()) {
      case "toList" -> ConcolicValue.of(end.list());
      case "toSet" -> {
        var set = new OpenTable(run, HashSet.class, end.site);
        var unused = end.each(set::add);
        yield set.held();
      }
      case "counting" -> end.sum(Sort.LONG, item -> ConcolicValue.of(1L));
      case "summingInt" -> end.sum(Sort.INT, item -> apply(collector, 0, item));
      case "summingLong" -> end.sum(Sort.LONG, item -> apply(collector, 0, item));
      case "joining" -> {
        List<Term> separators = collector.arguments().stream().map(ConcolicValue::term).toList();
        yield run.functions().ofAList(List.of("joining", separators), end.list(), String.class);
      }
      default -> throw run.refuse(collector + " is not followed for streams of any length");
    };
  }

  private ConcolicValue average(LibraryCall call, OpenList items) {
    boolean none = machine.decide(Conditions.equal(items.length(), Terms.of(0)));
    return optional(call, none ? null : run.functions().ofAList("average", items, double.class));
  }

  private boolean keepsFirst(LibraryCall call, ConcolicValue order) {
    Term zero = Terms.of(0);
    return machine.decide(
        call.name().equals("max")
            ? Conditions.atMost(zero, order.term())
            : Conditions.atMost(order.term(), zero));
  }

  private ConcolicValue extreme(String name, ConcolicValue a, ConcolicValue b) {
    Class<?> type = MethodType.methodType(a.type()).unwrap().returnType();
    return machine.invoke(method(Math.class, name, type, type), List.of(a, b));
  }

  /** Leaves it to the usual models to hold a value, by making a stream of it. */
  private ConcolicValue optional(LibraryCall call, @Nullable ConcolicValue value) {
    if (value == null) {
      return machine.invoke(method(call.result(), "empty"), List.of());
    } else if (call.result() == Optional.class) {
      return machine.invoke(method(Optional.class, "of", Object.class), List.of(value));
    }
    Class<?> type = MethodType.methodType(value.type()).unwrap().returnType();
    Class<?> streams =
        type == int.class
            ? IntStream.class
            : type == long.class ? LongStream.class : DoubleStream.class;
    ConcolicValue one = machine.invoke(method(streams, "of", type), List.of(value));
    return machine.invoke(method(streams, "findFirst"), List.of(one));
  }

  /** The ways to go through a stream, which ends at a site. */
  private final class End {
    private final Object site;
    private final OpenStream stream;

    End(Object site, OpenStream stream) {
      this.site = site;
      this.stream = stream;
    }

    private void all(ConcolicValue[] state, Consumer<ConcolicValue> step) {
      Predicate<ConcolicValue> takesAll =
          item -> {
            step.accept(item);
            return true;
          };
      stream.drain(new OpenStream.Sink(site, Collections.singletonList(state), takesAll));
    }

    ConcolicValue each(Consumer<ConcolicValue> step) {
      all(new ConcolicValue[0], step);
      return ConcolicValue.NULL;
    }

    @Nullable ConcolicValue first(Predicate<ConcolicValue> wanted) {
      var found = new ArrayList<ConcolicValue>();
      stream.drain(
          new OpenStream.Sink(site, List.of(), item -> !(wanted.test(item) && found.add(item))));
      return found.isEmpty() ? null : found.get(0);
    }

    ConcolicValue fold(ConcolicValue start, BinaryOperator<ConcolicValue> step) {
      ConcolicValue[] total = {start};
      all(total, item -> total[0] = step.apply(total[0], item));
      return total[0];
    }

    ConcolicValue sum(Sort sort, UnaryOperator<ConcolicValue> summand) {
      return fold(
          machine.value(Terms.convert(Terms.of(0), sort)),
          (total, item) -> machine.value(Terms.add(total.term(), summand.apply(item).term())));
    }

    @Nullable ConcolicValue reduce(BinaryOperator<ConcolicValue> step) {
      ConcolicValue[] state = {ConcolicValue.of(false), ConcolicValue.NULL};
      all(
          state,
          item -> {
            state[1] = machine.decide(state[0].term()) ? step.apply(state[1], item) : item;
            state[0] = ConcolicValue.of(true);
          });
      return machine.decide(state[0].term()) ? state[1] : null;
    }

    OpenList list() {
      return stream.toList(site);
    }
  }
}
