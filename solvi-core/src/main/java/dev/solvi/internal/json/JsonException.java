package dev.solvi.internal.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.CharConversionException;
import java.io.IOException;
import java.util.regex.Pattern;

/** Text that is not JSON, or JSON beyond solvi's limits. */
public final class JsonException extends IllegalArgumentException {
  private static final Pattern PARSER_JARGON =
      Pattern.compile(
          " \\((?:start marker at|for \\w+ starting at) .*|: enable `.*| \\(not recognized as one.*"
              + "|, from `StreamReadConstraints[^`]*`| \\(code [^)]*\\)",
          Pattern.DOTALL);

  private enum Kind {
    SYNTAX,
    LIMIT,
    OTHER
  }

  private final int line;
  private final Kind kind;

  public JsonException(String message, int line) {
    this(message, line, Kind.OTHER);
  }

  private JsonException(String message, int line, Kind kind) {
    super(message);
    this.line = line;
    this.kind = kind;
  }

  static JsonException beyondALimit(String excess, int line) {
    return new JsonException(excess + ", which is the limit", line, Kind.LIMIT);
  }

  /** Returns the error for bytes in an encoding that JSON does not have. */
  public static JsonException wrongEncoding(int line) {
    return new JsonException("the text is not UTF-8 or UTF-16; save the file as UTF-8", line);
  }

  /** Restates a parser's error without the advice about parser settings. */
  public static JsonException of(IOException cause, int line) {
    String message = String.valueOf(cause.getMessage());
    if (cause instanceof JsonProcessingException parsing) {
      message = PARSER_JARGON.matcher(parsing.getOriginalMessage()).replaceAll("");
    }
    // Jackson has no type for bad UTF-8: it reports that as it does bad syntax.
    return cause instanceof CharConversionException || message.startsWith("Invalid UTF-")
        ? wrongEncoding(line)
        : new JsonException("not valid JSON: " + message, line, Kind.SYNTAX);
  }

  /** Whether the parser refused the text. The message may then quote any part of it. */
  public boolean isAboutSyntax() {
    return kind == Kind.SYNTAX;
  }

  /**
   * Whether the JSON is too deep or a number too long. Only then does the message quote no data.
   */
  public boolean isAboutALimit() {
    return kind == Kind.LIMIT;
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
