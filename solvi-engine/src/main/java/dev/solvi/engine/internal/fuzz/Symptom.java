package dev.solvi.engine.internal.fuzz;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What went wrong in one run.
 *
 * @param key by which inputs are grouped
 * @param title what and where, without any value
 * @param detail the same with the values, worked out only for the input that is reported
 */
record Symptom(
    Kind kind, String key, String title, Supplier<String> detail, @Nullable Throwable thrown) {
  enum Kind {
    EXCEPTION,
    /** An exception that a catalog turned into an abstention. */
    IN_A_PART,
    HALT,
    BAD_NUMBER,
    TWO_ANSWERS
  }

  static Symptom of(Kind kind, String title, String detail) {
    return new Symptom(kind, title, title, () -> detail, null);
  }
}
