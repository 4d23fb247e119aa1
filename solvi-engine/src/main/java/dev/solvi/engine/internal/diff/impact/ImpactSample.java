package dev.solvi.engine.internal.diff.impact;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What one decision adds to the figures. It holds data, and only a tally may read it. */
public final class ImpactSample {
  /** A path in the answers of a system. */
  record Place(String system, String question) {
    static final Comparator<Place> ORDER =
        Comparator.comparing(Place::system).thenComparing(Place::question);
  }

  /** A cell of a matrix. Its answers stand in the code, or are placeholders. */
  record Move(Place place, String before, String after) {
    static final Comparator<Move> ORDER =
        Comparator.comparing(Move::place, Place.ORDER)
            .thenComparing(Move::before)
            .thenComparing(Move::after);

    boolean isChange() {
      return !before.equals(after);
    }
  }

  /** The numbers of one path and currency. */
  record Series(Place place, String currency) {}

  /** A sum over the decisions that have a value. */
  record Sum(long count, BigDecimal total) {
    static final Sum ZERO = new Sum(0, BigDecimal.ZERO);

    Sum plus(Sum other) {
      return other.count == 0 ? this : new Sum(count + other.count, total.add(other.total));
    }
  }

  /**
   * The sums of a series.
   *
   * @param count the decisions that have it on either side
   * @param moved those in which the sides differ
   */
  record Totals(Sum before, Sum after, long count, long moved) {
    static final Totals ZERO = new Totals(Sum.ZERO, Sum.ZERO, 0, 0);

    Totals plus(Totals other) {
      return new Totals(
          before.plus(other.before),
          after.plus(other.after),
          count + other.count,
          moved + other.moved);
    }
  }

  /**
   * What became of a decision.
   *
   * @param rated whether its system has the question with the favourable answer
   */
  record Fate(boolean changed, boolean rated, boolean favouredBefore, boolean favouredAfter) {}

  /** The decisions that no count tells apart. */
  record Cell(List<String> segment, Fate fate) {}

  /** That some decisions of a segment have a number in a currency. */
  record SegmentCurrency(List<String> segment, String currency) {}

  /** The decisions that no sum of an input tells apart. */
  record AmountCell(
      String field, String currency, List<String> segment, boolean changed, List<Move> moves) {}

  /** What is counted for a whole diff, by the name of a setting's field. */
  record Mark(Kind kind, String name) {
    /** What was seen. */
    enum Kind {
      SYSTEM,
      FOUND,
      UNFIT,
      RIGHT,
      WRONG,
      BETTER,
      WORSE
    }
  }

  final List<Move> moves = new ArrayList<>(4);
  final Map<Series, Totals> numbers = new HashMap<>(4);
  final Map<AmountCell, Sum> amounts = new HashMap<>(2);
  final List<Mark> marks = new ArrayList<>(4);
  final Cell cell;

  ImpactSample(Cell cell) {
    this.cell = cell;
  }

  /** Returns its segment in each field of {@code solvi.by}. */
  public List<String> segments() {
    return cell.segment();
  }
}
