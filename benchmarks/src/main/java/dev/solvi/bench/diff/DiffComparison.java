package dev.solvi.bench.diff;

import dev.solvi.bench.harness.Comparison;
import dev.solvi.bench.harness.Options;
import dev.solvi.bench.harness.Row;
import dev.solvi.bench.harness.Target;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A diff of a catalog and of a plain method after one threshold has moved, which changes about 1%
 * of the decisions.
 */
public final class DiffComparison implements Comparison {
  private static final int MILLION = 1_000_000;

  @Override
  public String name() {
    return "diff";
  }

  @Override
  public List<Row> run(Options options) throws IOException, InterruptedException {
    Branch branch = Branch.withAMovedThreshold(name(), options);
    List<Integer> sizes = options.sizesOr(100_000, MILLION).stream().sorted().toList();
    var rows = new ArrayList<Row>();
    for (Baseline.Subject subject : Baseline.Subject.values()) {
      rows.addAll(run(branch, subject, sizes));
    }
    return rows;
  }

  private static List<Row> run(Branch branch, Baseline.Subject subject, List<Integer> sizes)
      throws IOException, InterruptedException {
    var rows = new ArrayList<Row>();
    for (int size : sizes) {
      Branch.Timings timings = branch.time(subject, size);
      String job =
          String.format(
              Locale.ROOT,
              "Diff of %,d of %s, %.1f%% changed",
              size,
              subject.words(),
              100.0 * timings.counts().changed() / size);
      Target target = size >= MILLION ? new Target.Costs(1.2) : new Target.Completes();
      rows.add(new Row(job, timings.solvi(), timings.peer(), target));
    }
    if (sizes.size() > 1) {
      rows.add(growth(sizes, rows));
    }
    return rows;
  }

  /** Sets the largest diff against solvi's own smallest. */
  private static Row growth(List<Integer> sizes, List<Row> rows) {
    int last = sizes.size() - 1;
    return new Row(
        String.format(
            Locale.ROOT, "Diff of %,d against solvi's own of %,d", sizes.get(last), sizes.get(0)),
        rows.get(last).solvi(),
        rows.get(0).solvi(),
        new Target.Costs((double) sizes.get(last) / sizes.get(0)));
  }
}
