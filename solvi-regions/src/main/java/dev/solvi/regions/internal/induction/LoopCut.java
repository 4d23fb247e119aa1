package dev.solvi.regions.internal.induction;

import static java.util.Objects.requireNonNull;

import dev.solvi.regions.internal.library.JdkModels;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.InterpreterAbort;
import dev.solvi.regions.internal.machine.SymbolicHeap;
import dev.solvi.regions.internal.term.Term;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One loop of one run, from where its state is made arbitrary to the end of the next round. */
final class LoopCut {
  private static final Method TO_STRING = JdkModels.method(StringBuilder.class, "toString");
  private static final Method SET_LENGTH =
      JdkModels.method(StringBuilder.class, "setLength", int.class);
  private static final Method APPEND =
      JdkModels.method(StringBuilder.class, "append", String.class);

  /** Stands for the writes to collaborators among what a loop carries. */
  static final LoopCell.Id WRITES = new LoopCell.Id("collaborators", "writes");

  private final AbstractRun run;
  private final Object site;
  private final LoopInvariant invariant;
  private final List<LoopCell> cells;
  private final List<ValueShape> shapes = new ArrayList<>();
  private final boolean writes;
  private final ChangeLog.Moment start;

  /**
   * Replaces all that the loop at a site is known to carry.
   *
   * @param variables the loop's own cells, whose writes no log shows
   */
  LoopCut(AbstractRun run, Object site, List<LoopCell> variables) {
    this.run = run;
    this.site = site;
    this.invariant = run.nextInvariant();
    this.cells = new ArrayList<>(variables);
    for (LoopCell.Id id : run.plan().carriedBy(site)) {
      Object holder = run.changes().named(id.holder());
      Optional.ofNullable(holder).map(known -> cellOf(id, known)).ifPresent(cells::add);
    }
    this.writes = run.plan().carriedBy(site).contains(WRITES);
    if (writes) {
      run.hideEarlierWrites();
    }
    var terms = new ArrayList<List<Term>>();
    for (LoopCell cell : cells) {
      ValueShape shape = cell.shape(run.plan().shapeAt(placeOf(cell)), Integer.MAX_VALUE);
      var free = new ArrayList<Term>();
      partsOf(cell, shape).forEach((id, part) -> free.add(invariant.carry(id, part)));
      shapes.add(shape);
      terms.add(free);
    }
    for (int i = 0; i < cells.size(); i++) {
      cells.get(i).write(shapes.get(i), terms.get(i));
    }
    this.start = run.changes().now();
  }

  private Object placeOf(LoopCell cell) {
    return List.of(site, cell.id());
  }

  private Map<Object, StatePart> partsOf(LoopCell cell, ValueShape shape) {
    var parts = new LinkedHashMap<Object, StatePart>();
    cell.read(shape).forEach(part -> parts.put(List.of(placeOf(cell), parts.size()), part));
    return parts;
  }

  private @Nullable LoopCell cellOf(LoopCell.Id id, Object holder) {
    SymbolicHeap heap = run.machine().heap();
    if (holder instanceof OpenList list && id.part().equals("items")) {
      return list.asCell(id);
    } else if (holder instanceof OpenTable table && id.part().equals("items")) {
      return table.asCell(id);
    } else if (holder instanceof OpenIterator iterator) {
      return iterator.asCell(id);
    } else if (holder instanceof StringBuilder) {
      return new LoopCell.Single(
          id,
          run.values(),
          () -> run.machine().invoke(TO_STRING, List.of(ConcolicValue.of(holder))),
          text -> {
            var unused =
                run.machine()
                    .invoke(SET_LENGTH, List.of(ConcolicValue.of(holder), ConcolicValue.of(0)));
            unused = run.machine().invoke(APPEND, List.of(ConcolicValue.of(holder), text));
          });
    } else if (id.part() instanceof Field field) {
      return new LoopCell.Single(
          id, run.values(), () -> heap.get(holder, field), value -> heap.set(holder, field, value));
    } else if (id.part() instanceof Integer index && index < Array.getLength(holder)) {
      return new LoopCell.Single(
          id,
          run.values(),
          () -> heap.element(holder, index),
          value -> heap.setElement(holder, index, value));
    }
    return null;
  }

  /** Ends the run at the end of the round, and returns what to throw. */
  InterpreterAbort comeRound() {
    int known = run.plan().changes();
    List<ChangeLog.Change> missed =
        run.changes().since(start).stream().filter(change -> !isCarried(change)).toList();
    missed.forEach(this::learn);
    var values = new HashMap<Object, StatePart>();
    boolean fits = true;
    for (int i = 0; i < cells.size(); i++) {
      LoopCell cell = cells.get(i);
      ValueShape shape = cell.shape(shapes.get(i), start.births());
      if (shape.equals(shapes.get(i))) {
        values.putAll(partsOf(cell, shape));
      } else {
        fits = false;
        run.plan().widen(placeOf(cell), shape);
      }
    }
    if (!fits || !missed.isEmpty() || run.plan().changes() != known) {
      return run.refuse("a round changes what the loop is not known to carry");
    }
    invariant.cameRound(values);
    return run.end();
  }

  private LoopCell.@Nullable Id idOf(ChangeLog.Change change) {
    Object name = run.changes().nameOf(change.holder());
    return name == null ? null : new LoopCell.Id(name, change.part());
  }

  private boolean isCarried(ChangeLog.Change change) {
    return change.part().equals(WRITES)
        ? writes
        : cells.stream().anyMatch(cell -> cell.id().equals(idOf(change)));
  }

  private void learn(ChangeLog.Change change) {
    LoopCell.Id id = idOf(change);
    Object holder = change.holder();
    if (change.part().equals(WRITES)) {
      run.plan().carry(site, WRITES);
    } else if (id != null && holder != null && cellOf(id, holder) != null) {
      run.plan().carry(site, id);
    } else if (id != null
        && holder != null
        && (holder.getClass() == ArrayList.class
            || OpenTableModel.CLASSES.contains(holder.getClass()))) {
      run.plan().replace(requireNonNull(run.changes().originOf(holder)));
    }
  }
}
