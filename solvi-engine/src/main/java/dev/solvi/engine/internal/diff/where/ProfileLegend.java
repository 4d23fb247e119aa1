package dev.solvi.engine.internal.diff.where;

import java.util.List;
import java.util.Map;

/**
 * What the numbers in one JVM's profiles stand for.
 *
 * @param segments for each field of {@code solvi.by}, the cell of each segment
 */
public record ProfileLegend(Map<String, OfASystem> systems, List<Map<String, Integer>> segments) {
  /**
   * The numbers of one system.
   *
   * @param thresholds a digest of the numbers and dates that its cells lie between
   * @param fields each after the one that it is a part of
   * @param constants the cell of each text
   */
  record OfASystem(
      long mark, String thresholds, List<Field> fields, Map<String, Integer> constants) {}

  /**
   * A field, as a key in another.
   *
   * @param owner the number of that other; -1 for the decision itself
   */
  record Field(int number, int owner, String key, boolean hasFractions) {}
}
