package dev.solvi.engine.internal.running;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Knows which decision each thread works for. */
final class DecisionThreads {
  /** What the engine has given one of its own threads to do. */
  private record Work(@Nullable RunningDecision decision) {}

  private static final Work NO_DECISION = new Work(null);
  private static final ThreadLocal<@Nullable Work> OWN = new ThreadLocal<>();

  /** Whether the work outside decisions that started a thread is still going on. */
  private static final ThreadLocal<@Nullable AtomicBoolean> STARTED_OUTSIDE =
      new InheritableThreadLocal<>();

  static final TurnQueue QUEUE = new TurnQueue();

  private DecisionThreads() {}

  static @Nullable RunningDecision current() {
    Work own = OWN.get();
    if (own != null && (own.decision() == null || !isHelpingAPool())) {
      return own.decision();
    }
    AtomicBoolean outside = STARTED_OUTSIDE.get();
    boolean elsewhere = own == null && ((outside != null && outside.get()) || isRunningATest());
    return elsewhere ? null : QUEUE.forAnotherThread();
  }

  /** Returns the decision that this very thread has started and not ended. */
  static @Nullable RunningDecision own() {
    Work own = OWN.get();
    return own == null ? null : own.decision();
  }

  static <T> T outside(Supplier<T> work) {
    AtomicBoolean before = STARTED_OUTSIDE.get();
    var lasting = new AtomicBoolean(true);
    STARTED_OUTSIDE.set(lasting);
    try {
      return doing(NO_DECISION, work);
    } finally {
      lasting.set(false);
      STARTED_OUTSIDE.set(before);
    }
  }

  static <T> T inside(RunningDecision decision, Supplier<T> work) {
    AtomicBoolean before = STARTED_OUTSIDE.get();
    STARTED_OUTSIDE.set(null);
    try {
      return doing(new Work(decision), work);
    } finally {
      STARTED_OUTSIDE.set(before);
    }
  }

  /** Afterwards the thread stays known as the engine's, unless it is a shared pool's. */
  private static <T> T doing(Work next, Supplier<T> work) {
    Work before = OWN.get();
    OWN.set(next);
    try {
      return work.get();
    } finally {
      boolean shared = Thread.currentThread() instanceof ForkJoinWorkerThread;
      OWN.set(before != null || shared ? before : NO_DECISION);
    }
  }

  /** Under a test framework, other tests may run beside the cases. */
  private static boolean isRunningATest() {
    return !QUEUE.isEmpty()
        && !ForkJoinPool.commonPool().equals(ForkJoinTask.getPool())
        && StackWalker.getInstance()
            .walk(
                frames ->
                    frames
                        .map(StackWalker.StackFrame::getClassName)
                        .takeWhile(name -> !name.equals(ForkJoinTask.class.getName()))
                        .anyMatch(
                            name ->
                                name.startsWith("org.junit.") || name.startsWith("org.testng.")));
  }

  /** A thread that waits for a task of the common pool may meanwhile run another decision's. */
  private static boolean isHelpingAPool() {
    return ForkJoinPool.commonPool().getPoolSize() > 0
        && QUEUE.hasSeveral()
        && StackWalker.getInstance()
            .walk(
                frames ->
                    frames
                        .map(StackWalker.StackFrame::getClassName)
                        .takeWhile(name -> !name.equals(DecisionTurns.class.getName()))
                        .anyMatch(ForkJoinTask.class.getName()::equals));
  }
}
