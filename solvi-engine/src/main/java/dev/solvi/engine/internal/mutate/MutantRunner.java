package dev.solvi.engine.internal.mutate;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.compare.SubjectExample;
import dev.solvi.engine.internal.coverage.CoverageMonitor;
import dev.solvi.engine.internal.coverage.RunCoverage;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.live.LiveGuard;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.StackTraces;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.GuardedSubject;
import dev.solvi.engine.internal.run.SubjectLoader;
import dev.solvi.engine.internal.run.UserCodeScope;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.SubjectSpec;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** One copy of the project, on which examples are decided under a step budget. */
final class MutantRunner {
  private final ClassLoader loader;
  private final SubjectLoader subjects;
  private final CoverageMonitor monitor;
  private final long maxSteps;
  private final Map<SubjectSpec, GuardedSubject> loaded = new HashMap<>();
  private final LiveGuard liveGuard = new LiveGuard();
  private CrashGuard crashGuard;
  private long mostSteps;
  private boolean threwInSetUp;
  private Supplier<String> trouble = () -> "it gets another answer";

  /** How a piece of the user's code ended. */
  enum Ending {
    PASSED,
    FAILED,
    HUNG,
    /** It was stopped before a live effect, so nothing is known of its answer. */
    LIVE,
    /** It made a call that the example has no answer for, so no expectation was put to the test. */
    UNANSWERED,
    /** It could not even be loaded, so there was nothing that a case could have noticed. */
    INVALID
  }

  MutantRunner(
      ClassLoader loader,
      ModuleLayout layout,
      CoverageMonitor monitor,
      long maxSteps,
      CrashGuard crashGuard) {
    this.loader = loader;
    this.subjects = new SubjectLoader(loader, layout);
    this.monitor = monitor;
    this.maxSteps = maxSteps;
    this.crashGuard = crashGuard;
  }

  /** Lays what happens from now on at another piece of work. */
  void guardWith(CrashGuard other) {
    crashGuard = other;
  }

  /** Runs code of the project's that is no decision. */
  Ending prepare(BooleanSupplier work) {
    return watched(CrashGuard.LOADING, work);
  }

  /** Sets a subject up, unless that has been done. */
  Ending load(SubjectSpec spec) {
    return loaded.containsKey(spec)
        ? Ending.PASSED
        : prepare(() -> loaded.put(spec, subjects.load(spec)) == null);
  }

  /** Takes an example whose subject has been set up. */
  Ending check(SubjectExample example, int item) {
    GuardedSubject subject = subject(example.spec());
    var unanswered = new AtomicBoolean();
    Ending ending =
        watched(
            item,
            () -> {
              Outcome outcome = subject.decide(example.example().query());
              threwInSetUp = outcome.thrown() instanceof ExceptionInInitializerError;
              if (outcome instanceof Outcome.Failed failed) {
                trouble = failed::problem;
                unanswered.set(failed.reason() == Outcome.Failed.Reason.UNANSWERED);
              }
              return example.isMetBy(outcome, subject.schema());
            });
    return ending == Ending.FAILED && unanswered.get() ? Ending.UNANSWERED : ending;
  }

  /** Returns a subject that has been set up. */
  GuardedSubject subject(SubjectSpec spec) {
    return requireNonNull(loaded.get(spec));
  }

  /** Whether the last run ended in an exception from making the subject or initialising a class. */
  boolean threwInSetUp() {
    return threwInSetUp;
  }

  /** Says why something did not end as expected. */
  String trouble() {
    return trouble.get();
  }

  /** Returns the steps of the longest run so far. */
  long mostSteps() {
    return mostSteps;
  }

  private Ending watched(int item, BooleanSupplier work) {
    String crashCause = crashGuard.enter(item);
    if (crashCause != null) {
      return stoppedBy(RunCoverage.Halt.of(crashCause, crashGuard.overran(item)));
    }
    return UserCodeScope.inContextOf(
        loader,
        () ->
            liveGuard.run(
                () -> monitored(item, work),
                effect -> {
                  trouble = () -> "it " + effect;
                  threwInSetUp = false;
                  return Ending.LIVE;
                }));
  }

  private Ending monitored(int item, BooleanSupplier work) {
    monitor.start(CoverageMonitor.Detail.BRANCHES, maxSteps);
    Ending ending;
    RunCoverage coverage;
    try {
      ending = UserCodeScope.run(loader, work::getAsBoolean) ? Ending.PASSED : Ending.FAILED;
    } catch (OutOfMemoryError e) {
      throw e; // the next mutant gets a new JVM rather than this heap
    } catch (RuntimeException | Error e) {
      trouble =
          () ->
              e instanceof SubjectException refusal
                  ? refusal.getMessage()
                  : StackTraces.describe(e);
      threwInSetUp = item == CrashGuard.LOADING || e instanceof ExceptionInInitializerError;
      ending = Ending.FAILED;
    } finally {
      coverage = monitor.finish();
    }
    mostSteps = Math.max(mostSteps, coverage.steps());
    return coverage.halt() == null ? ending : stoppedBy(coverage.halt());
  }

  private Ending stoppedBy(RunCoverage.Halt halt) {
    trouble = () -> "it " + halt.what();
    threwInSetUp = false;
    return halt.isAHang() ? Ending.HUNG : Ending.FAILED;
  }
}
