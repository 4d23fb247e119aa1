package dev.solvi.regions.internal.induction;

import dev.solvi.regions.internal.machine.Abstraction;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.ProgramException;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Makes the items of one run's open lists. Each index that the code reads gets variables of its
 * own, unless it equals one that this run or the other version's has read before.
 */
final class OpenItems {
  private final AbstractRun run;
  private final Map<String, OpenList.Front> inputs = new HashMap<>();
  private final Map<Object, ConcolicValue> built = new HashMap<>();

  OpenItems(AbstractRun run) {
    this.run = run;
  }

  /** Returns the items of a list in the input, whose limit counts only if it is the user's. */
  OpenList.Front of(Abstraction.InputList list, boolean capped) {
    String id = list.count().id();
    OpenList.Front known = inputs.get(id);
    if (known != null) {
      return known;
    }
    Term size = capped ? run.free().unlimited(list.count()) : Terms.of(list.count());
    // Both versions must refuse the same items, whether or not they read them.
    if (list.validated() && run.machine().decide(Conditions.less(Terms.of(0), size))) {
      var unused = run.changes().ofTheInput(list.items().get(0));
    }
    Function<Term, ConcolicValue> itemAt =
        index -> {
          ConcolicValue item = item(list, run.occasionOf(id, List.of(index)));
          return item.isDeferred()
              ? ConcolicValue.lazy(() -> run.values().placed(item.resolve(), id, index))
              : run.values().placed(item, id, index);
        };
    run.values().addList(id, itemAt);
    Supplier<ConcolicValue> any =
        () ->
            list.items().isEmpty() ? ConcolicValue.NULL : item(list, run.occasionOf(id, List.of()));
    var front =
        new OpenList.Front(size, run.free().of(List.of("items", id), long.class), itemAt, any);
    inputs.put(id, front);
    return front;
  }

  private ConcolicValue item(Abstraction.InputList list, int slot) {
    if (slot >= list.items().size()) {
      throw run.refuse("the code reads too many items of one list");
    }
    return once(
        List.of(list.count().id(), slot),
        () -> {
          try {
            return run.changes().ofTheInput(list.items().get(slot));
          } catch (ProgramException refused) {
            throw run.exclude();
          }
        });
  }

  private ConcolicValue once(Object key, Supplier<ConcolicValue> builder) {
    ConcolicValue item = built.get(key);
    if (item == null) {
      item = builder.get();
      built.put(key, item);
    }
    return item;
  }

  /** Returns the items that a loop has collected, of which only the shape is known. */
  OpenList.Front ofShape(ValueShape shape, Term size, Term token) {
    Function<List<Term>, ConcolicValue> item =
        index -> run.anyOf(shape, List.of(token, run.occasionOf(token, index)));
    return new OpenList.Front(
        size, token, index -> item.apply(List.of(index)), () -> item.apply(List.of()));
  }
}
