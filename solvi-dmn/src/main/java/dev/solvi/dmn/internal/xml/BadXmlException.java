package dev.solvi.dmn.internal.xml;

import static java.util.Objects.requireNonNull;

/** A file that is no XML, or not what its name promises. */
public final class BadXmlException extends RuntimeException {
  private final int line;

  public BadXmlException(int line, String message) {
    super(message);
    this.line = Math.max(1, line);
  }

  public int line() {
    return line;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
