package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.coverage.CoverageMonitor;
import dev.solvi.engine.internal.coverage.RunCoverage;
import dev.solvi.engine.internal.coverage.StepCounterInserter;
import dev.solvi.engine.internal.edits.Hybrids;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.GuardedSubject;
import dev.solvi.engine.internal.run.SubjectLoader;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes one decision on hybrids of the two builds. A run also answers for every hybrid that differs
 * from its own only in edits that it has not reached, so that one is never made.
 */
final class HybridRuns {
  private record Run(BitSet edited, BitSet reached, @Nullable AnswerShift shift) {
    boolean answersFor(BitSet other) {
      var differing = (BitSet) edited.clone();
      differing.xor(other);
      return !differing.intersects(reached);
    }
  }

  /** A hybrid is taken to loop after so many calls and rounds, beyond what the two builds take. */
  private static final long SPARE_STEPS = 5_000_000;

  private static final long MAX_STEPS_OF_SETTING_UP = 1_000_000_000;
  private static final ThreadLocal<CoverageMonitor> MONITOR =
      ThreadLocal.withInitial(StepCounterInserter::newMonitor);

  private final EarlierBuild earlier;
  private final Hybrids hybrids;
  private final RerunDecision rerun;
  private final double confidenceTolerance;
  private final CrashGuard crashGuard;
  private final List<Run> runs = new ArrayList<>();
  private long maxSteps = SPARE_STEPS;

  HybridRuns(
      EarlierBuild earlier, RerunDecision rerun, double confidenceTolerance, CrashGuard guard) {
    guard.enter(CrashGuard.IDLE);
    this.earlier = earlier;
    this.hybrids = earlier.hybrids();
    this.rerun = rerun;
    this.confidenceTolerance = confidenceTolerance;
    this.crashGuard = guard;
  }

  /** Returns what the hybrid with these edits answers; null if it does not link, or gives none. */
  @Nullable AnswerShift with(BitSet edited) {
    for (Run run : runs) {
      if (run.answersFor(edited)) {
        return run.shift;
      }
    }
    crashGuard.enter(CrashGuard.IDLE);
    try (Hybrids.Copy copy = hybrids.open(edited)) {
      GuardedSubject subject = setUp(copy.subjects());
      boolean real = edited.isEmpty() || edited.equals(hybrids.all());
      AnswerShift shift = subject == null ? null : decide(subject, real);
      runs.add(new Run(edited, shift == null ? hybrids.all() : copy.reached(), shift));
      return shift;
    } finally {
      crashGuard.enter(CrashGuard.IDLE);
    }
  }

  private @Nullable GuardedSubject setUp(@Nullable SubjectLoader subjects) {
    if (subjects == null || crashGuard.enter(CrashGuard.LOADING) != null) {
      return null;
    }
    CoverageMonitor monitor = MONITOR.get();
    monitor.start(CoverageMonitor.Detail.BRANCHES, MAX_STEPS_OF_SETTING_UP);
    try {
      return earlier.load(subjects, rerun.subject().spec());
    } catch (RuntimeException | LinkageError unfit) {
      return null; // half of an edit can leave a class in a state that no library expects
    } finally {
      monitor.finish();
    }
  }

  private @Nullable AnswerShift decide(GuardedSubject subject, boolean real) {
    CoverageMonitor monitor = MONITOR.get();
    monitor.start(CoverageMonitor.Detail.BRANCHES, real ? Long.MAX_VALUE : maxSteps);
    Outcome outcome;
    RunCoverage coverage;
    try {
      outcome = earlier.decide(subject, rerun, crashGuard);
    } catch (RuntimeException | LinkageError unfit) {
      return null;
    } finally {
      coverage = monitor.finish();
    }
    maxSteps += real ? 10 * coverage.steps() : 0;
    return coverage.halt() != null || (!real && outcome.thrown() instanceof LinkageError)
        ? null
        : AnswerShift.of(rerun, outcome, confidenceTolerance);
  }
}
