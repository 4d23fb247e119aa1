package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.protocol.ForkCrash;
import dev.solvi.engine.internal.protocol.ForkFolder;
import dev.solvi.engine.internal.protocol.ForkTask;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.CrashGuards;
import java.time.Duration;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The crashes of earlier forks, and the guards that keep this fork from repeating them. */
final class CrashHistory implements CrashGuards {
  private final Watchdog watchdog;
  private final List<ForkCrash> all;
  private final List<ForkCrash> ofItems;
  private long done;

  CrashHistory(List<ForkCrash> all, Watchdog watchdog) {
    this.watchdog = watchdog;
    this.all = all;
    this.ofItems = all.stream().filter(crash -> crash.task().kind() == ForkTask.Kind.FILE).toList();
  }

  /**
   * Returns the crashes on cases and decisions. That of a variant or a mutant is no error, but its
   * result.
   */
  List<ForkCrash> ofItems() {
    return ofItems;
  }

  @Override
  public int crashedItems() {
    return ofItems.size();
  }

  /** A diff starts again from the top, and reports the decision that caused a crash as an error. */
  @Override
  public CrashGuard forDecisions() {
    return guard(ForkTask.file(0));
  }

  @Override
  public CrashGuard forVariants() {
    return guard(ForkTask.VARIANTS);
  }

  /** A crash while a mutant runs is that mutant's result, whichever case it was running. */
  @Override
  public CrashGuard forMutant(int index) {
    ForkTask mutant = ForkTask.mutant(index);
    ForkCrash earlier =
        all.stream().filter(crash -> crash.task().equals(mutant)).findFirst().orElse(null);
    return guard(mutant, item -> earlier);
  }

  @Override
  public void announce(String activity) {
    watchdog.announce(activity);
  }

  /** Sets how many cases earlier forks have run. */
  @Override
  public void resumeAfter(long cases) {
    done = cases;
  }

  /** Also counts the cases, and gives up on those that are left after too many crashes. */
  @Override
  public CrashGuard forFile(int file) {
    CrashGuard guard = guard(ForkTask.file(file));
    return item -> {
      boolean loading = item == CrashGuard.LOADING;
      String cause = guard.enter(item);
      if (!loading && item != CrashGuard.IDLE) {
        watchdog.progress(done++);
      }
      if (cause != null) {
        return (loading ? "reading the file or setting up its subject " : "") + cause;
      }
      return item != CrashGuard.IDLE
              && ofItems.size() >= ForkFolder.MAX_CRASHES
              && isPastTheLastCrash(file, item)
          ? "not run: the JVM has already died " + ofItems.size() + " times"
          : null;
    };
  }

  private CrashGuard guard(ForkTask task) {
    return guard(task, item -> find(task, item));
  }

  private CrashGuard guard(ForkTask task, IntFunction<@Nullable ForkCrash> earlier) {
    return new CrashGuard() {
      @Override
      public @Nullable String enter(int item) {
        watchdog.enter(task, item);
        ForkCrash crash = earlier.apply(item);
        return crash == null ? null : crash.cause();
      }

      @Override
      public @Nullable String enter(int item, Duration limit) {
        String cause = enter(item);
        watchdog.enter(task, item, limit);
        return cause;
      }

      @Override
      public boolean overran(int item) {
        ForkCrash crash = earlier.apply(item);
        return crash != null && crash.overran();
      }
    };
  }

  private @Nullable ForkCrash find(ForkTask task, int item) {
    for (ForkCrash crash : all) {
      if (crash.isAt(task, item)) {
        return crash;
      }
    }
    return null;
  }

  private boolean isPastTheLastCrash(int file, int item) {
    ForkCrash last = ofItems.get(ofItems.size() - 1);
    return file > last.task().index() || (file == last.task().index() && item > last.item());
  }
}
