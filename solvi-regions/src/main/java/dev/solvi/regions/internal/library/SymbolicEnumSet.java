package dev.solvi.regions.internal.library;

import dev.solvi.regions.internal.machine.AbortedRun;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Term;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** A set of an enum's constants in the input, with one condition for each. */
public final class SymbolicEnumSet extends AbstractSet<Enum<?>> {
  private final SymbolicMachine machine;
  private final Map<Enum<?>, Term> members;

  public SymbolicEnumSet(SymbolicMachine machine, Map<Enum<?>, Term> members) {
    this.machine = machine;
    this.members = members;
    machine.heap().markDependent(this);
  }

  Term has(ConcolicValue wanted) {
    var options = new ArrayList<Term>();
    members.forEach(
        (constant, present) ->
            options.add(
                Conditions.and(
                    machine.library().equal(wanted, ConcolicValue.of(constant)), present)));
    return Conditions.any(options);
  }

  @Override
  public Iterator<Enum<?>> iterator() {
    List<Enum<?>> present =
        members.entrySet().stream()
            .filter(each -> machine.decide(each.getValue()))
            .<Enum<?>>map(Map.Entry::getKey)
            .toList();
    if (present.size() > 1) {
      machine.gap("the code goes through a set, whose order no input fixes");
    }
    return present.iterator();
  }

  @Override
  public int size() {
    return (int) members.values().stream().filter(machine::decide).count();
  }

  @Override
  public boolean isEmpty() {
    return !machine.decide(Conditions.any(List.copyOf(members.values())));
  }

  @Override
  public boolean add(Enum<?> constant) {
    throw new AbortedRun("the code changes a set in its input");
  }
}
