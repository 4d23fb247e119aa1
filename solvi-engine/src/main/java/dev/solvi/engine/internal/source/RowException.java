package dev.solvi.engine.internal.source;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.calls.GivenAnswers;
import java.util.OptionalLong;

/**
 * A row, or a whole file, that cannot be read. Rows are production data, so the message quotes none
 * of it: values that would help are in {@link #detail}.
 */
public class RowException extends RuntimeException {
  private final long line;
  private final String reason;
  private final String detail;

  public RowException(String reason) {
    this(reason, "");
  }

  public RowException(String reason, String detail) {
    this(0, 0, reason, detail);
  }

  /** For a row that runs from one line to another, counted from 1. The message starts with them. */
  public RowException(long line, long lastLine, String reason, String detail) {
    super(line == 0 ? reason : place(line, lastLine) + ": " + reason);
    this.line = line;
    this.reason = reason;
    this.detail = detail;
  }

  /** Restates why a call has no answer. What is wrong with one that is given may quote it. */
  public static RowException unanswered(String problem) {
    int details = problem.indexOf(GivenAnswers.UNFIT);
    return details < 0
        ? new RowException(problem)
        : new RowException(
            problem.substring(0, details) + " does not fit",
            problem.substring(details + GivenAnswers.UNFIT.length()));
  }

  private static String place(long line, long lastLine) {
    return line == lastLine ? "line " + line : "lines " + line + " to " + lastLine;
  }

  /** Returns the message without the line, so that equal errors of many rows can be counted. */
  public String reason() {
    return reason;
  }

  /** Returns the line at which the row starts, if it is known. */
  public OptionalLong line() {
    return line == 0 ? OptionalLong.empty() : OptionalLong.of(line);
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
