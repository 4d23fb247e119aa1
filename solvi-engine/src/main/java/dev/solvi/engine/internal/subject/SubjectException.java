package dev.solvi.engine.internal.subject;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.StackTraces;
import dev.solvi.internal.bind.OpaqueValues;
import dev.solvi.internal.json.ReservedKeys;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A subject that cannot be loaded, or asked in this way. The message is for the user. */
public final class SubjectException extends RuntimeException {
  private static final String LIVE = "(live)";

  private final String key;

  public SubjectException(String message) {
    this("", message, null);
  }

  public SubjectException(String message, @Nullable Throwable cause) {
    this("", message, cause);
  }

  private SubjectException(String key, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.key = key;
  }

  /** Blames a key of the case file. */
  public static SubjectException about(String key, String message) {
    return new SubjectException(key, message, null);
  }

  /** Refuses a query that has no time, since the named code reads one. */
  public static SubjectException needsATime(String reader) {
    return about(
        "clock",
        reader
            + " reads a Clock, so the case or its file needs a time: \"clock\": \"2026-01-31T09:00:00+01:00\"");
  }

  /** Refuses a result that cannot be seen into at all, by its placeholder. */
  public static SubjectException opaqueResult(JsonNode placeholder) {
    return about(ReservedKeys.OPAQUE, "the result is " + OpaqueValues.explain(placeholder));
  }

  /** Says that work was stopped before a live effect. */
  public static SubjectException live(String problem) {
    return about(LIVE, problem);
  }

  /** Refuses a query whose calls could not be answered, for a reason that quotes no value. */
  public static SubjectException unanswerable(String why) {
    return about("given", why);
  }

  /** Returns why no decision was made. */
  public Outcome.Failed.Reason reason() {
    return switch (key) {
      case "clock" -> Outcome.Failed.Reason.NO_TIME;
      case "given" -> Outcome.Failed.Reason.UNANSWERED;
      case LIVE -> Outcome.Failed.Reason.LIVE;
      case ReservedKeys.OPAQUE -> Outcome.Failed.Reason.OPAQUE;
      default -> Outcome.Failed.Reason.UNUSABLE;
    };
  }

  /** Whether the subject needs a time and was given none. */
  public boolean isAboutTheClock() {
    return key.equals("clock");
  }

  /** Runs a step of loading, and blames its failure on a key of the case file. */
  public static <T> T blaming(String key, Supplier<T> step) {
    try {
      return step.get();
    } catch (SubjectException e) {
      throw e.key.isEmpty() ? new SubjectException(key, e.getMessage(), e.getCause()) : e;
    } catch (LinkageError | TypeNotPresentException e) {
      throw new SubjectException(key, "a class cannot be loaded: " + StackTraces.describe(e), e);
    }
  }

  /** Returns the case file's key whose value is at fault; empty if there is none. */
  public String key() {
    return key;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
