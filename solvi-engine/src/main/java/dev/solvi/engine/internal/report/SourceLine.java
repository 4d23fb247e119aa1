package dev.solvi.engine.internal.report;

/**
 * A line of the user's code.
 *
 * @param location such as {@code Loan.java:52}
 * @param text empty if the source was not found
 */
public record SourceLine(String location, String text) {

  @Override
  public String toString() {
    return text.isEmpty() ? location : location + "  " + text;
  }
}
