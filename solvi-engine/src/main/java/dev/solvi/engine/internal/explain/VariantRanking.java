package dev.solvi.engine.internal.explain;

import static java.util.Comparator.comparingInt;

import dev.solvi.engine.internal.coverage.CoverageMonitor;
import dev.solvi.engine.internal.coverage.RunCoverage;
import dev.solvi.engine.internal.variant.VariantRunner;
import dev.solvi.engine.internal.vary.StatePath;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Picks the variants to show: those whose paths are nearest to the original's. */
record VariantRanking(
    VariantRunner runner, Experiment experiment, ExplanationVariantLog log, RunCoverage original) {
  static final int SHOWN = 3;

  /** Paths are compared for this many variants of a verdict, the smallest changes first. */
  private static final int MAX_MEASURED = 30;

  /** A variant with its path, and how far that is from the original's. */
  record Measured(
      ExplanationVariantLog.Entry entry,
      RunCoverage coverage,
      ExecutionPathDiff diff,
      int distance) {}

  /** Adds the nearest variants that fit until enough are shown, if the experiment asks for that. */
  void fillUp(List<Measured> shown, Predicate<ExplanationVariantLog.Entry> fits) {
    if (experiment.fillsUp() && shown.size() < SHOWN) {
      List<ExplanationVariantLog.Entry> taken = shown.stream().map(Measured::entry).toList();
      log.entries().stream()
          .filter(entry -> fits.test(entry) && !taken.contains(entry))
          .sorted(ExplanationVariantLog.Entry.SMALLEST_FIRST)
          .limit(MAX_MEASURED)
          .filter(whileThereIsTime())
          .map(this::measured)
          .sorted(comparingInt(Measured::distance))
          .limit(SHOWN - taken.size())
          .forEach(shown::add);
      shown.sort(comparingInt(Measured::distance));
    }
  }

  /**
   * Returns the nearest variants with the original's verdict; those of an input that matters first.
   */
  List<Measured> alike(List<StatePath> irrelevant) {
    Map<Integer, List<ExplanationVariantLog.Entry>> byInterest =
        log.entries().stream()
            .filter(entry -> entry.verdict() != Experiment.Verdict.VOID && !log.turns(entry))
            .collect(
                Collectors.groupingBy(
                    entry ->
                        entry.edits().size() > 1
                            ? 2
                            : irrelevant.stream().anyMatch(entry.places().get(0)::isWithin) ? 1 : 0,
                    TreeMap::new,
                    Collectors.toList()));
    // Several changes at once that change nothing are shown only for want of anything else.
    if (byInterest.size() > 1) {
      byInterest.remove(2);
    }
    return byInterest.values().stream()
        .flatMap(entries -> nearest(entries.stream()).stream())
        .limit(SHOWN)
        .sorted(comparingInt(Measured::distance))
        .toList();
  }

  /** Ranks by path distance and then by size, with one variant for each set of inputs changed. */
  List<Measured> nearest(Stream<ExplanationVariantLog.Entry> entries) {
    var taken = new HashSet<List<StatePath>>();
    return entries
        .sorted(ExplanationVariantLog.Entry.SMALLEST_FIRST)
        .filter(entry -> taken.add(entry.places()))
        .limit(MAX_MEASURED)
        .filter(whileThereIsTime())
        .map(this::measured)
        .sorted(comparingInt(Measured::distance))
        .toList();
  }

  /** Once the time is over, only enough are measured to have some to show. */
  private Predicate<ExplanationVariantLog.Entry> whileThereIsTime() {
    var measured = new AtomicInteger();
    return entry -> {
      int enough = !entry.hung() ? SHOWN : log.turns(entry) ? 1 : 0;
      boolean wanted = !runner.time().isOver() || measured.get() < enough;
      measured.addAndGet(wanted ? 1 : 0);
      return wanted;
    };
  }

  /** Whether a variant may be run once more, for its path. */
  boolean mayRunAgain(ExplanationVariantLog.Entry entry) {
    return !entry.hung() || !runner.time().isOver();
  }

  Measured measured(ExplanationVariantLog.Entry entry) {
    RunCoverage coverage = experiment.run(entry.state(), CoverageMonitor.Detail.ALL).coverage();
    var diff = new ExecutionPathDiff(runner, original, coverage);
    return new Measured(entry, coverage, diff, diff.distance());
  }
}
