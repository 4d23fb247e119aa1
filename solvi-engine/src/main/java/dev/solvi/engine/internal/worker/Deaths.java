package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.cases.Supervisor;
import dev.solvi.engine.internal.protocol.Attendant;
import dev.solvi.engine.internal.protocol.Death;
import dev.solvi.engine.internal.protocol.Exchange;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The ends of earlier forks, and the supervisors that keep this one from meeting them again. */
final class Deaths {
  private final Watchdog watchdog;
  private final List<Death> ofItems;
  private final List<Death> ofVariants;
  private long done;

  Deaths(List<Death> all, Watchdog watchdog) {
    this.watchdog = watchdog;
    this.ofItems = all.stream().filter(death -> death.file() < Death.FIRST_MUTANT).toList();
    this.ofVariants = all.stream().filter(death -> death.file() >= Death.FIRST_MUTANT).toList();
  }

  /** Returns those on cases and decisions. That a variant ends a JVM is a result like any other. */
  List<Death> ofItems() {
    return ofItems;
  }

  /** A diff starts again from the top, and takes the decision that caused a death for an error. */
  Attendant forDecisions() {
    return attendant(0, item -> find(ofItems, 0, item));
  }

  Attendant forVariants() {
    return attendant(Death.SEARCH, item -> find(ofVariants, Death.SEARCH, item));
  }

  private Attendant attendant(int file, IntFunction<@Nullable Death> earlier) {
    return new Attendant() {
      @Override
      public @Nullable String enter(int item) {
        watchdog.enter(file, item);
        Death death = earlier.apply(item);
        return death == null ? null : death.cause();
      }

      @Override
      public boolean overran(int item) {
        Death death = earlier.apply(item);
        return death != null && death.overran();
      }
    };
  }

  private static @Nullable Death find(List<Death> deaths, int file, int item) {
    for (Death death : deaths) {
      if (death.file() == file && death.item() == item) {
        return death;
      }
    }
    return null;
  }

  /** A corpus starts again from its top, and takes the row that caused a death for an error. */
  Attendant forCorpus(int file) {
    Supervisor supervisor = forFile(file, -1);
    Attendant clock = attendant(file, item -> null);
    return item -> item == Death.IDLE ? clock.enter(item) : supervisor.enter(item);
  }

  /** Any death of a mutant, whatever it was doing, is its obituary. */
  Attendant forMutant(int index) {
    int file = Death.FIRST_MUTANT + index;
    Death ofTheMutant =
        ofVariants.stream().filter(death -> death.file() == file).findFirst().orElse(null);
    return attendant(file, item -> ofTheMutant);
  }

  /** Sets how many cases earlier forks have run. */
  void resumeAfter(long cases) {
    done = cases;
  }

  /** Returns the supervisor of a file, of which earlier forks have reported the cases up to one. */
  Supervisor forFile(int file, int lastReported) {
    Attendant attendant = attendant(file, item -> find(ofItems, file, item));
    return new Supervisor() {
      @Override
      public boolean isReported(int item) {
        return item <= lastReported;
      }

      @Override
      public @Nullable String enter(int item) {
        boolean loading = item == Death.LOADING;
        String cause = attendant.enter(item);
        if (!loading) {
          watchdog.progress(done++);
        }
        if (cause != null) {
          return (loading ? "reading the file or setting up its subject " : "") + cause;
        }
        return ofItems.size() >= Exchange.MAX_DEATHS && isPastTheLast(file, item)
            ? "not run: the JVM has already died " + ofItems.size() + " times"
            : null;
      }
    };
  }

  private boolean isPastTheLast(int file, int item) {
    Death last = ofItems.get(ofItems.size() - 1);
    return file > last.file() || (file == last.file() && item > last.item());
  }
}
