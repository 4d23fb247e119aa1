package dev.solvi.regions.internal.induction;

import dev.solvi.regions.internal.library.JdkModels;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.List;

/**
 * Sorts an {@link OpenList}. Sorting is a loop whose state is a function of the items and of the
 * comparisons so far, so two versions sort alike if they compare any two items alike.
 */
final class OpenSort implements LoopCell {
  private static final Method COMPARE =
      JdkModels.method(Comparator.class, "compare", Object.class, Object.class);
  private static final Method COMPARE_TO =
      JdkModels.method(Comparable.class, "compareTo", Object.class);

  private final ValueShape items;
  private List<Term> state;

  private OpenSort(OpenList list) {
    this.items = list.shapeOfItems(ValueShape.EMPTY, Integer.MAX_VALUE);
    this.state = list.terms(items);
  }

  /** Sorts by a comparator, or without one in the natural order. */
  static void sort(AbstractRun run, Object site, OpenList list, ConcolicValue order) {
    SymbolicMachine machine = run.machine();
    if (machine.calls().isInsideATry()) {
      throw run.refuse("a failed sort may leave its list in any order");
    }
    Term size = list.length();
    var sort = new OpenSort(list);
    if (machine.decide(Conditions.less(size, Terms.of(2)))) {
      list.requireGrowable();
      return;
    }
    var cut = new LoopCut(run, List.of(site, "sort"), List.of(sort));
    if (machine.decide(run.unknown("sorted", sort.state, boolean.class))) {
      run.functions().failIfItDoes("sort", sort.state); // the order may contradict itself
      list.requireGrowable();
      list.replaceAll(sort.items, size, run.unknown("order", sort.state, long.class));
      return;
    }
    ConcolicValue a = run.anyOf(sort.items, List.of("left", sort.state));
    ConcolicValue b = run.anyOf(sort.items, List.of("right", sort.state));
    Term result =
        (order.isNull()
                ? machine.invoke(COMPARE_TO, List.of(a, b))
                : machine.invoke(COMPARE, List.of(order, a, b)))
            .term();
    int sign =
        machine.decide(Conditions.less(result, Terms.of(0)))
            ? -1
            : machine.decide(Conditions.less(Terms.of(0), result)) ? 1 : 0;
    sort.state = List.of(sort.state.get(0), Terms.of(sign));
    throw cut.comeRound();
  }

  @Override
  public Id id() {
    return new Id("slot", 0);
  }

  @Override
  public ValueShape shape(ValueShape other, int since) {
    return items;
  }

  @Override
  public List<StatePart> read(ValueShape shape) {
    return List.of(new StatePart("sorting " + shape, long.class, state));
  }

  @Override
  public void write(ValueShape shape, List<Term> parts) {
    state = parts;
  }
}
