package dev.solvi.regions.internal.budget;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Shares a goal's time among its decisions. Each gets an equal part of what is left. One that runs
 * out starts again if the others have left it much more than it had.
 */
public record TimeShares(SolverBudget budget, Supplier<Duration> left) {

  /** Returns each item's latest result, in the items' order. */
  public <T, R> List<R> each(List<T> items, Function<T, R> search) {
    var results = new TreeMap<Integer, R>();
    List<Integer> open = IntStream.range(0, items.size()).boxed().toList();
    Duration longest = Duration.ZERO;
    while (!open.isEmpty()
        && (results.isEmpty() || share(open.size()).compareTo(longest.multipliedBy(2)) > 0)) {
      var unfinished = new ArrayList<Integer>();
      for (int i = 0; i < open.size(); i++) {
        Duration share = share(open.size() - i);
        budget.start(share);
        results.put(open.get(i), search.apply(items.get(open.get(i))));
        if (budget.ranOutOfTime() && !budget.onlyDescribes()) {
          unfinished.add(open.get(i));
          longest = share.compareTo(longest) > 0 ? share : longest;
        }
      }
      open = unfinished;
    }
    return List.copyOf(results.values());
  }

  private Duration share(int among) {
    return left.get().dividedBy(among);
  }
}
