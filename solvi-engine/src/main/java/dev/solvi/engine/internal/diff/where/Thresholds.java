package dev.solvi.engine.internal.diff.where;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The constants of one kind in order, and the cells into which they divide all values. Each
 * constant is a cell, and so is each gap. A <i>cut</i> lies just below the cell of its number.
 */
final class Thresholds {
  /**
   * The side of a constant on which a comparison cuts: {@code x < 5} below, {@code x <= 5} above.
   */
  enum Side {
    BELOW,
    ABOVE
  }

  /** Collects constants in any order. */
  static final class Builder {
    private static final BinaryOperator<String> SHORTEST =
        BinaryOperator.minBy(Comparator.comparing(String::length).thenComparing(text -> text));

    private final TreeMap<BigDecimal, String> spellings = new TreeMap<>();
    private final TreeMap<BigDecimal, Set<Side>> compared = new TreeMap<>();

    void add(BigDecimal value, String spelling, @Nullable Side comparedOn) {
      spellings.merge(value, spelling, SHORTEST);
      if (comparedOn != null) {
        compared.computeIfAbsent(value, unused -> EnumSet.noneOf(Side.class)).add(comparedOn);
      }
    }
  }

  /** The lowest cell. */
  final int start;

  /** The cell after the highest. */
  final int end;

  private final BigDecimal[] values;
  private final String[] spellings;
  private final TreeMap<BigDecimal, Set<Side>> compared;

  Thresholds(Builder constants, int start) {
    this.values = constants.spellings.keySet().toArray(BigDecimal[]::new);
    this.spellings = constants.spellings.values().toArray(String[]::new);
    this.compared = constants.compared;
    this.start = start;
    this.end = start + 2 * values.length + 1;
  }

  List<BigDecimal> values() {
    return Stream.of(values).map(BigDecimal::stripTrailingZeros).toList();
  }

  int cellOf(BigDecimal value) {
    int found = Arrays.binarySearch(values, value);
    return start + (found >= 0 ? 2 * found + 1 : 2 * (-found - 1));
  }

  boolean has(int cell) {
    return start <= cell && cell < end;
  }

  /** Returns the cut beside a constant, or -1 if the code has no such constant. */
  int cut(BigDecimal value, Side side) {
    int cell = cellOf(value);
    return sideOf(cell) == Side.BELOW ? cell + (side == Side.ABOVE ? 1 : 0) : -1;
  }

  Side sideOf(int cut) {
    return (cut - start) % 2 == 1 ? Side.BELOW : Side.ABOVE;
  }

  /** Whether the code compares something in this way. */
  boolean isCompared(int cut) {
    return compared.getOrDefault(values[(cut - start - 1) / 2], Set.of()).contains(sideOf(cut));
  }

  boolean isWhole(int cut) {
    return isWhole(values[(cut - start - 1) / 2]);
  }

  static boolean isWhole(BigDecimal number) {
    return number.stripTrailingZeros().scale() <= 0;
  }

  String spellingAt(int cut) {
    return spellings[(cut - start - 1) / 2];
  }

  /** Words that a field lies between two cuts, of which one may be the start or the end. */
  String describe(String field, int from, int to) {
    boolean includesFrom = sideOf(from) == Side.BELOW;
    if (to == end) {
      return field + (includesFrom ? " >= " : " > ") + spellingAt(from);
    } else if (to == from + 1 && includesFrom) {
      return field + " == " + spellingAt(from);
    }
    return (from == start ? "" : spellingAt(from) + (includesFrom ? " <= " : " < "))
        + field
        + (sideOf(to) == Side.BELOW ? " < " : " <= ")
        + spellingAt(to);
  }
}
