package dev.solvi.regions.internal.library;

import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A list in the input. Its length is branched on only as far as the code iterates. */
public final class SymbolicList extends AbstractList<@Nullable Object> {
  private final SymbolicMachine machine;

  private final IntFunction<ConcolicValue> elements;
  private final Map<Integer, ConcolicValue> made = new HashMap<>();
  private Term count;

  public SymbolicList(SymbolicMachine machine, Term count, IntFunction<ConcolicValue> elements) {
    this.machine = machine;
    this.count = count;
    this.elements = elements;
    machine.heap().markDependent(this);
  }

  Term count() {
    machine.inputs().metTheLimitOf(count);
    return count;
  }

  private boolean has(int index) {
    if (index >= count.bounds().high().intValue()) {
      machine.inputs().metTheLimitOf(count);
      return false;
    }
    return index >= 0 && !machine.decide(Conditions.atMost(count, Terms.of(index)));
  }

  @Override
  public @Nullable Object get(int index) {
    if (!has(index)) {
      throw new IndexOutOfBoundsException(index);
    }
    return machine.heap().export(made.computeIfAbsent(index, elements::apply));
  }

  @Override
  public int size() {
    return (int) IntStream.iterate(0, this::has, index -> index + 1).count();
  }

  @Override
  public boolean isEmpty() {
    return !has(0);
  }

  @Override
  public Iterator<@Nullable Object> iterator() {
    return new Iterator<>() {
      private int next;
      private int expectedChanges = modCount;

      @Override
      public boolean hasNext() {
        return modCount == expectedChanges ? has(next) : next != size();
      }

      @Override
      public @Nullable Object next() {
        if (modCount != expectedChanges) {
          throw new ConcurrentModificationException();
        }
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        return get(next++);
      }

      @Override
      public void remove() {
        SymbolicList.this.remove(--next);
        expectedChanges = modCount;
      }
    };
  }

  @Override
  public Spliterator<@Nullable Object> spliterator() {
    return Spliterators.spliteratorUnknownSize(iterator(), Spliterator.ORDERED);
  }

  @Override
  public @Nullable Object set(int index, @Nullable Object element) {
    Object old = get(index);
    machine.effects().changed(this);
    made.put(index, machine.heap().imported(element));
    return old;
  }

  @Override
  public void add(int index, @Nullable Object element) {
    resize(all -> all.add(index, machine.heap().imported(element)));
  }

  @Override
  public @Nullable Object remove(int index) {
    Object old = get(index);
    resize(all -> all.remove(index));
    return old;
  }

  /** Branches on the whole length, which is a constant from then on. */
  private void resize(Consumer<List<ConcolicValue>> change) {
    var all = new ArrayList<ConcolicValue>();
    IntStream.range(0, size()).forEach(i -> all.add(made.computeIfAbsent(i, elements::apply)));
    change.accept(all);
    made.clear();
    all.forEach(element -> made.put(made.size(), element));
    count = Terms.of(all.size());
    modCount++;
    machine.effects().changed(this);
  }
}
