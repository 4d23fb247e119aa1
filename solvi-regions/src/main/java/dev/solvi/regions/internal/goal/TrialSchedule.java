package dev.solvi.regions.internal.goal;

import dev.solvi.engine.internal.variant.VariantException;
import dev.solvi.regions.internal.budget.SolverBudget;
import dev.solvi.regions.internal.explore.DifferenceFinder.Difference;
import dev.solvi.regions.internal.trial.TrialSearch;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Says when generated inputs run, and how many. They are counted, so that the same seed gives the
 * same result; time only keeps slow code from holding up the solver.
 */
final class TrialSchedule {

  /** One part in so many of {@code solvi.variants} runs before the solver. */
  private static final int BEFORE = 5;

  private static final int FOR_EACH_PATH = 2;

  /** So many times {@code solvi.variants} run once the solver has left a gap. */
  private static final int AFTER = 5;

  /** One part in so many of a decision's time may go to inputs until the solver has ended. */
  private static final int TIME_PARTS = 10;

  private static final Duration MAX_TIME = Duration.ofSeconds(5);

  private final @Nullable TrialSearch search;
  private final SolverBudget budget;
  private final long variants;
  private final Consumer<Difference> listener;
  private Duration time;

  TrialSchedule(
      @Nullable TrialSearch search, SolverSession session, Consumer<Difference> listener) {
    this.search = search;
    this.budget = session.budget;
    this.variants = session.request.effort().variants();
    this.listener = listener;
    Duration part = budget.timeLeft().dividedBy(TIME_PARTS);
    this.time = part.compareTo(MAX_TIME) < 0 ? part : MAX_TIME;
  }

  void beforeTheSolver() {
    if (search != null) {
      run(search, search.untried() + variants / BEFORE);
    }
  }

  void betweenPaths() {
    if (search != null && search.inputs() < variants) {
      run(search, FOR_EACH_PATH);
    }
  }

  void afterTheSolver() {
    if (search != null) {
      time = budget.timeLeft();
      search.allowExtremes();
      run(search, search.untried() + variants * AFTER);
    }
  }

  private void run(TrialSearch trials, long count) {
    long start = System.nanoTime();
    try {
      trials.advance(count, time).ifPresent(listener);
    } catch (VariantException noFurtherCopy) {
      time = Duration.ZERO;
    }
    time = time.minusNanos(System.nanoTime() - start);
  }
}
