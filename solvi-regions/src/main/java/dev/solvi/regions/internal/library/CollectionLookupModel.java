package dev.solvi.regions.internal.library;

import static java.util.Comparator.comparing;

import dev.solvi.internal.bind.Types;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.LibraryCall;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.UsualConditions;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.Spliterator;
import java.util.function.BinaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Searches in sets, lists and maps, by a key that depends on the input or among elements that do.
 */
record CollectionLookupModel(SymbolicMachine machine) implements LibraryModel {
  private static final int MAX_KEYS = 500;

  @Override
  public @Nullable ConcolicValue apply(LibraryCall call) {
    Object receiver = call.hasReceiver() ? call.get(0).nonNull() : null;
    if (receiver instanceof SymbolicList list && call.is("size/1")) {
      return machine.value(list.count());
    }
    if (receiver instanceof SymbolicMap map) {
      return map.lookUp(call);
    }
    if (call.is("Collections.unmodifiableMap") && call.get(0).object() instanceof SymbolicMap) {
      return call.get(0);
    }

    if (call.is("contains/2", "indexOf/2", "get/2", "containsKey/2", "getOrDefault/3")
        && (receiver instanceof Collection<?> || receiver instanceof Map<?, ?>)
        && call.get(1).isNull()
        && Types.isPlatform(receiver.getClass())) {
      var unused = call.execute(); // some collections throw when they are asked for null
    }
    if (receiver instanceof SymbolicEnumSet set && call.is("contains/2")) {
      return machine.value(set.has(call.get(1)));
    }
    if (receiver instanceof Collection<?> elements && call.is("contains/2")) {
      return elements.size() > MAX_KEYS || hasCustomEquality(receiver)
          ? null
          : machine.value(Conditions.any(matches(receiver, keysOf(elements), call.get(1))));
    }
    if (receiver instanceof List<?> list && call.is("get/2") && call.get(1).isSymbolic()) {
      machine.require(
          Conditions.between(call.term(1), 0, list.size() - 1L), () -> outOfBounds(list));
      return machine.selector().select(call.term(1), 0, valuesOf(list));
    }
    if (receiver instanceof List<?> list && call.is("indexOf/2")) {
      List<ConcolicValue> positions =
          IntStream.rangeClosed(0, list.size())
              .mapToObj(i -> ConcolicValue.of(i < list.size() ? i : -1))
              .toList();
      return machine.selector().select(matches(list, valuesOf(list), call.get(1)), positions);
    }
    return receiver instanceof Map<?, ?> map
            && call.count() > 1
            && machine.heap().dependsOnInput(call.get(1))
            && map.size() <= MAX_KEYS
            && !hasCustomEquality(map)
        ? inAMap(call, map)
        : null;
  }

  private List<ConcolicValue> valuesOf(Collection<?> elements) {
    return elements.stream().map(machine.heap()::imported).toList();
  }

  /** Returns the exception of an index past the end, whose class depends on the list's. */
  private static Throwable outOfBounds(List<?> list) {
    try {
      throw new IllegalStateException("a list holds " + list.get(list.size()) + " beyond its end");
    } catch (IndexOutOfBoundsException expected) {
      return expected;
    }
  }

  private static boolean hasCustomEquality(Object container) {
    Spliterator<?> sorted = sorted(container);
    return (sorted != null && sorted.getComparator() != null)
        || container instanceof IdentityHashMap<?, ?>;
  }

  /**
   * Returns a sorted container's spliterator, which reveals the order even through an unmodifiable
   * view.
   */
  private static @Nullable Spliterator<?> sorted(Object container) {
    Object keys = container instanceof Map<?, ?> map ? map.keySet() : container;
    Spliterator<?> all =
        keys instanceof Set<?> set && !(set instanceof SymbolicEnumSet) ? set.spliterator() : null;
    return all != null && all.hasCharacteristics(Spliterator.SORTED) ? all : null;
  }

  /** Returns the keys in an order that is the same on every JVM, unlike a hash table's. */
  private List<ConcolicValue> keysOf(Collection<?> elements) {
    List<ConcolicValue> keys = valuesOf(elements);
    return elements instanceof List<?> || elements instanceof SortedSet<?>
        ? keys
        : keys.stream().sorted(comparing(key -> String.valueOf(key.object()))).toList();
  }

  private List<Term> matches(Object container, List<ConcolicValue> keys, ConcolicValue wanted) {
    boolean byOrder = sorted(container) != null;
    return keys.stream()
        .map(
            key ->
                byOrder && key.isScalar() && key.sort() == Sort.DECIMAL
                    ? Conditions.equal(wanted.term(), key.term())
                    : machine.library().equal(wanted, key))
        .toList();
  }

  private @Nullable ConcolicValue inAMap(LibraryCall call, Map<?, ?> map) {
    List<ConcolicValue> keys = keysOf(map.keySet());
    Matcher nearest =
        Pattern.compile("(floor|lower|ceiling|higher)(Entry|Key)").matcher(call.name());
    if (nearest.matches() && call.get(1).sort().isOrdered()) {
      if (!machine.decide(Conditions.not(Conditions.isNaN(call.term(1))))
          || isAnOppositeZero(call.term(1), keys)) {
        return machine.heap().imported(call.execute()); // the key is fixed, and < does not order it
      }
      ConcolicValue key = nearest(keys, call.term(1), nearest.group(1));
      return key.isNull() || nearest.group(2).equals("Key")
          ? key
          : ConcolicValue.of(
              new AbstractMap.SimpleImmutableEntry<>(key.object(), map.get(key.object())));
    }
    if (!Set.of("containsKey", "get", "getOrDefault").contains(call.name())) {
      return null;
    }
    List<Term> matches = matches(map, keys, call.get(1));
    if (call.name().equals("containsKey")) {
      return machine.value(Conditions.any(matches));
    }
    if (!machine.decide(Conditions.any(matches))) {
      return call.count() == 3 ? call.get(2) : ConcolicValue.NULL;
    }
    return machine
        .selector()
        .select(
            matches,
            keys.stream().map(key -> machine.heap().imported(map.get(key.object()))).toList());
  }

  private boolean isAnOppositeZero(Term wanted, List<ConcolicValue> keys) {
    return wanted.sort().isFloating()
        && !keys.stream()
            .allMatch(
                key -> machine.decide(UsualConditions.areNoOppositeZeros(wanted, key.term())));
  }

  private ConcolicValue nearest(List<ConcolicValue> ascending, Term wanted, String how) {
    boolean below = how.equals("floor") || how.equals("lower");
    boolean strict = how.equals("lower") || how.equals("higher");
    var keys = new ArrayList<>(ascending);
    if (below) {
      Collections.reverse(keys);
    }
    BinaryOperator<Term> order = strict ? Conditions::less : Conditions::atMost;
    for (ConcolicValue key : keys) {
      if (machine.decide(
          below ? order.apply(key.term(), wanted) : order.apply(wanted, key.term()))) {
        return key;
      }
    }
    return ConcolicValue.NULL;
  }
}
