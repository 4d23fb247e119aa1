package dev.solvi.bench.diff;

import dev.solvi.bench.harness.Comparison;
import dev.solvi.bench.harness.MavenProject;
import dev.solvi.bench.harness.Options;
import dev.solvi.bench.harness.Row;
import dev.solvi.bench.harness.Target;
import dev.solvi.bench.orders.DirectReview;
import dev.solvi.bench.orders.OrderReview;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A diff after every deposit has risen, which must fit the same heap as any other. */
public final class AllChangedComparison implements Comparison {
  private static final int MILLION = 1_000_000;

  @Override
  public String name() {
    return "diff-all";
  }

  @Override
  public List<Row> run(Options options) throws IOException, InterruptedException {
    MavenProject project = MavenProject.withSolvi(name());
    project.edit(OrderReview.class, "10 : 50, total)", "10 : 50, total).add(BigDecimal.ONE)");
    project.edit(OrderReview.class, "answer = \"0\"", "answer = \"1\"");
    project.edit(
        DirectReview.class, "Outcome.REFUSE, BigDecimal.ZERO", "Outcome.REFUSE, BigDecimal.ONE");
    var branch = new Branch(project, options);
    branch.warmUp();
    var rows = new ArrayList<Row>();
    for (int size : options.sizesOr(MILLION)) {
      Branch.Timings timings = branch.time(Baseline.Subject.CATALOG, size);
      if (timings.counts().same() != 0) {
        throw new IllegalStateException("not every decision changed: " + timings.counts());
      }
      String job = String.format(Locale.ROOT, "Diff of %,d, all changed", size);
      Target target = size >= MILLION ? new Target.Costs(2.5) : new Target.Completes();
      rows.add(new Row(job, timings.solvi(), timings.peer(), target));
    }
    return rows;
  }
}
