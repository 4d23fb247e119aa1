package dev.solvi.engine.internal.run;

import dev.solvi.engine.internal.subject.SubjectException;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The clock that receivers are built with. They are built once, and it shows the time of the
 * decision that reads it.
 *
 * <p>On a decision's own thread that is easy. On a pool's thread it is known only while a single
 * decision runs. So the first decisions take turns, and if such a thread reads the clock, all do.
 * Should that first happen while several run side by side, the reading throws, and each of them is
 * run again alone.
 */
public final class DecisionClock extends Clock {
  /** How many decisions take turns to show whether their code reads the clock on a pool. */
  static final int TRIAL_TURNS = 1000;

  /** One run of a decision. */
  private static final class Turn {
    final @Nullable ZonedDateTime time;
    volatile boolean missedATime;
    volatile boolean mustRunAlone;

    Turn(@Nullable ZonedDateTime time) {
      this.time = time;
    }
  }

  @SuppressWarnings("ThreadLocalUsage") // there is one clock for each build that is loaded
  private final ThreadLocal<@Nullable Turn> onThisThread = new ThreadLocal<>();

  /** Decisions share it to run side by side, and hold it alone to take turns. */
  private final ReadWriteLock turns = new ReentrantReadWriteLock();

  /** Guarded by itself, as is {@link #latest}. */
  private final List<Turn> running = new ArrayList<>();

  private final Turn setUp = new Turn(null);
  private Turn latest = setUp;
  private final AtomicLong started = new AtomicLong();
  private volatile boolean handedOut;
  private volatile boolean takingTurns;

  DecisionClock() {}

  /** Returns this clock for the user's code. Until then no decision has to be followed. */
  Clock handOut() {
    handedOut = true;
    return this;
  }

  void takeTurns() {
    takingTurns = true;
  }

  /**
   * Runs one decision at its time, perhaps twice. Waiting for a turn does not count as its work.
   *
   * @throws SubjectException if it has no time and yet depends on one
   */
  <T> T at(@Nullable ZonedDateTime time, CrashGuard crashGuard, Supplier<T> work) {
    if (!handedOut) {
      return work.get();
    }
    while (true) {
      var turn = new Turn(time);
      Lock lock =
          takingTurns || started.incrementAndGet() <= TRIAL_TURNS
              ? turns.writeLock()
              : turns.readLock();
      if (!lock.tryLock()) {
        crashGuard.enter(CrashGuard.IDLE);
        lock.lock();
      }
      T result;
      try {
        result = run(turn, work);
      } catch (RuntimeException e) {
        if (turn.mustRunAlone) {
          continue;
        }
        throw e;
      } finally {
        lock.unlock();
      }
      if (!turn.mustRunAlone) {
        if (turn.missedATime) {
          throw SubjectException.needsATime("the code");
        }
        return result;
      }
    }
  }

  /** Runs the setting up of a subject, which belongs to no decision and sees the real time. */
  <T> T duringSetUp(Supplier<T> work) {
    onThisThread.set(setUp);
    try {
      return work.get();
    } finally {
      onThisThread.set(null);
    }
  }

  private <T> T run(Turn turn, Supplier<T> work) {
    synchronized (running) {
      running.add(turn);
      latest = turn;
    }
    onThisThread.set(turn);
    try {
      return work.get();
    } finally {
      onThisThread.set(null);
      synchronized (running) {
        running.remove(turn);
      }
    }
  }

  private Turn reader() {
    Turn own = onThisThread.get();
    if (own != null && (own.equals(setUp) || !isHelpingAPool())) {
      return own;
    }
    synchronized (running) {
      takingTurns |= !running.isEmpty();
      if (running.size() > 1) {
        running.forEach(turn -> turn.mustRunAlone = true);
        throw new IllegalStateException("solvi cannot tell whose time to show, and will ask again");
      }
      return running.isEmpty() ? latest : running.get(0);
    }
  }

  private boolean isAlone() {
    synchronized (running) {
      return running.size() == 1;
    }
  }

  /** A thread that waits for a task of the common pool may meanwhile run another decision's. */
  private boolean isHelpingAPool() {
    return ForkJoinPool.commonPool().getPoolSize() > 0
        && !isAlone()
        && StackWalker.getInstance()
            .walk(
                frames ->
                    frames.anyMatch(
                        frame -> frame.getClassName().equals(ForkJoinTask.class.getName())));
  }

  @Override
  public ZoneId getZone() {
    ZonedDateTime time = reader().time;
    return time == null ? ZoneOffset.UTC : time.getZone();
  }

  @Override
  public Instant instant() {
    Turn turn = reader();
    if (turn.time == null) {
      turn.missedATime = true;
      return Instant.now();
    }
    return turn.time.toInstant();
  }

  @Override
  public Clock withZone(ZoneId zone) {
    InstantSource source = () -> instant();
    return source.withZone(zone);
  }
}
