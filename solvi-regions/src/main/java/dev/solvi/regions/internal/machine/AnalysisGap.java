package dev.solvi.regions.internal.machine;

/**
 * A reason why an analysis is incomplete, such as a call that has no model.
 *
 * @param where a line of source, or the name of an input
 */
public record AnalysisGap(String where, String why) {
  @Override
  public String toString() {
    return where + ": " + why;
  }

  /** Returns the gap that a limit on time or work leaves. */
  public static AnalysisGap ofTheSearch(String limit) {
    return new AnalysisGap("the search", limit);
  }
}
