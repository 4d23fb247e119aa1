package dev.solvi.engine.internal.coverage;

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
public final class RunMonitor {
  /** What to keep of a run besides its ways. */
  public enum Detail {
    WAYS,
    OPERANDS,
    /** The operands and the path. */
    ALL
  }

  /** A longer path is cut off. */
  public static final int MAX_PATH = 20_000;

  private static final int MAX_OPERANDS = 1_000;

  /** A loop's later rounds seldom compare anything new. */
  private static final int MAX_MEETINGS_AT_A_SITE = 24;

  private static final int STEPS_BETWEEN_CLOCK_READINGS = 256;
  private static final int[] NOTHING = {};
  private static final ThreadLocal<@Nullable RunMonitor> ACTIVE = new ThreadLocal<>();

  private final ProbeSites sites;
  private final long maxNanos;
  private final List<ComparedValues> operands = new ArrayList<>();
  private final Map<Integer, Integer> meetings = new HashMap<>();
  private final int[] path = new int[MAX_PATH];

  /** By site, the number of the last run that passed it, which spares clearing it between runs. */
  private int[] lastRun = new int[256];

  private int[] ways = new int[256];
  private int run;
  private int wayCount;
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

  /**
   * The time limit stands behind the step budget, for steps that grow ever slower; zero is none.
   */
  public RunMonitor(ProbeSites sites, Duration timeLimit) {
    this.sites = sites;
    this.maxNanos = timeLimit.toNanos();
  }

  /** Starts a run on the calling thread. */
  public void start(Detail detail, long stepBudget) {
    run++;
    wayCount = 0;
    pathLength = 0;
    pathLimit = detail == Detail.ALL ? MAX_PATH : 0;
    keepsOperands = detail != Detail.WAYS;
    operands.clear();
    meetings.clear();
    paused = 0;
    steps = 0;
    maxSteps = stepBudget;
    latestLoop = -1;
    halt = null;
    checkedForNull = null;
    ACTIVE.set(this);
  }

  /** Ends the run. */
  public RunCoverage finish() {
    ACTIVE.set(null);
    return new RunCoverage(
        Arrays.copyOf(ways, wayCount),
        pathLength == 0 ? NOTHING : Arrays.copyOf(path, pathLength),
        List.copyOf(operands),
        steps,
        halt,
        checkedForNull);
  }

  /** Returns the watch that follows the calling thread just now. */
  static @Nullable RunMonitor active() {
    RunMonitor watch = ACTIVE.get();
    return watch == null || watch.paused > 0 ? null : watch;
  }

  static void pause(int by) {
    RunMonitor watch = ACTIVE.get();
    if (watch != null) {
      watch.paused += by;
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

  void take(int way) {
    pass(way);
    if (way >= lastRun.length) {
      lastRun = Arrays.copyOf(lastRun, 2 * way);
      ways = Arrays.copyOf(ways, 2 * way);
    }
    if (lastRun[way] != run) {
      lastRun[way] = run;
      ways[wayCount++] = way;
    }
  }

  boolean keepsOperands() {
    return keepsOperands && operands.size() < MAX_OPERANDS;
  }

  /** Notes that a value met each of some others. */
  void meet(int site, Object left, Collection<?> rights) {
    int meeting = meetings.merge(site, 1, Integer::sum);
    long key = ((long) site << 32) | (meeting << 16);
    for (Object right : meeting <= MAX_MEETINGS_AT_A_SITE ? rights : List.of()) {
      operands.add(new ComparedValues(key++, left, right));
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
    if (++steps > maxSteps) {
      stop(
          RunCoverage.Halt.Cause.OUT_OF_STEPS,
          String.format(Locale.ROOT, "did not finish within %,d steps", maxSteps),
          blamed(site));
    } else if (steps % STEPS_BETWEEN_CLOCK_READINGS == 0 && maxNanos > 0) {
      long now = System.nanoTime();
      deadline = steps == STEPS_BETWEEN_CLOCK_READINGS ? now + maxNanos : deadline;
      if (now - deadline > 0) {
        stop(
            RunCoverage.Halt.Cause.OUT_OF_TIME,
            "did not finish within solvi.timeout",
            blamed(site));
      }
    }
  }

  /** A loop is a likelier culprit than whatever it happened to be calling. */
  private int blamed(int site) {
    return latestLoop < 0 ? site : latestLoop;
  }

  void stop(RunCoverage.Halt.Cause cause, String what, int site) {
    if (halt == null) {
      halt = new RunCoverage.Halt(cause, what, sites.get(site).location());
      maxSteps = 0;
    }
    throw new Stopped(halt.toString());
  }

  /** Unwinds the user's code. The footprint tells of it even if that code swallows it. */
  static final class Stopped extends Error {
    Stopped(String message) {
      super(message, null, false, false);
    }
  }
}
