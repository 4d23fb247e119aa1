package dev.solvi;

import static java.util.Objects.requireNonNull;

/**
 * A place in an input text, as {@link String#substring(int, int)} counts it.
 *
 * @param source the name of the input, or of the part's parameter, that holds the text
 */
public record Quote(String source, int start, int end) {
  /** Refuses a null source. The range is checked against the text when a part returns it. */
  public Quote {
    requireNonNull(source, "source");
  }
}
