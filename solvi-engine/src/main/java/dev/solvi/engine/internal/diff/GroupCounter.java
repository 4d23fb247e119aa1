package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.diff.impact.Amounts;
import dev.solvi.engine.internal.source.DecisionPlace;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Counts things by a key, each with its first few examples, in bounded memory. The result does not
 * depend on the order of adding, nor on how the things were divided among counters that are merged.
 */
final class GroupCounter<K> {
  private static final int MAX_KEYS = 1000;
  static final int MAX_EXAMPLES = 3;

  /**
   * Where a counted thing stands.
   *
   * @param number of its decision in the baseline
   * @param rank among the things of that decision
   * @param values what may be shown of it; perhaps nothing
   */
  record Occurrence(long number, int rank, String place, String values) {
    static final Comparator<Occurrence> IN_ORDER =
        Comparator.comparingLong(Occurrence::number).thenComparingInt(Occurrence::rank);

    @Override
    public String toString() {
      return values.isEmpty() ? place : place + ": " + values;
    }
  }

  /** The things of one text, which stands for many others if it is an overflow key. */
  record Counted(String text, boolean overflows, long count, List<Occurrence> examples) {}

  /** The things of one key, and how far their numbers moved. */
  static final class Group {
    final NavigableSet<Occurrence> examples = new TreeSet<>(Occurrence.IN_ORDER);
    final ShiftHistogram shifts = new ShiftHistogram();
    long count;
    BigDecimal base = BigDecimal.ZERO;
    BigDecimal shift = BigDecimal.ZERO;

    private @Nullable String currency;

    /** Whether its numbers are in several currencies, and so have no total. */
    boolean isMixed() {
      return Amounts.MIXED.equals(currency);
    }

    /** Returns the currency of its numbers; empty if they have none. */
    String currency() {
      return currency == null ? "" : currency;
    }

    void addShift(BigDecimal from, BigDecimal moved, String unit) {
      currency = Amounts.joined(currency, unit);
      base = base.add(from);
      shift = shift.add(moved);
      shifts.add(from, moved);
    }

    private void merge(Group other) {
      count += other.count;
      currency = other.currency == null ? currency : Amounts.joined(currency, other.currency);
      base = base.add(other.base);
      shift = shift.add(other.shift);
      shifts.merge(other.shifts);
      other.examples.forEach(this::offer);
    }

    private Counted counted(String text, boolean overflows) {
      return new Counted(text, overflows, count, List.copyOf(examples));
    }

    private void offer(Occurrence example) {
      examples.add(example);
      if (examples.size() > MAX_EXAMPLES) {
        examples.pollLast();
      }
    }
  }

  private final Map<K, Group> groups = new HashMap<>();
  private final Map<K, Group> overflow = new HashMap<>();
  private final Comparator<K> priority;
  private final UnaryOperator<K> overflowKey;

  /**
   * Of too many keys the first by priority are kept, and each other is replaced by its overflow
   * key.
   */
  GroupCounter(Comparator<K> priority, UnaryOperator<K> overflowKey) {
    this.priority = priority;
    this.overflowKey = overflowKey;
  }

  /** Returns a counter by texts, of which too many become one. */
  static GroupCounter<String> ofTexts(String others) {
    return new GroupCounter<>(Comparator.<String>naturalOrder(), text -> others);
  }

  /** Returns all that a counter of texts holds. */
  static List<Counted> contentOf(GroupCounter<String> counter) {
    var all = new ArrayList<Counted>();
    counter.groups.forEach((text, group) -> all.add(group.counted(text, false)));
    counter.overflow.forEach((text, group) -> all.add(group.counted(text, true)));
    return all;
  }

  /** Adds the content of another counter of texts. */
  static void addTo(GroupCounter<String> counter, List<Counted> content) {
    for (Counted counted : content) {
      var group = new Group();
      group.count = counted.count;
      group.examples.addAll(counted.examples);
      counter.add(counted.overflows ? counter.overflow : counter.groups, counted.text, group);
    }
    counter.trimIfAbove(2 * MAX_KEYS);
  }

  Group count(K key, DecisionPlace place, int rank, String values) {
    trimIfAbove(2 * MAX_KEYS);
    Group group = groups.computeIfAbsent(key, unused -> new Group());
    group.count++;
    if (group.examples.size() < MAX_EXAMPLES || place.number() <= group.examples.last().number()) {
      group.offer(new Occurrence(place.number(), rank, place.text(), values));
    }
    return group;
  }

  void merge(GroupCounter<K> other) {
    other.groups.forEach((key, group) -> add(groups, key, group));
    other.overflow.forEach((key, group) -> add(overflow, key, group));
    trimIfAbove(2 * MAX_KEYS);
  }

  /** A key that is dropped has enough others before it, so it could never have been kept. */
  private void trimIfAbove(int size) {
    if (groups.size() > size) {
      for (K key : groups.keySet().stream().sorted(priority).skip(MAX_KEYS).toList()) {
        add(overflow, overflowKey.apply(key), requireNonNull(groups.remove(key)));
      }
    }
  }

  private void add(Map<K, Group> to, K key, Group group) {
    to.computeIfAbsent(key, unused -> new Group()).merge(group);
  }

  /**
   * Returns what is made of each group: the largest first, and of equals the one that came first.
   */
  <T> List<T> map(BiFunction<K, Group, T> mapper) {
    trimIfAbove(MAX_KEYS);
    Comparator<Group> largestFirst =
        Comparator.<Group>comparingLong(group -> -group.count)
            .thenComparing(group -> group.examples.first(), Occurrence.IN_ORDER);
    return Stream.concat(groups.entrySet().stream(), overflow.entrySet().stream())
        .sorted(Map.Entry.comparingByValue(largestFirst))
        .map(group -> mapper.apply(group.getKey(), group.getValue()))
        .toList();
  }
}
