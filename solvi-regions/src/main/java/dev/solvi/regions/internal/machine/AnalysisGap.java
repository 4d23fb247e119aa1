package dev.solvi.regions.internal.machine;

/**
 * Something that keeps a result from being complete.
 *
 * @param where a line of source, or the name of an input
 */
public record AnalysisGap(String where, String why) {
  @Override
  public String toString() {
    return where + ": " + why;
  }
}
