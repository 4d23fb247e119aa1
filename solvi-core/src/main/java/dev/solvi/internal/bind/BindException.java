package dev.solvi.internal.bind;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.muting.Muting;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A value that does not fit its type. The message names the field. */
public final class BindException extends IllegalArgumentException {
  private final String path;
  private final String problem;

  public BindException(String problem) {
    this("", problem, null);
  }

  BindException(String path, String problem, @Nullable Throwable refusal) {
    super(path.isEmpty() ? problem : path + ": " + problem, refusal);
    this.path = path;
    this.problem = problem;
  }

  static BindException misfit(JsonNode value, String wanted) {
    return new BindException(JsonWriter.brief(value) + " is not " + wanted);
  }

  /** Returns the error for an absent primitive, naming the key that may have been meant as it. */
  public static BindException missing(String name, JavaType type, @Nullable String similarKey) {
    String hint = similarKey == null ? "" : "; is \"" + similarKey + "\" meant to be it?";
    return new BindException(
        name, "missing, and " + Types.withArticle(type) + " has no default" + hint, null);
  }

  /** Returns the error for two keys that both mean one name. */
  public static BindException ambiguous(String name, List<String> keys) {
    return new BindException(
        name, "given twice, as \"" + String.join("\" and \"", keys) + "\"", null);
  }

  /** Returns this error as seen from the value that holds the named field. */
  public BindException under(String field) {
    String separator = field.isEmpty() || path.isEmpty() || path.startsWith("[") ? "" : ".";
    return new BindException(field + separator + path, problem, getCause());
  }

  /** Returns the outermost field of the path; empty if the value as a whole is at fault. */
  public String field() {
    return path.replaceFirst("[.\\[].*", "");
  }

  /** Returns what the user's own constructor, setter or factory threw to refuse the value. */
  public Optional<Throwable> refusal() {
    return Optional.ofNullable(getCause());
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }

  /** A build reports the field and never the stack, and fuzzing has every tenth input refused. */
  @Override
  public synchronized Throwable fillInStackTrace() {
    return Muting.isOn() ? this : super.fillInStackTrace();
  }
}
