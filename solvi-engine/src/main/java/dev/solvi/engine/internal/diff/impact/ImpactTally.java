package dev.solvi.engine.internal.diff.impact;

import dev.solvi.engine.internal.diff.impact.ImpactSample.AmountCell;
import dev.solvi.engine.internal.diff.impact.ImpactSample.Cell;
import dev.solvi.engine.internal.diff.impact.ImpactSample.Mark;
import dev.solvi.engine.internal.diff.impact.ImpactSample.Move;
import dev.solvi.engine.internal.diff.impact.ImpactSample.SegmentCurrency;
import dev.solvi.engine.internal.diff.impact.ImpactSample.Series;
import dev.solvi.engine.internal.diff.impact.ImpactSample.Sum;
import dev.solvi.engine.internal.diff.impact.ImpactSample.Totals;
import dev.solvi.engine.internal.report.ValueDisclosure;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Adds up samples exactly, in bounded memory. However they are divided among tallies, merging those
 * gives the tally of all. Not thread-safe.
 */
public final class ImpactTally {
  /** What a tally holds, each map with how coarse its keys are. It is not fit to be shown. */
  public record Content(
      Map<Move, Long> moves,
      int movesLevel,
      Map<Series, Totals> numbers,
      int numbersLevel,
      Map<Cell, Long> cells,
      int cellsLevel,
      Map<AmountCell, Sum> amounts,
      int amountsLevel,
      Map<SegmentCurrency, Long> currencies,
      int currenciesLevel,
      Map<Mark, Long> marks) {}

  final CoarseningMap<Move, Long> moves = new CoarseningMap<>(Long::sum, List.of());
  final CoarseningMap<Series, Totals> numbers = new CoarseningMap<>(Totals::plus, List.of());
  final CoarseningMap<Cell, Long> cells =
      new CoarseningMap<>(Long::sum, List.of(cell -> new Cell(List.of(), cell.fate())));
  final CoarseningMap<AmountCell, Sum> amounts =
      new CoarseningMap<>(
          Sum::plus,
          List.of(
              cell ->
                  new AmountCell(
                      cell.field(), cell.currency(), List.of(), cell.changed(), cell.moves())));
  final CoarseningMap<SegmentCurrency, Long> currencies = new CoarseningMap<>(Long::sum, List.of());
  private final Map<Mark, Long> marks = new HashMap<>();

  /** Counts one decision. */
  public void add(ImpactSample sample) {
    sample.moves.forEach(move -> moves.add(move, 1L));
    sample.numbers.forEach(numbers::add);
    cells.add(sample.cell, 1L);
    for (Series series : sample.numbers.keySet()) {
      if (!series.currency().isEmpty() && !sample.segments().isEmpty()) {
        currencies.add(new SegmentCurrency(sample.segments(), series.currency()), 1L);
      }
    }
    sample.amounts.forEach(amounts::add);
    sample.marks.forEach(mark -> marks.merge(mark, 1L, Long::sum));
  }

  /** Adds all that another tally has counted. */
  public void merge(Content other) {
    moves.merge(other.moves, other.movesLevel);
    numbers.merge(other.numbers, other.numbersLevel);
    cells.merge(other.cells, other.cellsLevel);
    amounts.merge(other.amounts, other.amountsLevel);
    currencies.merge(other.currencies, other.currenciesLevel);
    other.marks.forEach((mark, count) -> marks.merge(mark, count, Long::sum));
  }

  /** Returns a view that holds until more is added. */
  public Content content() {
    return new Content(
        moves.values(),
        moves.level(),
        numbers.values(),
        numbers.level(),
        cells.values(),
        cells.level(),
        amounts.values(),
        amounts.level(),
        currencies.values(),
        currencies.level(),
        marks);
  }

  /** Whether the tables of segments may have a count to hide. */
  public boolean hasSmallSegments() {
    return cells.values().entrySet().stream()
        .anyMatch(
            cell ->
                !cell.getKey().segment().isEmpty()
                    && cell.getValue() < ValueDisclosure.SMALLEST_CROWD);
  }

  long count(Mark.Kind kind, String name) {
    return marks.getOrDefault(new Mark(kind, name), 0L);
  }

  /** Returns how many decisions there are in some cells. */
  long count(Predicate<Cell> which) {
    return cells.values().entrySet().stream()
        .filter(cell -> which.test(cell.getKey()))
        .mapToLong(Map.Entry::getValue)
        .sum();
  }

  /** Returns how many decisions have a true outcome. */
  long labelled() {
    return marks.entrySet().stream()
        .filter(mark -> mark.getKey().name().equals(ImpactPlan.TRUTH))
        .mapToLong(Map.Entry::getValue)
        .sum();
  }
}
