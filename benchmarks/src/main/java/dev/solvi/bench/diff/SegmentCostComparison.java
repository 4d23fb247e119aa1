package dev.solvi.bench.diff;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.bench.harness.Comparison;
import dev.solvi.bench.harness.MavenProject;
import dev.solvi.bench.harness.Options;
import dev.solvi.bench.harness.Row;
import dev.solvi.bench.harness.Samples;
import dev.solvi.bench.harness.ScratchStore;
import dev.solvi.bench.harness.Target;
import dev.solvi.bench.orders.OrderJson;
import dev.solvi.bench.orders.OrderReview;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The diff of {@link DiffComparison} with two segment fields and without, in the same heap. */
public final class SegmentCostComparison implements Comparison {
  private static final int MILLION = 1_000_000;

  @Override
  public String name() {
    return "diff-segments";
  }

  @Override
  public List<Row> run(Options options) throws IOException, InterruptedException {
    MavenProject project = MavenProject.withSolvi(name());
    project.edit(OrderReview.class, "? 55 : 35", "? 55 : 39");
    var branch = new Branch(project, options);
    branch.warmUp();
    var rows = new ArrayList<Row>();
    for (int size : options.sizesOr(MILLION)) {
      var with = new ArrayList<Double>();
      var without = new ArrayList<Double>();
      try (var store = new ScratchStore("baseline")) {
        Baseline baseline = Baseline.fill(store.file(), size);
        for (int i = 0; i < options.repeats(); i++) {
          double startUp = branch.diff(baseline, "-o", "-Dsolvi.skip");
          without.add(branch.diff(baseline, "-o") - startUp);
          with.add(branch.diff(baseline, "-o", "-Dsolvi.by=country,tier") - startUp);
        }
      }
      JsonNode diff = OrderJson.MAPPER.readTree(project.file("target/solvi/diff.json").toFile());
      if (diff.required("segments").isEmpty()) {
        throw new IllegalStateException("the diff of " + size + " decisions has no segments");
      }
      String job =
          String.format(
              Locale.ROOT, "Diff of %,d by two fields, against solvi's own without", size);
      Target target = size >= MILLION ? new Target.Costs(1.15) : new Target.Completes();
      rows.add(new Row(job, new Samples(with, "s"), new Samples(without, "s"), target));
    }
    return rows;
  }
}
