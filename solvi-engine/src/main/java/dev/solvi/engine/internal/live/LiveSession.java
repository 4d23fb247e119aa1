package dev.solvi.engine.internal.live;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The stretch of one goal, or of one call of the Java API. Within it, threads stay under suspicion
 * between guarded runs and after them, and what they try then is kept for the report.
 */
public final class LiveSession implements AutoCloseable {
  /** The system property that allows effects in a whole JVM. */
  public static final String ALLOW = "solvi.allowLive";

  /** How long a thread gets to take up what the last run has left in a queue of its own. */
  private static final long GRACE_MILLIS = 50;

  private static final List<LiveSession> OPEN = new CopyOnWriteArrayList<>();
  private static final ThreadLocal<@Nullable LiveSession> ON_THIS_THREAD = new ThreadLocal<>();

  private final @Nullable LiveSession outer = ON_THIS_THREAD.get();
  private final boolean allowed;
  private final Set<LiveEffect> late = ConcurrentHashMap.newKeySet();
  private final Set<LiveEffect> named = ConcurrentHashMap.newKeySet();
  private volatile boolean lastWasGuarded;

  private LiveSession(boolean allowed) {
    this.allowed = allowed;
  }

  /** Starts a session. If it allows effects, it does so for the runs of the calling thread. */
  public static LiveSession open(boolean allowed) {
    var session = new LiveSession(allowed);
    ON_THIS_THREAD.set(session);
    OPEN.add(session);
    return session;
  }

  /** Returns an error for each new effect that was refused when no run could be stopped for it. */
  public List<String> lateEffects() {
    if (lastWasGuarded) {
      try {
        Thread.sleep(GRACE_MILLIS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
    List<LiveEffect> fresh = List.copyOf(late);
    late.removeAll(fresh);
    return fresh.stream()
        .filter(effect -> !named.contains(effect))
        .map(
            effect ->
                "After a decision had ended, a thread was stopped, as it "
                    + effect
                    + "; "
                    + LiveEffect.ADVICE)
        .sorted()
        .toList();
  }

  @Override
  public void close() {
    OPEN.remove(this);
    ON_THIS_THREAD.set(outer);
  }

  static boolean allowsEffects() {
    LiveSession session = ON_THIS_THREAD.get();
    return (session != null && session.allowed) || Boolean.getBoolean(ALLOW);
  }

  static void noteGuarded(boolean guarded) {
    for (LiveSession session : OPEN) {
      if (session.lastWasGuarded != guarded) {
        session.lastWasGuarded = guarded;
      }
    }
  }

  /** Whether the user's code that started last was guarded, so that its work may still go on. */
  static boolean isAfterAGuardedRun() {
    return OPEN.stream().anyMatch(session -> session.lastWasGuarded);
  }

  static void noteRefused(LiveEffect effect, boolean stoppedARun) {
    OPEN.forEach(session -> (stoppedARun ? session.named : session.late).add(effect));
  }
}
