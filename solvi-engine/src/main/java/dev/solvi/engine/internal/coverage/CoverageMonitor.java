package dev.solvi.engine.internal.coverage;

import dev.solvi.engine.internal.coverage.RunCoverage.Halt.Cause;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Follows runs of probed code on one thread, one at a time, and stops those that would not return.
 * Other threads and class initialisers are not followed, so that a run's path is always the same.
 */
public final class CoverageMonitor {
  /** What to record besides the covered branches. */
  public enum Detail {
    BRANCHES,
    OPERANDS,
    /** The operands and the path. */
    ALL
  }

  /** A longer path is cut off. */
  public static final int MAX_PATH = 20_000;

  private static final int MAX_OPERANDS = 1_000;

  /** A loop's later iterations seldom compare anything new. */
  private static final int MAX_COMPARISONS_AT_A_SITE = 24;

  private static final int STEPS_BETWEEN_CLOCK_READINGS = 256;

  private static final ThreadLocal<@Nullable CoverageMonitor> ACTIVE = new ThreadLocal<>();

  /** The last one to start, which its own thread finds faster here than in the thread-local. */
  private static @Nullable CoverageMonitor latest;

  private final ProbeSites sites;
  private final long maxNanos;
  private final List<ProbedOperands> operands = new ArrayList<>();
  private final Map<Integer, Integer> comparisonsBySite = new HashMap<>();
  private final int[] path = new int[MAX_PATH];

  /** By site, the number of the last run that passed it, which spares clearing it between runs. */
  private int[] lastRun = new int[256];

  private int[] covered = new int[256];
  private @Nullable Thread thread;
  private int run;
  private int coveredCount;
  private int pathLength;
  private int pathLimit;
  private boolean keepsOperands;
  private int paused;
  private long steps;
  private long maxSteps;
  private long deadline;
  private int latestLoop;
  private RunCoverage.@Nullable Halt halt;
  private @Nullable Throwable checkedForNull;
  private volatile @Nullable String expiredLimit;

  /** The time limit catches runs whose steps are too slow to use up the budget; zero is none. */
  public CoverageMonitor(ProbeSites sites, Duration timeLimit) {
    this.sites = sites;
    this.maxNanos = timeLimit.toNanos();
  }

  /** Starts a run on the calling thread. */
  public void start(Detail detail, long stepBudget) {
    run++;
    coveredCount = 0;
    pathLength = 0;
    pathLimit = detail == Detail.ALL ? MAX_PATH : 0;
    keepsOperands = detail != Detail.BRANCHES;
    operands.clear();
    comparisonsBySite.clear();
    paused = 0;
    steps = 0;
    maxSteps = stepBudget;
    latestLoop = -1;
    halt = null;
    checkedForNull = null;
    expiredLimit = null;
    ACTIVE.set(this);
    thread = Thread.currentThread();
    latest = this;
  }

  /** Has the run stop at its next step, as it has outlasted a limit. Any thread may call this. */
  public void expire(String limit) {
    expiredLimit = limit;
  }

  /** Ends the run. */
  public RunCoverage finish() {
    ACTIVE.set(null);
    thread = null;
    latest = null;
    if (halt == null && expiredLimit != null) {
      halt = new RunCoverage.Halt(Cause.OUT_OF_TIME, "did not finish within " + expiredLimit, "");
    }
    return new RunCoverage(
        Arrays.copyOf(covered, coveredCount),
        Arrays.copyOf(path, pathLength),
        List.copyOf(operands),
        steps,
        halt,
        checkedForNull);
  }

  /** Returns the calling thread's monitor, or null if it has none or that is paused. */
  static @Nullable CoverageMonitor active() {
    CoverageMonitor monitor = latest;
    if (monitor == null || monitor.thread != Thread.currentThread()) {
      monitor = ACTIVE.get();
    }
    return monitor == null || monitor.paused > 0 ? null : monitor;
  }

  static void pause(int by) {
    CoverageMonitor monitor = ACTIVE.get();
    if (monitor != null) {
      monitor.paused += by;
    }
  }

  ProbeSites sites() {
    return sites;
  }

  void pass(int site) {
    if (pathLength < pathLimit) {
      path[pathLength++] = site;
    }
  }

  void cover(int site) {
    pass(site);
    if (site >= lastRun.length) {
      lastRun = Arrays.copyOf(lastRun, 2 * site);
      covered = Arrays.copyOf(covered, 2 * site);
    }
    if (lastRun[site] != run) {
      lastRun[site] = run;
      covered[coveredCount++] = site;
    }
  }

  boolean keepsOperands() {
    return keepsOperands && operands.size() < MAX_OPERANDS;
  }

  /** Records that a value was compared with each of some others. */
  void compared(int site, Object left, Collection<?> rights) {
    int count = comparisonsBySite.merge(site, 1, Integer::sum);
    long key = ((long) site << 32) | (count << 16);
    for (Object right : count <= MAX_COMPARISONS_AT_A_SITE ? rights : List.of()) {
      operands.add(new ProbedOperands(key++, left, right));
    }
  }

  void checkedForNull(Throwable exception) {
    checkedForNull = exception;
  }

  void loop(int site) {
    latestLoop = site;
    step(site);
  }

  /** Once a run is over its budget every step throws, so that no catch block keeps it going. */
  void step(int site) {
    String expired = expiredLimit;
    if (++steps > maxSteps) {
      stopHang(Cause.OUT_OF_STEPS, String.format(Locale.ROOT, "%,d steps", maxSteps), site);
    } else if (expired != null) {
      stopHang(Cause.OUT_OF_TIME, expired, site);
    } else if (steps % STEPS_BETWEEN_CLOCK_READINGS == 0 && maxNanos > 0) {
      long now = System.nanoTime();
      deadline = steps == STEPS_BETWEEN_CLOCK_READINGS ? now + maxNanos : deadline;
      if (now - deadline > 0) {
        stopHang(Cause.OUT_OF_TIME, "solvi.timeout", site);
      }
    }
  }

  /** A hang is reported at the latest loop, rather than at a method that the loop was calling. */
  private void stopHang(Cause cause, String limit, int site) {
    stop(cause, "did not finish within " + limit, latestLoop < 0 ? site : latestLoop);
  }

  void stop(Cause cause, String what, int site) {
    if (halt == null) {
      halt = new RunCoverage.Halt(cause, what, sites.get(site).location());
      maxSteps = 0;
    }
    throw new Stopped(halt.toString());
  }

  /** Unwinds the user's code. The halt is recorded even if that code catches this. */
  static final class Stopped extends Error {
    Stopped(String message) {
      super(message, null, false, false);
    }
  }
}
