package dev.solvi.engine.internal.running;

import dev.solvi.engine.internal.model.FreshValues;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.internal.calls.CallHandler;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run of one decision. Thread-safe. */
public final class RunningDecision {
  private final Query query;
  private final DecisionTurns turns;
  private final Thread thread = Thread.currentThread();
  private final AtomicReference<Outcome.@Nullable Failed> obstacle = new AtomicReference<>();
  private final FreshValues fresh;
  private volatile @Nullable CallHandler handler;
  private volatile boolean mistakable;
  private final StillTime time = new StillTime();

  RunningDecision(Query query, DecisionTurns turns) {
    this.query = query;
    this.turns = turns;
    this.fresh = new FreshValues(query);
  }

  /**
   * Returns the decision that the calling thread works for, or null if there is none.
   *
   * <p>A thread that the engine does not know works for the one decision that is running. If
   * several are, it gets any of them, and all are made again alone. So ask only when the user's
   * code needs something of its decision.
   */
  public static @Nullable RunningDecision current() {
    return DecisionThreads.current();
  }

  /**
   * Runs work that belongs to no decision, such as setting up a subject or reading a baseline. The
   * threads that it starts belong to none either, for as long as it lasts.
   */
  public static <T> T outside(Supplier<T> work) {
    return DecisionThreads.outside(work);
  }

  public Query query() {
    return query;
  }

  /** Makes this the outcome, whatever the user's code catches or returns. The first call wins. */
  public void stop(Outcome.Failed why) {
    obstacle.compareAndSet(null, why);
  }

  /** Returns why the decision was stopped, if it was. */
  public Outcome.@Nullable Failed obstacle() {
    return obstacle.get();
  }

  /** Returns what answers its calls to collaborators, if anything does. */
  public @Nullable CallHandler handler() {
    return handler;
  }

  public void setHandler(@Nullable CallHandler handler) {
    this.handler = handler;
  }

  /** Whether the caller is the thread that started the decision. */
  public boolean isOnItsOwnThread() {
    return thread.equals(Thread.currentThread());
  }

  /** Returns the time stamps and ids that this run has made so far. */
  public FreshValues fresh() {
    return fresh;
  }

  /** Returns the time for the user's code: the query's, or the real one if it has none. */
  public Instant readTime() {
    fresh.noteTimeRead();
    ZonedDateTime clock = query.clock();
    return clock == null ? Instant.now() : time.read(clock.toInstant());
  }

  /** Whether another thread may have taken it for another decision, so that this run is void. */
  public boolean isMistakable() {
    return mistakable;
  }

  void markMistakable() {
    mistakable = true;
  }

  DecisionTurns turns() {
    return turns;
  }
}
