package dev.solvi.store;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An exception's class and stack without its message, which may quote a decision into a log. */
final class RedactedException extends RuntimeException {
  private RedactedException(Throwable original, @Nullable RedactedException cause) {
    super(original.getClass().getName() + ", whose message may quote the decision", cause);
    setStackTrace(original.getStackTrace());
  }

  static RedactedException of(Throwable original) {
    return of(original, Collections.newSetFromMap(new IdentityHashMap<>()));
  }

  private static RedactedException of(Throwable original, Set<Throwable> seen) {
    seen.add(original);
    Throwable cause = original.getCause();
    return new RedactedException(
        original, cause == null || seen.contains(cause) ? null : of(cause, seen));
  }
}
