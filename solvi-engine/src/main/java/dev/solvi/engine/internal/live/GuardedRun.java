package dev.solvi.engine.internal.live;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One run of code that must have no live effect. Thread-safe. */
final class GuardedRun {
  /** More than a pool has connections, each of which it may try. */
  private static final int MAX_REFUSALS = 200;

  final Thread thread = Thread.currentThread();
  final @Nullable ClassLoader loader = thread.getContextClassLoader();

  /** The run that this one is a part of, on the same thread. */
  final @Nullable GuardedRun outer;

  final PendingTasks tasks = new PendingTasks();
  private final LiveGuard guard;
  private final AtomicReference<@Nullable LiveEffect> effect = new AtomicReference<>();
  private final AtomicInteger refusals = new AtomicInteger();
  private volatile boolean over;

  GuardedRun(LiveGuard guard, @Nullable GuardedRun outer) {
    this.guard = guard;
    this.outer = outer;
  }

  /** Notes an effect that was refused. The first one names the run. */
  void stop(LiveEffect refused) {
    guard.notice(refused);
    effect.compareAndSet(null, refused);
    refusals.incrementAndGet();
    if (outer != null) {
      outer.stop(refused);
    }
  }

  @Nullable LiveEffect effect() {
    return effect.get();
  }

  LiveEffect requireEffect() {
    return requireNonNull(effect.get());
  }

  /** Whether its code seems to try again for ever. */
  boolean keepsTrying() {
    return refusals.get() > MAX_REFUSALS;
  }

  /** Giving each new run an identity hash would take a call into the JVM. */
  @Override
  public int hashCode() {
    return thread.hashCode();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  boolean isOver() {
    return over;
  }

  void markOver() {
    over = true;
  }
}
