package dev.solvi.engine.internal.subject;

import dev.solvi.engine.internal.run.Isolation;
import java.time.ZonedDateTime;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where one build's code runs: on the case's clock, and with the build as the thread's context
 * class loader, through which frameworks find its classes and resources.
 */
public record Stage(ClassLoader loader, DecisionClock clock) {
  public Stage(ClassLoader loader) {
    this(loader, new DecisionClock());
  }

  /** Runs one decision at its time. */
  public <T> T at(@Nullable ZonedDateTime now, Supplier<T> work) {
    return run(() -> clock.at(now, work));
  }

  public <T> T run(Supplier<T> work) {
    return Isolation.inContextOf(loader, work);
  }
}
