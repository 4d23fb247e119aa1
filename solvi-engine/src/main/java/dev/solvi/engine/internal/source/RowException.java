package dev.solvi.engine.internal.source;

import static java.util.Objects.requireNonNull;

import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A row, or a whole file, that cannot be read. Rows are production data, so the message quotes none
 * of it: what would help but might leak is kept apart.
 */
public class RowException extends RuntimeException {
  private static final Pattern PLACE = Pattern.compile("^lines? (\\d+)( to \\d+)?[:,] ");

  private final String detail;

  public RowException(String message) {
    this(message, "");
  }

  public RowException(String message, String detail) {
    super(message);
    this.detail = detail;
  }

  /**
   * Returns the message without the line that it may start with, so that like faults can be
   * counted.
   */
  public String reason() {
    return PLACE.matcher(getMessage()).replaceFirst("");
  }

  /** Returns the line that the message starts with, if it does. */
  public OptionalLong line() {
    Matcher place = PLACE.matcher(getMessage());
    return place.find() ? OptionalLong.of(Long.parseLong(place.group(1))) : OptionalLong.empty();
  }

  /** Returns what may be shown only under {@code solvi.showValues}; perhaps nothing. */
  public String detail() {
    return detail;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
