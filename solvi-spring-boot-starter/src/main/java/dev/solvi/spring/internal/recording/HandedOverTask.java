package dev.solvi.spring.internal.recording;

import dev.solvi.internal.calls.CallHandler;
import dev.solvi.internal.calls.CurrentCalls;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A task that a decision has given to another thread, and that its record waits for. */
final class HandedOverTask {
  /** The task's work. */
  interface Work<T extends @Nullable Object, E extends Throwable> {
    T run() throws E;
  }

  private final CallHandler decision;
  private final Runnable ended;
  private final AtomicBoolean claimed = new AtomicBoolean();

  HandedOverTask(CallHandler decision) {
    this.decision = decision;
    this.ended = decision.taskHandedOver();
  }

  @SuppressWarnings("try")
  <T extends @Nullable Object, E extends Throwable> T run(Work<T, E> work) throws E {
    if (!claimed.compareAndSet(false, true)) {
      return work.run();
    }
    try (CurrentCalls.Scope carried = CurrentCalls.enter(decision)) {
      return work.run();
    } finally {
      ended.run();
    }
  }

  /** Says that it will not start, unless it has: it was rejected, or cancelled. */
  void abandon() {
    if (claimed.compareAndSet(false, true)) {
      ended.run();
    }
  }
}
