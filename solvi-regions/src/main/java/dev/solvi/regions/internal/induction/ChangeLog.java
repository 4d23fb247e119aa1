package dev.solvi.regions.internal.induction;

import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** When each object of a run was made, and what was changed since. */
final class ChangeLog {
  /** The birth of an object that is from before the run, or is not known to be younger. */
  private static final int ALWAYS = -1;

  /** A write, to a holder that is null if it is no object of the run. */
  record Change(@Nullable Object holder, Object part, int birth) {}

  private final SymbolicMachine machine;
  private final List<Object> born = new ArrayList<>();
  private final IdentityHashMap<Object, Integer> births = new IdentityHashMap<>();
  private final IdentityHashMap<Object, Object> names = new IdentityHashMap<>();
  private final Map<Object, Object> named = new HashMap<>();
  private final Map<Object, Integer> counts = new HashMap<>();
  private final List<Change> changes = new ArrayList<>();

  /** A moment of the run: how many objects had been made, and how many changes. */
  record Moment(int births, int changes) {}

  ChangeLog(SymbolicMachine machine) {
    this.machine = machine;
  }

  Moment now() {
    return new Moment(born.size(), changes.size());
  }

  /** Notes a new object. Its origin, a class or a site, helps to find it again in another run. */
  void made(Object object, Object origin) {
    if (births.putIfAbsent(object, born.size()) == null) {
      born.add(object);
      Object name = List.of(origin, counts.merge(origin, 1, Integer::sum));
      names.put(object, name);
      named.put(name, object);
    }
  }

  /** Returns a part of the input, which is built late but exists from the start. */
  ConcolicValue ofTheInput(Supplier<ConcolicValue> builder) {
    int first = born.size();
    ConcolicValue value = builder.get();
    born.subList(first, born.size()).forEach(object -> births.put(object, ALWAYS));
    return value;
  }

  int birthOf(@Nullable Object object) {
    return machine.effects().isInTheInput(object) ? ALWAYS : births.getOrDefault(object, ALWAYS);
  }

  /** Returns the name of an object that the decision has made; null for any other. */
  @Nullable Object nameOf(@Nullable Object object) {
    return birthOf(object) == ALWAYS ? null : names.get(object);
  }

  /** Returns the origin that an object was noted with, under the same condition. */
  @Nullable Object originOf(@Nullable Object object) {
    return nameOf(object) instanceof List<?> name ? name.get(0) : null;
  }

  @Nullable Object named(Object name) {
    Object object = named.get(name);
    return birthOf(object) == ALWAYS ? null : object;
  }

  void changed(@Nullable Object holder, Object part) {
    changes.add(new Change(holder, part, birthOf(holder)));
  }

  /** Returns the changes since a moment to what existed then. */
  List<Change> since(Moment moment) {
    return changes.subList(moment.changes(), changes.size()).stream()
        .filter(change -> change.birth() < moment.births())
        .toList();
  }
}
