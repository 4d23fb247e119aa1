package dev.solvi.engine.internal.variant;

import dev.solvi.engine.internal.coverage.CoverageMonitor;
import dev.solvi.engine.internal.coverage.RunCoverage;
import dev.solvi.engine.internal.live.LiveGuard;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.CrashGuards;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.run.GuardedSubject;
import dev.solvi.engine.internal.run.UserCodeScope;
import dev.solvi.engine.internal.vary.SlotLimits;
import dev.solvi.internal.bind.BindException;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Runs the variants of all searches on a {@link ProbedCopy}, each within its limits. Confined to
 * one thread.
 */
public final class VariantRunner {
  /**
   * After this many variants have each cost a time-out or a JVM, an explanation or fuzzing ends.
   */
  private static final int MAX_COSTLY_RUNS = 8;

  /** How long a run that is told to stop may take to do so, before its JVM is ended. */
  private static final Duration GRACE = Duration.ofSeconds(2);

  /** What some work gave, unless it was halted, and the code that it covered. */
  public record Monitored<T>(@Nullable T result, RunCoverage coverage) {}

  private final ProbedCopy copy;
  private final CoverageMonitor monitor;
  private final SearchSettings.Variation variation;
  private final SlotLimits limits;
  private final CrashGuard crashGuard;
  private final StoppedVariants stopped = new StoppedVariants();
  private final CrashGuards guards;
  private final Duration timeout;
  private final Set<Integer> knownCrashes = new HashSet<>();
  private ExplanationTime time = new ExplanationTime(Duration.ZERO, System::nanoTime);
  private int costlyRuns;

  /**
   * Prepares the copy; classes are loaded when a subject needs them.
   *
   * @param unseen the classes that are guarded but appear in no path
   */
  public VariantRunner(
      GoalContext context, SearchSettings search, SlotLimits limits, Predicate<String> unseen)
      throws IOException {
    this.copy = new ProbedCopy(context, search.scope(), unseen);
    // Just ahead of the watchdog, which can only end the whole JVM.
    this.timeout = context.timeout().multipliedBy(8).dividedBy(10);
    this.monitor = new CoverageMonitor(copy.sites(), timeout);
    this.guards = context.crashGuards();
    this.variation = search.variation();
    this.limits = limits;
    this.crashGuard = context.crashGuards().forVariants();
  }

  /** Returns the copy that work is run on. */
  public ProbedCopy copy() {
    return copy;
  }

  /**
   * Makes one monitored decision.
   *
   * @param id the same for this decision in every JVM
   */
  VariantRun run(
      GuardedSubject subject, Query query, int id, CoverageMonitor.Detail detail, long maxSteps) {
    Monitored<Outcome> run = monitored(id, detail, maxSteps, () -> decide(subject, query));
    return new VariantRun(run.result(), run.coverage());
  }

  /** Makes one decision outside any search. Returns null if it had to be halted. */
  public @Nullable Outcome outcomeOf(GuardedSubject subject, Query query) {
    int id = (query.state() + " " + query.clock()).hashCode() & Integer.MAX_VALUE;
    return run(subject, query, id, CoverageMonitor.Detail.BRANCHES, variation.maxSteps()).outcome();
  }

  /**
   * Runs any work on the copy, and records its coverage.
   *
   * @param id the same for this work in every JVM
   */
  public <T> Monitored<T> monitored(
      int id, CoverageMonitor.Detail detail, long maxSteps, Supplier<T> work) {
    Duration share = time.allowance();
    boolean byTimeout = !timeout.isZero() && timeout.compareTo(share) < 0;
    Duration allowed = byTimeout ? timeout : share;
    String crashCause =
        allowed.isZero() ? crashGuard.enter(id) : crashGuard.enter(id, allowed.plus(GRACE));
    Monitored<T> run;
    if (crashCause != null) {
      boolean overran = crashGuard.overran(id);
      time.charge(knownCrashes.add(id) && overran ? allowed.plus(GRACE) : Duration.ZERO);
      run = new Monitored<T>(null, RunCoverage.of(RunCoverage.Halt.of(crashCause, overran)));
    } else {
      String limit = byTimeout ? "solvi.timeout" : "its share of solvi.timeLimit";
      Supplier<T> alarmed = allowed.isZero() ? work : () -> withAnAlarm(allowed, limit, work);
      run =
          time.timed(
              () ->
                  UserCodeScope.run(
                      copy.loader(), () -> keptFromLiveSystems(detail, maxSteps, alarmed)));
    }
    crashGuard.enter(CrashGuard.IDLE);
    RunCoverage.Halt halt = run.coverage().halt();
    costlyRuns += halt != null && halt.isExpensiveToRepeat() ? 1 : 0;
    return run;
  }

