package dev.solvi.regions.internal.induction;

import dev.solvi.regions.internal.induction.OpenStream.Stage;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.LibraryCall;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import java.util.HashSet;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.BaseStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The calls that start an {@link OpenStream}, and those that add a step to one. */
record OpenStreamModel(AbstractRun run, OpenListModel lists, StreamResults results) {

  /** Returns the result of a call, or null if it has to do with no open stream. */
  @Nullable ConcolicValue apply(LibraryCall call) {
    if (call.is("IntStream.range", "IntStream.rangeClosed")) {
      return range(call);
    } else if (call.is("List.sort", "ArrayList.sort", "Collections.sort")) {
      return sort(call);
    } else if (call.count() == 0 || !(call.hasReceiver() || call.is("Arrays.stream", "of/1"))) {
      return null;
    }
    Object first = call.hasReceiver() || call.parameter(0).isArray() ? call.get(0).object() : null;
    OpenList list = lists.behind(first);
    if (list != null
        && call.is("stream/1", "of/1")
        && BaseStream.class.isAssignableFrom(call.result())) {
      return OpenStream.over(run, list).as(call.result());
    } else if (list != null && call.is("forEach/2", "contains/2")) {
      if (!list.immutableBy().isEmpty() && call.get(1).isNull()) {
        throw run.refuse("an immutable list may throw when it is asked for null");
      }
      return results.of(call, OpenStream.over(run, list));
    }
    OpenStream stream = OpenStream.behind(first);
    if (stream == null) {
      return null;
    }
    if (call.name().equals("sorted")) {
      ConcolicValue order =
          call.count() == 1 ? ConcolicValue.NULL : ConcolicValue.of(call.get(1).nonNull());
      return stream.sorted(run.site(), order).as(call.result());
    }
    return BaseStream.class.isAssignableFrom(call.result())
        ? stream.then(stage(call)).as(call.result())
        : results.of(call, stream);
  }

  private @Nullable ConcolicValue sort(LibraryCall call) {
    if (!(call.get(0).object() instanceof OpenList list)) {
      return null;
    }
    Object site = run.site();
    if (list.isOfTheInput()) {
      list.requireGrowable();
      list.becomeLike(OpenStream.over(run, list).toList(site));
    }
    OpenSort.sort(run, site, list, call.count() == 1 ? ConcolicValue.NULL : call.get(1));
    return ConcolicValue.NULL;
  }

  private @Nullable ConcolicValue range(LibraryCall call) {
    Term end = call.term(1);
    if (call.term(0).isConstant() && end.isConstant()) {
      return null;
    }
    UnaryOperator<Term> has =
        at -> call.name().equals("range") ? Conditions.less(at, end) : Conditions.atMost(at, end);
    var source = new OpenStream.Source(call.term(0), has, run.machine()::value, null);
    return new OpenStream(run, source).as(IntStream.class);
  }

  private Stage stage(LibraryCall call) {
    SymbolicMachine machine = run.machine();
    UnaryOperator<ConcolicValue> function = item -> results.apply(call, 1, item);
    Predicate<ConcolicValue> test = item -> machine.decide(function.apply(item).term());
    call.arguments().forEach(ConcolicValue::nonNull);
    return switch (call.name()) {
      case "map", "mapToInt", "mapToLong", "mapToDouble", "mapToObj" -> mapping(function);
      case "boxed" -> mapping(item -> item);
      case "asLongStream" -> mapping(item -> machine.cast(item, long.class));
      case "asDoubleStream" -> mapping(item -> machine.cast(item, double.class));
      case "peek" ->
          mapping(
              item -> {
                var unused = function.apply(item);
                return item;
              });
      case "filter" ->
          new Stage(
              Stage.Kind.DROPS, next -> next.after(item -> !test.test(item) || next.take(item)));
      case "takeWhile" ->
          new Stage(
              Stage.Kind.DROPS, next -> next.after(item -> test.test(item) && next.take(item)));
      case "flatMap", "flatMapToInt", "flatMapToLong", "flatMapToDouble" -> flattening(function);
      case "distinct" -> distinct(run.site());
      case "limit", "skip" -> slice(call);
      default -> throw run.refuse(call + " is not followed for streams of any length");
    };
  }

  private static Stage mapping(UnaryOperator<ConcolicValue> function) {
    return new Stage(Stage.Kind.MAPS, next -> next.after(item -> next.take(function.apply(item))));
  }

  private Stage distinct(Object site) {
    return new Stage(
        Stage.Kind.DISTINCT,
        next -> {
          var seen = new OpenTable(run, HashSet.class, site);
          return next.after(item -> !run.machine().decide(seen.add(item)) || next.take(item));
        });
  }

  private Stage flattening(UnaryOperator<ConcolicValue> function) {
    return new Stage(
        Stage.Kind.FLATTENS,
        next ->
            next.after(
                item -> {
                  ConcolicValue items = function.apply(item);
                  OpenStream inner = OpenStream.behind(items.object());
                  if (inner == null) {
                    throw run.refuse("flatMap is followed only into streams of any length");
                  }
                  return inner.drainInto(next);
                }));
  }

  private Stage slice(LibraryCall call) {
    SymbolicMachine machine = run.machine();
    Term count = call.term(1);
    boolean limits = call.name().equals("limit");
    machine.require(Conditions.atMost(Terms.of(0L), count), IllegalArgumentException::new);
    if (limits && machine.decide(Conditions.equal(count, Terms.of(0L)))) {
      throw run.refuse("a stream is limited to no items");
    }
    return new Stage(
        Stage.Kind.SLICES,
        next -> {
          ConcolicValue[] seen = {ConcolicValue.of(0L)};
          BooleanSupplier isReached = () -> machine.decide(Conditions.equal(seen[0].term(), count));
          return next.after(
              item -> {
                if (!limits && isReached.getAsBoolean()) {
                  return next.take(item);
                }
                seen[0] = machine.value(Terms.add(seen[0].term(), Terms.of(1L)));
                return !limits || (next.take(item) && !isReached.getAsBoolean());
              },
              seen);
        });
  }
}
