package dev.solvi.engine.internal.live;

import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs code on inputs that the user did not write, and stops it before a live effect. Thread-safe.
 *
 * <p>A class whose initialiser was stopped stays broken or half set up. So from then on, all runs
 * under this guard count as stopped too.
 */
public final class LiveGuard {
  private volatile @Nullable LiveEffect inAnInitialiser;

  /**
   * Returns what the work gives, unless it tried an effect, on whatever thread and whatever it made
   * of the refusal. Guarded work around this work is then stopped as well.
   */
  public <T> T run(Supplier<T> work, Function<LiveEffect, T> ifStopped) {
    if (LiveSession.allowsEffects()) {
      return work.get();
    }
    GuardedRun run = GuardedRuns.start(this);
    try {
      if (!LiveHooks.install()) {
        run.stop(new LiveEffect(LiveEffect.Kind.UNKNOWN, "", false));
      } else {
        T result = work.get();
        if (effectOf(run) == null) {
          return result;
        }
      }
    } catch (RuntimeException | Error e) {
      if (effectOf(run) == null) {
        throw e;
      }
    } finally {
      GuardedRuns.end(run);
    }
    return ifStopped.apply(run.requireEffect());
  }

  /**
   * Runs what the user wrote: a case, or the setting up of a subject. It may be live, unless it is
   * a part of guarded work, as on a mutant.
   */
  public static <T> T asWritten(Supplier<T> work) {
    return GuardedRuns.unguarded(work);
  }

  void notice(LiveEffect effect) {
    if (effect.inAnInitialiser()) {
      inAnInitialiser = effect;
    }
  }

  private @Nullable LiveEffect effectOf(GuardedRun run) {
    run.tasks.await(); // so that what the code did not wait for counts as its own
    LiveEffect earlier = inAnInitialiser;
    if (earlier != null) {
      run.stop(earlier);
    }
    return run.effect();
  }
}