  private <T> T withAnAlarm(Duration allowed, String limit, Supplier<T> work) {
    var alarm = new RunAlarm(allowed, () -> monitor.expire(limit));
    try (alarm) {
      return work.get();
    }
  }

  /**
   * Does the work of one explanation, with a time and a count of costly variants of its own.
   *
   * @param activity what the build's progress says meanwhile
   * @param seconds zero for no limit
   */
  public <T> T apart(String activity, int seconds, Supplier<T> work) {
    ExplanationTime outerTime = time;
    int outerRuns = costlyRuns;
    time = new ExplanationTime(Duration.ofSeconds(seconds), System::nanoTime);
    costlyRuns = 0;
    announce(activity);
    try {
      return work.get();
    } finally {
      time = outerTime;
      costlyRuns = outerRuns;
      announce("");
    }
  }

  private void announce(String activity) {
    guards.announce(Text.printable(activity));
  }

  /** Returns the time of the explanation that is being made. */
  public ExplanationTime time() {
    return time;
  }

  /** Returns the budget for a search that gets one of some equal parts of the time that is left. */
  public SearchBudget budget(long calls, int parts) {
    int before = costlyRuns;
    return new SearchBudget(
        calls, time.partOfTheRest(parts), () -> costlyRuns - before >= MAX_COSTLY_RUNS, time::used);
  }

  private <T> Monitored<T> keptFromLiveSystems(
      CoverageMonitor.Detail detail, long maxSteps, Supplier<T> work) {
    return new LiveGuard()
        .run(
            () -> {
              monitor.start(detail, maxSteps);
              T result = work.get();
              RunCoverage coverage = monitor.finish();
              return new Monitored<T>(coverage.halt() == null ? result : null, coverage);
            },
            effect -> {
              stopped.add(effect);
              var halt =
                  new RunCoverage.Halt(
                      RunCoverage.Halt.Cause.LIVE, effect.what(), effect.location());
              return new Monitored<T>(null, RunCoverage.of(halt));
            });
  }

  /** Returns the variants that were stopped before a live effect. */
  public StoppedVariants stopped() {
    return stopped;
  }

  /** To a search, any error is the variant's own result, and so is a full heap. */
  private Outcome decide(GuardedSubject subject, Query query) {
    try {
      Outcome outcome = subject.decide(query);
      copy.reportRulesOf(outcome);
      if (outcome instanceof Outcome.Failed failed
          && failed.reason() != Outcome.Failed.Reason.UNANSWERED) {
        Throwable thrown = failed.thrown();
        return thrown == null
            ? new Outcome.Refused(new BindException(failed.problem()))
            : new Outcome.Threw(thrown);
      }
      return outcome;
    } catch (OutOfMemoryError e) {
      return new Outcome.Threw(e);
    }
  }

  /** Whether too many variants have timed out or ended the JVM for fuzzing to go on. */
  public boolean hasGivenUp() {
    return costlyRuns >= MAX_COSTLY_RUNS;
  }

  public SearchSettings.Variation variation() {
    return variation;
  }

  /** Returns the randomness for a search, which depends on the seed and the name alone. */
  public static RandomGenerator random(SearchSettings.Variation variation, String name) {
    return new SplittableRandom(
        new SplittableRandom(variation.seed()).nextLong() + name.hashCode());
  }

  public SlotLimits limits() {
    return limits;
  }
}
