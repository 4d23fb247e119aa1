package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.protocol.ForkCrash;
import dev.solvi.engine.internal.protocol.ForkFolder;
import dev.solvi.engine.internal.run.CrashGuard;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The ends of earlier forks, and the supervisors that keep this one from meeting them again. */
final class CrashHistory {
  private final Watchdog watchdog;
  private final List<ForkCrash> ofItems;
  private final List<ForkCrash> ofVariants;
  private long done;

  CrashHistory(List<ForkCrash> all, Watchdog watchdog) {
    this.watchdog = watchdog;
    this.ofItems = all.stream().filter(death -> death.file() < ForkCrash.FIRST_MUTANT).toList();
    this.ofVariants = all.stream().filter(death -> death.file() >= ForkCrash.FIRST_MUTANT).toList();
  }

  /** Returns those on cases and decisions. That a variant ends a JVM is a result like any other. */
  List<ForkCrash> ofItems() {
    return ofItems;
  }

  /** A diff starts again from the top, and takes the decision that caused a death for an error. */
  CrashGuard forDecisions() {
    return crashGuard(0, item -> find(ofItems, 0, item));
  }

  CrashGuard forVariants() {
    return crashGuard(ForkCrash.SEARCH, item -> find(ofVariants, ForkCrash.SEARCH, item));
  }

  private CrashGuard crashGuard(int file, IntFunction<@Nullable ForkCrash> earlier) {
    return new CrashGuard() {
      @Override
      public @Nullable String enter(int item) {
        watchdog.enter(file, item);
        ForkCrash death = earlier.apply(item);
        return death == null ? null : death.cause();
      }

      @Override
      public boolean overran(int item) {
        ForkCrash death = earlier.apply(item);
        return death != null && death.overran();
      }
    };
  }

  private static @Nullable ForkCrash find(List<ForkCrash> deaths, int file, int item) {
    for (ForkCrash death : deaths) {
      if (death.file() == file && death.item() == item) {
        return death;
      }
    }
    return null;
  }

  /** Any death of a mutant, whatever it was doing, is its crashCause. */
  CrashGuard forMutant(int index) {
    int file = ForkCrash.FIRST_MUTANT + index;
    ForkCrash ofTheMutant =
        ofVariants.stream().filter(death -> death.file() == file).findFirst().orElse(null);
    return crashGuard(file, item -> ofTheMutant);
  }

  /** Sets how many cases earlier forks have run. */
  void resumeAfter(long cases) {
    done = cases;
  }

  CrashGuard forFile(int file) {
    CrashGuard crashGuard = crashGuard(file, item -> find(ofItems, file, item));
    return item -> {
      boolean loading = item == CrashGuard.LOADING;
      String cause = crashGuard.enter(item);
      if (!loading && item != CrashGuard.IDLE) {
        watchdog.progress(done++);
      }
      if (cause != null) {
        return (loading ? "reading the file or setting up its subject " : "") + cause;
      }
      return item != CrashGuard.IDLE
              && ofItems.size() >= ForkFolder.MAX_DEATHS
              && isPastTheLast(file, item)
          ? "not run: the JVM has already died " + ofItems.size() + " times"
          : null;
    };
  }

  private boolean isPastTheLast(int file, int item) {
    ForkCrash last = ofItems.get(ofItems.size() - 1);
    return file > last.file() || (file == last.file() && item > last.item());
  }
}
