package dev.solvi.engine.internal.running;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The decisions that are running in this JVM, of whatever build. They run side by side, or alone.
 * One that keeps others waiting for too long is taken for hung, and no longer counts.
 */
final class TurnQueue {
  /** A decision's place, which one that it starts on its own thread takes over for the while. */
  static final class Turn {
    private RunningDecision decision;
    private final boolean alone;
    private long othersServedWhenPassedOver = -1;

    private Turn(RunningDecision decision, boolean alone) {
      this.decision = decision;
      this.alone = alone;
    }
  }

  private final List<Turn> running = new ArrayList<>();
  private volatile int count;
  private volatile boolean hasServed;
  private int waitingToBeAlone;
  private long ended;
  private long othersServed;
  private long patienceNanos;

  TurnQueue() {
    this(Duration.ofSeconds(30));
  }

  TurnQueue(Duration patience) {
    patienceNanos = patience.toNanos();
  }

  /** Starts a turn, calling {@code beforeWaiting} if that is not possible at once. */
  synchronized Turn enter(RunningDecision decision, boolean alone, Runnable beforeWaiting) {
    if (mustWait(alone)) {
      beforeWaiting.run();
      await(alone);
    }
    var turn = new Turn(decision, alone);
    running.add(turn);
    count = running.size();
    return turn;
  }

  synchronized void leave(Turn turn) {
    if (!running.remove(turn)) {
      patienceNanos *= 2; // it was slow, and not hung
      if (othersServed != turn.othersServedWhenPassedOver) {
        turn.decision.markMistakable();
      }
    }
    count = running.size();
    ended++;
    if (running.isEmpty()) {
      notifyAll();
    }
  }

  /** Gives a decision's place to another. */
  synchronized void replace(RunningDecision before, RunningDecision after) {
    for (Turn turn : running) {
      if (turn.decision.equals(before)) {
        turn.decision = after;
      }
    }
  }

  /** Whether any decision has ever been asked for on a thread other than its own. */
  boolean hasServedAnotherThread() {
    return hasServed;
  }

  boolean isEmpty() {
    return count == 0;
  }

  boolean hasSeveral() {
    return count > 1;
  }

  synchronized @Nullable RunningDecision forAnotherThread() {
    othersServed++;
    hasServed = hasServed || !running.isEmpty();
    for (Turn turn : running) {
      turn.decision.turns().takeTurns();
      if (running.size() > 1) {
        turn.decision.markMistakable();
      }
    }
    return running.isEmpty() ? null : running.get(0).decision;
  }

  private boolean mustWait(boolean alone) {
    return alone
        ? !running.isEmpty()
        : waitingToBeAlone > 0 || (!running.isEmpty() && running.get(0).alone);
  }

  private void await(boolean alone) {
    boolean interrupted = false;
    waitingToBeAlone += alone ? 1 : 0;
    long endedBefore = ended;
    long since = System.nanoTime();
    while (mustWait(alone)) {
      long left = patienceNanos - (System.nanoTime() - since);
      if (ended != endedBefore || left <= 0) {
        if (ended == endedBefore) {
          passOverTheRunning();
        }
        endedBefore = ended;
        since = System.nanoTime();
        continue;
      }
      try {
        TimeUnit.NANOSECONDS.timedWait(this, left);
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    waitingToBeAlone -= alone ? 1 : 0;
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void passOverTheRunning() {
    running.forEach(turn -> turn.othersServedWhenPassedOver = othersServed);
    running.clear();
    count = 0;
    ended++;
    notifyAll();
  }
}
