package dev.solvi.engine.internal.diff.impact;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.report.ValueDisclosure;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Lets out figures one by one, as long as no adding and subtracting of all of them gives a figure
 * about fewer than five decisions.
 *
 * <p>Each figure is a sum over cells, and so a row of zeros and ones. The rows that are out are
 * kept in reduced echelon form. If each has cells of its own, which no other row has, with five
 * decisions or more, then so has every combination of rows. That is enough, though it may hide more
 * than it must. The arithmetic is modulo a large prime.
 */
final class SubtractionAudit<C> {
  private static final long PRIME = Integer.MAX_VALUE;
  private static final int CROWD = ValueDisclosure.SMALLEST_CROWD;

  /** A row that is known anyway may be small, until another figure cuts into it. */
  private record Row(int pivot, Map<Integer, Long> terms, boolean known) {}

  private final List<C> cells;
  private final long[] sizes;
  private List<Row> rows = new ArrayList<>();

  /** Takes the number of decisions in each cell. */
  SubtractionAudit(Map<C, Long> counts) {
    // The largest first, so that a row's first cell is its best pivot.
    var names = new HashMap<C, String>();
    counts.keySet().forEach(cell -> names.put(cell, String.valueOf(cell)));
    cells =
        counts.keySet().stream()
            .sorted(
                Comparator.<C>comparingLong(cell -> -requireNonNull(counts.get(cell)))
                    .thenComparing(cell -> requireNonNull(names.get(cell))))
            .toList();
    sizes = cells.stream().mapToLong(cell -> requireNonNull(counts.get(cell))).toArray();
  }

  /** Takes note of a figure that reports have in any case. Such figures must share no cell. */
  void know(Predicate<C> figure) {
    rows = with(termsOf(figure), true);
  }

  /** Returns whether a figure may be shown, and if so takes it as shown. */
  boolean allows(Predicate<C> figure) {
    Map<Integer, Long> terms = termsOf(figure);
    long size = terms.keySet().stream().mapToLong(cell -> sizes[cell]).sum();
    if (size > 0 && size < CROWD) {
      return false;
    }
    List<Row> more = with(terms, false);
    boolean safe = more.size() == rows.size() || isSafe(more);
    rows = safe ? more : rows;
    return safe;
  }

  private Map<Integer, Long> termsOf(Predicate<C> figure) {
    var terms = new HashMap<Integer, Long>();
    for (int cell = 0; cell < sizes.length; cell++) {
      if (figure.test(cells.get(cell))) {
        terms.put(cell, 1L);
      }
    }
    return terms;
  }

  private List<Row> with(Map<Integer, Long> terms, boolean known) {
    rows.forEach(row -> eliminate(terms, row));
    if (terms.isEmpty()) {
      return rows;
    }
    int pivot = Collections.min(terms.keySet());
    long inverse =
        BigInteger.valueOf(requireNonNull(terms.get(pivot)))
            .modInverse(BigInteger.valueOf(PRIME))
            .longValue();
    terms.replaceAll((cell, factor) -> factor * inverse % PRIME);
    var added = new Row(pivot, terms, known);
    var more = new ArrayList<Row>(List.of(added));
    for (Row row : rows) {
      if (row.terms.containsKey(pivot)) {
        var rest = new HashMap<>(row.terms);
        eliminate(rest, added);
        more.add(new Row(row.pivot, rest, false));
      } else {
        more.add(row);
      }
    }
    return more;
  }

  private static void eliminate(Map<Integer, Long> terms, Row row) {
    long times = terms.getOrDefault(row.pivot, 0L);
    if (times != 0) {
      row.terms.forEach(
          (cell, factor) -> {
            long left = Math.floorMod(terms.getOrDefault(cell, 0L) - times * factor, PRIME);
            if (left == 0) {
              terms.remove(cell);
            } else {
              terms.put(cell, left);
            }
          });
    }
  }

  private boolean isSafe(List<Row> all) {
    List<Row> doubtful =
        all.stream().filter(row -> !row.known && sizes[row.pivot] < CROWD).toList();
    if (doubtful.isEmpty()) {
      return true;
    }
    // A combination with any other row has that row's pivot, which is large enough.
    int[] uses = new int[sizes.length];
    all.stream()
        .filter(row -> sizes[row.pivot] < CROWD)
        .forEach(row -> row.terms.keySet().forEach(cell -> uses[cell]++));
    return doubtful.stream()
        .allMatch(
            row ->
                row.terms.keySet().stream()
                        .filter(cell -> uses[cell] == 1)
                        .mapToLong(cell -> sizes[cell])
                        .sum()
                    >= CROWD);
  }
}
