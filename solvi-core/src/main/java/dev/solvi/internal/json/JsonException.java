package dev.solvi.internal.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.IOException;
import java.util.regex.Pattern;

/** Text that is not JSON, or JSON beyond solvi's limits. */
public final class JsonException extends IllegalArgumentException {
  private static final Pattern PARSER_JARGON =
      Pattern.compile(
          " \\((?:start marker at|for \\w+ starting at) .*|: enable `.*| \\(not recognized as one.*"
              + "|, from `StreamReadConstraints[^`]*`| \\(code [^)]*\\)",
          Pattern.DOTALL);

  private final int line;
  private final boolean aboutALimit;

  public JsonException(String message, int line) {
    this(message, line, false);
  }

  private JsonException(String message, int line, boolean aboutALimit) {
    super(message);
    this.line = line;
    this.aboutALimit = aboutALimit;
  }

  static JsonException beyondALimit(String excess, int line) {
    return new JsonException(excess + ", which is the limit", line, true);
  }

  /** Restates a parser's complaint without its talk of parser settings. */
  public static JsonException of(IOException cause, int line) {
    String message = String.valueOf(cause.getMessage());
    if (cause instanceof JsonProcessingException parsing) {
      message = PARSER_JARGON.matcher(parsing.getOriginalMessage()).replaceAll("");
    }
    if (message.contains("Invalid UTF-")) {
      return new JsonException("the text is not UTF-8 or UTF-16; save the file as UTF-8", line);
    }
    return new JsonException("not valid JSON: " + message, line);
  }

  /**
   * Whether the JSON is too deep or a number too long. Only then does the message quote no data.
   */
  public boolean isAboutALimit() {
    return aboutALimit;
  }

  /** Returns the line at fault, counted from 1. */
  public int line() {
    return line;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
