package dev.solvi.internal.bind;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.muting.StoreMuting;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that does not fit its type. The message names the field. */
public final class BindException extends IllegalArgumentException {
  private final String path;
  private final boolean suggestsAKey;

  /** Worded on demand, since fuzzing causes many of these errors and reads none. */
  private final transient Supplier<String> problem;

  public BindException(String problem) {
    this("", problem, null);
  }

  BindException(String path, String problem, @Nullable Throwable refusal) {
    this(path, () -> problem, false, refusal);
  }

  private BindException(
      String path, Supplier<String> problem, boolean suggestsAKey, @Nullable Throwable refusal) {
    super(null, refusal);
    this.path = path;
    this.problem = problem;
    this.suggestsAKey = suggestsAKey;
  }

  static BindException misfit(JsonNode value, String wanted) {
    return misfit(value, () -> wanted);
  }

  static BindException misfit(JsonNode value, Supplier<String> wanted) {
    return new BindException(
        "", () -> JsonWriter.brief(value) + " is not " + wanted.get(), false, null);
  }

  /** Returns the error for an absent primitive, naming the key that may have been meant as it. */
  public static BindException missing(String name, JavaType type, @Nullable String similarKey) {
    String hint = similarKey == null ? "" : "; is \"" + similarKey + "\" meant to be it?";
    String problem = "missing, and " + Types.withArticle(type) + " has no default" + hint;
    return new BindException(name, () -> problem, similarKey != null, null);
  }

  /** Returns the error for two keys that both mean one name. */
  public static BindException ambiguous(String name, List<String> keys) {
    return new BindException(
        name, "given twice, as \"" + String.join("\" and \"", keys) + "\"", null);
  }

  /** Returns this error as seen from the value that holds the named field. */
  public BindException under(String field) {
    String separator = field.isEmpty() || path.isEmpty() || path.startsWith("[") ? "" : ".";
    return new BindException(field + separator + path, problem, suggestsAKey, getCause());
  }

  /** Returns the outermost field of the path; empty if the value as a whole is at fault. */
  public String field() {
    return path.replaceFirst("[.\\[].*", "");
  }

  /** Whether the message names a key that may have been meant as the missing field. */
  public boolean suggestsAKey() {
    return suggestsAKey;
  }

  /** Returns what the user's own constructor, setter or factory threw to refuse the value. */
  public Optional<Throwable> refusal() {
    return Optional.ofNullable(getCause());
  }

  @Override
  public String getMessage() {
    return path.isEmpty() ? problem.get() : path + ": " + problem.get();
  }

  /** Is serialized as the exception that the API declares, with its message worded. */
  private Object writeReplace() {
    var worded = new IllegalArgumentException(getMessage(), getCause());
    worded.setStackTrace(getStackTrace());
    return worded;
  }

  /** A build reports the field and never the stack. */
  @Override
  public synchronized Throwable fillInStackTrace() {
    return StoreMuting.isOn() ? this : super.fillInStackTrace();
  }
}
