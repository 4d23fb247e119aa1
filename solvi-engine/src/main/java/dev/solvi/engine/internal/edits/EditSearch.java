package dev.solvi.engine.internal.edits;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Finds the edits that turn an old answer into a new one, by delta debugging. It halves the list of
 * edits at the same places for every decision, between classes before it does within one, so
 * decisions share their hybrids. What it finds depends on nothing but the verdicts.
 */
public final class EditSearch {
  /** What a hybrid answers. */
  public enum Verdict {
    OLD,
    NEW,
    /** A third answer, or none. */
    OTHER;

    private Verdict opposite() {
      return this == OLD ? NEW : this == NEW ? OLD : OTHER;
    }
  }

  /** How many hybrids one search may ask. */
  private static final int BUDGET = 120;

  /** In a set of at most this size, edits that only undo each other are looked for. */
  private static final int FEW = 5;

  private static final class OutOfBudget extends RuntimeException {}

  private final List<Edit> edits;
  private final Function<BitSet, Verdict> experiment;
  private final Map<BitSet, Verdict> asked = new HashMap<>();
  private final BitSet all = new BitSet();

  /** The experiment must give the old answer without any edit, and the new one with all. */
  public EditSearch(List<Edit> edits, Function<BitSet, Verdict> experiment) {
    this.edits = edits;
    this.experiment = experiment;
    all.set(0, edits.size());
  }

  /** Whether one edit gives the new answer by itself, and all the others give the old one. */
  public boolean isTheOnlyCause(int edit) {
    BitSet alone = range(edit, edit + 1);
    return experiment.apply(alone) == Verdict.NEW
        && experiment.apply(minus(all, alone)) == Verdict.OLD;
  }

  /**
   * Returns the edits of a set that gives the new answer, and does not if any is taken out. If the
   * other edits give it too, such a set of theirs is added. Empty if the budget ran out.
   */
  public Optional<BitSet> causes() {
    try {
      var sets = new ArrayList<BitSet>();
      var found = new BitSet();
      do {
        BitSet more = sufficientAmong(minus(all, found));
        if (ask(minus(all, more)) == Verdict.OLD) {
          return Optional.of(more);
        }
        sets.add(more);
        found.or(more);
      } while (ask(minus(all, found)) == Verdict.NEW);
      return Optional.of(confirmed(sets));
    } catch (OutOfBudget e) {
      return Optional.empty();
    }
  }

  private BitSet sufficientAmong(BitSet open) {
    return pruned(needed(new BitSet(), open, 0, edits.size()));
  }

  /**
   * Half of a refactoring may give the new answer by accident. So a set counts only if one of its
   * edits has to be taken out of the new build to get the old answer back.
   */
  private BitSet confirmed(List<BitSet> sets) {
    BitSet undone =
        new EditSearch(edits, out -> experiment.apply(minus(all, out)).opposite())
            .sufficientAmong(all);
    var confirmed = new BitSet();
    sets.stream().filter(undone::intersects).forEach(confirmed::or);
    return confirmed.isEmpty() ? undone : confirmed;
  }

  private Verdict ask(BitSet subset) {
    if (subset.isEmpty()) {
      return Verdict.OLD;
    } else if (asked.size() >= BUDGET && !asked.containsKey(subset)) {
      throw new OutOfBudget();
    }
    return asked.computeIfAbsent(subset, experiment);
  }

  /** Returns the open edits of a range that the given ones need. With all of them they suffice. */
  private BitSet needed(BitSet given, BitSet open, int from, int to) {
    if (to - from <= 1) {
      return within(open, from, to);
    }
    int middle = middle(from, to);
    BitSet left = within(open, from, middle);
    BitSet right = within(open, middle, to);
    if (right.isEmpty() || (!left.isEmpty() && ask(plus(given, left)) == Verdict.NEW)) {
      return needed(given, open, from, middle);
    } else if (left.isEmpty() || ask(plus(given, right)) == Verdict.NEW) {
      return needed(given, open, middle, to);
    }
    BitSet ofTheLeft = needed(plus(given, right), open, from, middle);
    return ask(plus(given, ofTheLeft)) == Verdict.NEW
        ? ofTheLeft
        : plus(ofTheLeft, needed(plus(given, ofTheLeft), open, middle, to));
  }

  /** Returns the widest border between two edits that is nearest to the middle of a range. */
  private int middle(int from, int to) {
    int best = from + 1;
    for (int at = from + 2; at < to; at++) {
      boolean nearer = Math.abs(from + to - 2 * at) < Math.abs(from + to - 2 * best);
      if (width(at) > width(best) || (width(at) == width(best) && nearer)) {
        best = at;
      }
    }
    return best;
  }

  private int width(int border) {
    Edit before = edits.get(border - 1);
    Edit after = edits.get(border);
    return !before.owner().equals(after.owner())
        ? 2
        : before.member().equals(after.member()) ? 0 : 1;
  }

  /** Drops what the set does not need, such as the two halves of a statement that was moved. */
  private BitSet pruned(BitSet set) {
    var smaller = new ArrayList<BitSet>();
    int size = set.cardinality();
    if (size > 2) {
      set.stream().forEach(edit -> smaller.add(range(edit, edit + 1)));
    }
    set.stream().forEach(edit -> smaller.add(minus(set, range(edit, edit + 1))));
    for (int one : size <= FEW ? set.stream().toArray() : new int[0]) {
      set.stream()
          .filter(other -> other > one)
          .mapToObj(other -> plus(range(one, one + 1), range(other, other + 1)))
          .forEach(pair -> smaller.add(minus(set, pair)));
    }
    return smaller.stream()
        .filter(subset -> ask(subset) == Verdict.NEW)
        .findFirst()
        .map(this::pruned)
        .orElse(set);
  }

  private static BitSet range(int from, int to) {
    var range = new BitSet();
    range.set(from, to);
    return range;
  }

  private static BitSet within(BitSet set, int from, int to) {
    BitSet part = range(from, to);
    part.and(set);
    return part;
  }

  private static BitSet plus(BitSet one, BitSet other) {
    var both = (BitSet) one.clone();
    both.or(other);
    return both;
  }

  private static BitSet minus(BitSet one, BitSet other) {
    var rest = (BitSet) one.clone();
    rest.andNot(other);
    return rest;
  }
}
