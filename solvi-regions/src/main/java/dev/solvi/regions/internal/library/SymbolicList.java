package dev.solvi.regions.internal.library;

import dev.solvi.regions.internal.machine.AbortedRun;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import java.util.AbstractList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A list in the input. Its length is branched on only as far as the code iterates. */
public final class SymbolicList extends AbstractList<@Nullable Object> {
  private final SymbolicMachine machine;
  private final Term count;
  private final IntFunction<ConcolicValue> elements;
  private final Map<Integer, ConcolicValue> made = new HashMap<>();

  public SymbolicList(SymbolicMachine machine, Term count, IntFunction<ConcolicValue> elements) {
    this.machine = machine;
    this.count = count;
    this.elements = elements;
    machine.heap().markDependent(this);
  }

  Term count() {
    return count;
  }

  private boolean has(int index) {
    return index >= 0
        && index < count.bounds().high().intValue()
        && !machine.decide(Conditions.atMost(count, Terms.of(index)));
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

      @Override
      public boolean hasNext() {
        return has(next);
      }

      @Override
      public @Nullable Object next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        return get(next++);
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
    throw changed();
  }

  @Override
  public @Nullable Object remove(int index) {
    throw changed();
  }

  @Override
  public boolean removeIf(Predicate<? super @Nullable Object> filter) {
    throw changed();
  }

  private static AbortedRun changed() {
    return new AbortedRun("the code changes the length of a list in its input");
  }
}
