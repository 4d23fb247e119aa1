package dev.solvi.internal.calls;

import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Takes the calls that one decision makes to its collaborators. Thread-safe. */
public interface CallHandler {
  /** Makes a call to the real collaborator. */
  @FunctionalInterface
  interface LiveCall {
    @Nullable Object proceed() throws Throwable;
  }

  /** Returns or throws what the collaborator does. A build never makes the live call. */
  @Nullable Object handle(WatchedMethod method, @Nullable Object[] arguments, LiveCall live)
      throws Throwable;

  /** Returns the default zone as the decision's code sees it, which in a build is not the JVM's. */
  default ZoneId zone() {
    CallHandler outer = outer();
    return outer == null ? ZoneId.systemDefault() : outer.zone();
  }

  /** Is told of code that runs for the decision, and that a build will not run. */
  default void ranUnseen(UnseenCode code) {
    CallHandler outer = outer();
    if (outer != null) {
      outer.ranUnseen(code);
    }
  }

  /** Returns the handler to which this one passes its calls on, if any. */
  default @Nullable CallHandler outer() {
    return null;
  }

  /**
   * Is told that the decision has handed a task to another thread.
   *
   * @return what is to be run when that task has ended, or will never start
   */
  default Runnable taskHandedOver() {
    return () -> {};
  }
}
