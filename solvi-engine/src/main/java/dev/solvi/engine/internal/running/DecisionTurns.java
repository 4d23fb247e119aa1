package dev.solvi.engine.internal.running;

import dev.solvi.engine.internal.model.Query;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/**
 * Runs the decisions of one build so that {@link RunningDecision#current} is right on any thread.
 *
 * <p>On a decision's own thread that is easy. On a pool's thread it is known only while a single
 * decision runs. So once such a thread has asked, decisions take turns. Should that first happen
 * while several run side by side, each of them is run again alone. Thread-safe.
 */
public final class DecisionTurns {
  /** How many decisions take turns to show whether their code uses a pool, if that is likely. */
  public static final int TRIAL_TURNS = 1000;

  private final AtomicLong tried = new AtomicLong();
  private volatile boolean handedOut;
  private volatile boolean takingTurns;
  private volatile boolean neverTwice;

  /** Notes that the user's code holds a clock or a stand-in, which it may well use on a pool. */
  public void noteHandedOut() {
    handedOut = true;
  }

  /** Has no decision run twice: one that another thread could need something of runs alone. */
  public void neverRunTwice() {
    neverTwice = true;
  }

  void takeTurns() {
    takingTurns = true;
  }

  /**
   * Runs one decision, perhaps twice.
   *
   * @param beforeWaiting is told if the decision has to wait for its turn
   */
  public <T> T run(Query query, Runnable beforeWaiting, Function<RunningDecision, T> work) {
    RunningDecision outer = DecisionThreads.own();
    if (outer != null) {
      return nested(outer, new RunningDecision(query, this), work);
    }
    while (true) {
      var decision = new RunningDecision(query, this);
      TurnQueue.Turn turn =
          DecisionThreads.QUEUE.enter(decision, mustRunAlone(query), beforeWaiting);
      T result;
      try {
        try {
          result = DecisionThreads.inside(decision, () -> work.apply(decision));
        } finally {
          DecisionThreads.QUEUE.leave(turn);
        }
      } catch (RuntimeException e) {
        if (isToBeRunAgain(decision)) {
          continue;
        }
        throw e;
      }
      if (!isToBeRunAgain(decision)) {
        return result;
      }
    }
  }

  private boolean mustRunAlone(Query query) {
    if (!neverTwice) {
      return takingTurns || (handedOut && tried.incrementAndGet() <= TRIAL_TURNS);
    }
    // A recorded decision has been re-run before, which has shown whether it uses a pool.
    return handedOut
        || (query.recorded() != null
            ? DecisionThreads.QUEUE.hasServedAnotherThread()
            : query.clock() != null || !query.given().isEmpty());
  }

  private boolean isToBeRunAgain(RunningDecision decision) {
    return decision.isMistakable() && !neverTwice;
  }

  private static <T> T nested(
      RunningDecision outer, RunningDecision inner, Function<RunningDecision, T> work) {
    DecisionThreads.QUEUE.replace(outer, inner);
    try {
      return DecisionThreads.inside(inner, () -> work.apply(inner));
    } finally {
      DecisionThreads.QUEUE.replace(inner, outer);
      if (inner.isMistakable()) {
        outer.turns().takeTurns();
        outer.markMistakable();
      }
    }
  }
}
