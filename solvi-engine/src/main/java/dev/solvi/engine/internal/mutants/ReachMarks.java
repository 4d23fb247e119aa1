package dev.solvi.engine.internal.mutants;

import dev.solvi.engine.internal.coverage.CoverageMonitor;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Records which marks of a {@link MutantClassLoaders#marked marked build} are passed. Unlike a
 * {@link CoverageMonitor} it sees all threads, and class initialisers too. There is one for the
 * whole JVM.
 */
public final class ReachMarks {
  private static BitSet passed = new BitSet();
  private static BitSet passedInInitialisers = new BitSet();
  private static int[] times = {};
  private static int initialisers;

  /**
   * What has been passed.
   *
   * @param inInitialisers the marks of code that runs once, and whose effect any later run may see
   */
  public record Passed(BitSet inTheRun, BitSet inInitialisers) {}

  private ReachMarks() {}

  /** Is called by marked code. */
  public static synchronized void pass(int mark) {
    if (initialisers > 0) {
      passedInInitialisers.set(mark);
    } else {
      passed.set(mark);
      times = mark < times.length ? times : Arrays.copyOf(times, 2 * mark + 1);
      times[mark]++;
    }
  }

  static synchronized void passInInitialiser(int mark) {
    passedInInitialisers.set(mark);
  }

  /** Is called by marked code as an initialiser starts, with 1, and as it ends, with -1. */
  public static synchronized void initialising(int by) {
    initialisers += by;
  }

  /** Returns how often each mark has been passed outside initialisers, since the last call. */
  public static synchronized int[] drainTimes() {
    int[] drained = times;
    times = new int[0];
    return drained;
  }

  /** Returns what has been passed since the last call. */
  public static synchronized Passed drain() {
    var drained = new Passed(passed, passedInInitialisers);
    passed = new BitSet();
    passedInInitialisers = new BitSet();
    initialisers = 0;
    return drained;
  }
}
