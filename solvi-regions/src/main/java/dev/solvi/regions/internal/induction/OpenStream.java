package dev.solvi.regions.internal.induction;

import static java.util.Objects.requireNonNull;

import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A stream over a source of any length. It is run as a loop that is cut like any other, and so can
 * be paired with one. Executed code that touches it ends the run.
 */
final class OpenStream implements InvocationHandler {

  /**
   * The rest of a pipeline.
   *
   * @param site of the loop that feeds it
   * @param state all that it keeps from one item to the next
   * @param step takes an item, and returns whether it wants more
   */
  record Sink(Object site, List<ConcolicValue[]> state, Predicate<ConcolicValue> step) {
    boolean take(ConcolicValue item) {
      return step.test(item);
    }

    /** Returns a sink with a step before this one, which may keep some values of its own. */
    Sink after(Predicate<ConcolicValue> earlier, ConcolicValue... own) {
      var all = new ArrayList<>(state);
      all.add(own);
      return new Sink(site, all, earlier);
    }
  }

  /** A step of a pipeline. */
  record Stage(Kind kind, UnaryOperator<Sink> before) {
    enum Kind {
      MAPS,
      SLICES,
      DROPS,
      DISTINCT,
      FLATTENS
    }
  }

  /** Where the items are from, by an int position. */
  record Source(
      Term first,
      UnaryOperator<Term> has,
      Function<Term, ConcolicValue> itemAt,
      @Nullable OpenList list) {

    static Source of(AbstractRun run, OpenList list) {
      int version = list.version();
      UnaryOperator<Term> has =
          position -> {
            if (list.version() != version) {
              throw run.refuse("a list is changed while the code goes through it");
            }
            return Conditions.less(position, list.length());
          };
      return new Source(Terms.of(0), has, list::at, list);
    }
  }

  private final AbstractRun run;
  private final Supplier<Source> source;
  private final boolean isSorted;
  private final List<Stage> stages;
  private boolean used;

  OpenStream(AbstractRun run, Source source) {
    this(run, () -> source, false, List.of());
  }

  private OpenStream(
      AbstractRun run, Supplier<Source> source, boolean isSorted, List<Stage> stages) {
    this.run = run;
    this.source = source;
    this.isSorted = isSorted;
    this.stages = stages;
    run.changes().made(this, OpenStream.class);
  }

  static OpenStream over(AbstractRun run, OpenList list) {
    return new OpenStream(run, Source.of(run, list));
  }

  static @Nullable OpenStream behind(@Nullable Object object) {
    return object != null
            && Proxy.isProxyClass(object.getClass())
            && Proxy.getInvocationHandler(object) instanceof OpenStream stream
        ? stream
        : null;
  }

  /** Returns the object that the code holds for this stream. */
  ConcolicValue as(Class<?> type) {
    Object held = Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, this);
    run.machine().heap().markDependent(held);

    return ConcolicValue.of(held);
  }

  @Override
  public Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] arguments) {
    throw run.refuse("a stream reaches code that is not followed");
  }

  private void use() {
    if (used) {
      throw run.refuse("a stream is used twice");
    }
    used = true;
    run.changes().changed(this, "use");
  }

  OpenStream then(Stage stage) {
    use();
    if (isSorted && stage.kind() == Stage.Kind.DISTINCT) {
      throw run.refuse("the JDK compares only neighbours in a sorted stream");
    }
    return new OpenStream(
        run, source, isSorted, Stream.concat(stages.stream(), Stream.of(stage)).toList());
  }

  /** Returns a stream of the same items in order, which are taken once any of them is needed. */
  OpenStream sorted(Object site, ConcolicValue order) {
    use();
    if (isSorted || source.get().list() == null) {
      throw run.refuse("the JDK may know that this stream is sorted");
    }
    var unsorted = new OpenStream(run, source, false, stages);
    return new OpenStream(
        run,
        () -> {
          OpenList list = unsorted.toList(site);
          OpenSort.sort(run, site, list, order);
          return Source.of(run, list);
        },
        true,
        List.of());
  }

  private boolean has(Stage.Kind kind) {
    return stages.stream().anyMatch(stage -> stage.kind() == kind);
  }

  /** Returns the count if the JDK takes it from the source, without running the pipeline. */
  @Nullable Term knownCount() {
    if (has(Stage.Kind.DROPS) || has(Stage.Kind.DISTINCT) || has(Stage.Kind.FLATTENS)) {
      return null;
    }
    OpenList list = isSorted || has(Stage.Kind.SLICES) ? null : source.get().list();
    if (list == null) {
      throw run.refuse("whether count() runs this pipeline depends on the JDK");
    }
    use();
    var unused = source.get().has().apply(list.length()); // fails if the list has changed
    return Terms.convert(list.length(), Sort.LONG);
  }

  OpenList toList(Object site) {
    if (isSorted && stages.isEmpty()) {
      use();
      return requireNonNull(source.get().list());
    }
    var list = new OpenList(run);
    run.changes().made(list, site);
    drain(
        new Sink(
            site,
            List.of(),
            item -> {
              list.append(item);
              return true;
            }));
    return list;
  }

  /** Like {@link #drain}, for a stream that a {@code flatMap} has got. */
  boolean drainInto(Sink outer) {
    if (isSorted || has(Stage.Kind.FLATTENS)) {
      throw run.refuse("the JDK may take more items of this stream than are needed");
    }
    var full = new ArrayList<ConcolicValue>();
    drain(
        new Sink(
            List.of(outer.site(), "inner", outer.state().size()),
            outer.state(),
            item -> outer.take(item) || !full.add(item)));
    return full.isEmpty();
  }

  /** Sends the items to a sink for as long as it wants them. */
  void drain(Sink last) {
    use();
    SymbolicMachine machine = run.machine();
    Source items = source.get();
    Sink pipeline = last;
    for (int i = stages.size() - 1; i >= 0; i--) {
      pipeline = stages.get(i).before().apply(pipeline);
    }
    ConcolicValue[] position = {machine.value(items.first())};
    Sink sink = pipeline.after(pipeline.step(), position);

    Supplier<Term> hasMore = () -> items.has().apply(position[0].term());
    while (machine.decide(hasMore.get())) {
      LoopCut cut =
          hasMore.get().isConstant() ? null : new LoopCut(run, sink.site(), cellsOf(sink));
      Term at = position[0].term();
      if (!machine.decide(hasMore.get())
          || !sink.take(items.itemAt().apply(at))
          || machine.decide(Conditions.equal(at, Terms.of(Integer.MAX_VALUE)))) {
        break;
      }
      position[0] = machine.value(Terms.add(at, Terms.of(1)));
      if (cut != null) {
        var unused = hasMore.get(); // fails if the sink has changed the list
        throw cut.comeRound();
      }
    }
    var unused = hasMore.get();
  }

  private List<LoopCell> cellsOf(Sink sink) {
    var cells = new ArrayList<LoopCell>();
    for (ConcolicValue[] group : sink.state()) {
      for (int i = 0; i < group.length; i++) {
        int slot = i;
        cells.add(
            new LoopCell.Single(
                new LoopCell.Id("slot", cells.size()),
                run.values(),
                () -> group[slot],
                value -> group[slot] = value));
      }
    }
    return cells;
  }
}
