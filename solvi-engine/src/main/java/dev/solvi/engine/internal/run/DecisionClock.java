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
 * decision runs. So the first reading on such a thread makes decisions take turns from then on, and
 * those that ran side by side at that moment are run again, each alone.
 */
public final class DecisionClock extends Clock {
  /** One run of a decision. */
  private static final class Turn {
    final @Nullable ZonedDateTime time;
    volatile boolean missedATime;
    volatile boolean mayHaveReadAnothersTime;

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

  private Turn latest = new Turn(null);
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
      Lock lock = takingTurns ? turns.writeLock() : turns.readLock();
      if (!lock.tryLock()) {
        crashGuard.enter(CrashGuard.IDLE);
        lock.lock();
      }
      T result;
      try {
        result = run(turn, work);
      } finally {
        lock.unlock();
      }
      if (!turn.mayHaveReadAnothersTime) {
        if (turn.missedATime) {
          throw SubjectException.needsATime("the code");
        }
        return result;
      }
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
    if (own != null && (takingTurns ? isAlone() : !isHelpingAPool())) {
      return own;
    }
    synchronized (running) {
      takingTurns |= !running.isEmpty();
      if (running.size() > 1) {
        running.forEach(turn -> turn.mayHaveReadAnothersTime = true);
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
