package dev.solvi.engine.internal.live;

import dev.solvi.engine.internal.running.RunningDecision;
import java.util.List;

/**
 * Decides whether the calling thread may have an effect, and stops the runs that it belongs to.
 *
 * <p>A thread that a run has started, or given a task, works for that run. Of any other thread,
 * such as a client's event loop, it is assumed that it works for what is running now, unless its
 * stack shows otherwise.
 */
final class EffectJudge {
  /** What becomes of an effect. */
  enum Ruling {
    ALLOWED,
    /** It may carry an input, as a line of a log does, but no decision depends on it. */
    DROPPED,
    REFUSED,
    /** Refused, and the caller has ignored so many refusals that it must be thrown out. */
    ABORTED
  }

  private EffectJudge() {}

  /** A quick test, without which {@link #judge} allows everything. */
  static boolean mayObject() {
    return HandedOverWork.owner() != null || suspectsThisThread();
  }

  private static boolean suspectsThisThread() {
    return !GuardedRuns.isAsWritten()
        && (!GuardedRuns.running().isEmpty()
            || (!GuardedRuns.anyAsWritten() && LiveSession.isAfterAGuardedRun()));
  }

  /**
   * Rules on one effect.
   *
   * @param receiving whether it only takes data in, as event loops do unasked
   */
  static Ruling judge(LiveEffect.Kind kind, boolean receiving) {
    GuardedRun owner = HandedOverWork.owner();
    if (owner == null && (receiving || HandedOverWork.isExempt(kind))) {
      return Ruling.ALLOWED;
    }
    List<GuardedRun> running = GuardedRuns.running();
    GuardedRun likely = owner != null || running.isEmpty() ? owner : running.get(0);
    CallStack stack = CallStack.here(likely == null ? null : likely.loader);
    boolean ownThread = GuardedRuns.onThisThread() != null;
    if (stack.isIntrospecting() || (!ownThread && (stack.isSolvisOwn() || stack.isUpkeep()))) {
      return Ruling.ALLOWED;
    }
    if (stack.isLoggingOrMetrics()) {
      return Ruling.DROPPED;
    }
    LiveEffect.Kind reached =
        kind != LiveEffect.Kind.PROCESS && stack.isInADatabaseClient()
            ? LiveEffect.Kind.DATABASE
            : kind;
    if (owner != null && ownThread) {
      stop(owner, reached, stack);
      return owner.keepsTrying() ? Ruling.ABORTED : Ruling.REFUSED;
    }
    if (owner != null && !owner.isOver()) {
      // The thread that one run has started may be an event loop, which serves the others too.
      return HandedOverWork.isInATask()
          ? refuse(List.of(owner), reached, stack)
          : refuseForAll(running, reached, stack);
    }
    if (owner != null && !receiving && !stack.location().isEmpty()) {
      return running.isEmpty() || stack.isAScheduledTask() || stack.isOnATimer()
          ? refuseLate(reached, stack)
          : refuseForAll(running, reached, stack);
    }
    return receiving || !suspectsThisThread()
        ? Ruling.ALLOWED
        : judgeUnknownThread(reached, stack, running);
  }

  private static Ruling judgeUnknownThread(
      LiveEffect.Kind kind, CallStack stack, List<GuardedRun> running) {
    if (stack.isTheJdksOwn() || stack.isATestRunners()) {
      return Ruling.ALLOWED;
    }
    if (stack.isOnATimer()) {
      return Ruling.DROPPED;
    }
    if (running.isEmpty()) {
      return refuseLate(kind, stack);
    }
    boolean ofASetUp = GuardedRuns.anyAsWritten() && RunningDecision.current() == null;
    return ofASetUp ? Ruling.ALLOWED : refuseForAll(running, kind, stack);
  }

  private static Ruling refuseForAll(
      List<GuardedRun> running, LiveEffect.Kind kind, CallStack stack) {
    // If several decisions are running, asking has each made again alone, where only one is
    // stopped.
    var unused = RunningDecision.current();
    return refuse(running, kind, stack);
  }

  private static Ruling refuse(List<GuardedRun> runs, LiveEffect.Kind kind, CallStack stack) {
    runs.forEach(run -> stop(run, kind, stack));
    return Ruling.REFUSED;
  }

  private static Ruling refuseLate(LiveEffect.Kind kind, CallStack stack) {
    LiveSession.noteRefused(new LiveEffect(kind, stack.location(), false), false);
    return Ruling.REFUSED;
  }

  private static void stop(GuardedRun run, LiveEffect.Kind kind, CallStack stack) {
    String location = stack.location();
    var effect =
        new LiveEffect(
            kind,
            location.isEmpty() ? CallStack.of(run.thread, run.loader).location() : location,
            stack.isInitialisingAProjectClass());
    run.stop(effect);
    LiveSession.noteRefused(effect, true);
  }
}
