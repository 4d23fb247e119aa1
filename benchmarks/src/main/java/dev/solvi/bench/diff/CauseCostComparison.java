package dev.solvi.bench.diff;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.bench.harness.*;
import dev.solvi.bench.orders.OrderJson;
import dev.solvi.bench.orders.OrderReview;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * The diff of {@link DiffComparison} with the earlier build, and so with experiments, and without.
 */
public final class CauseCostComparison implements Comparison {
  private static final int MILLION = 1_000_000;

  @Override
  public String name() {
    return "diff-causes";
  }

  @Override
  public List<Row> run(Options options) throws IOException, InterruptedException {
    MavenProject project = MavenProject.withSolvi(name());
    project.mvn(List.of("compile"));
    Files.move(project.file("target/classes"), project.file("earlier"));
    project.edit(OrderReview.class, "? 55 : 35", "? 55 : 39");
    project.edit(OrderReview.class, "10 : 50, total)", "10 : 50, total.plus())");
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
          with.add(branch.diff(baseline, "-o", "-Dsolvi.against=earlier") - startUp);
        }
      }
      JsonNode diff = OrderJson.MAPPER.readTree(project.file("target/solvi/diff.json").toFile());
      requireTheEdit(diff);
      String job =
          String.format(
              Locale.ROOT,
              "Diff of %,d with causes, %.1f%% changed, against solvi's own without",
              size,
              100.0 * diff.required("changed").asLong() / size);
      Target target = size >= MILLION ? new Target.Costs(1.5) : new Target.Completes();
      rows.add(new Row(job, new Samples(with, "s"), new Samples(without, "s"), target));
    }
    return rows;
  }

  private static void requireTheEdit(JsonNode diff) {
    List<String> causes = diff.required("groups").findValuesAsText("text");
    if (causes.isEmpty() || !causes.stream().allMatch(cause -> cause.contains("39"))) {
      throw new IllegalStateException("the causes are not just the moved threshold: " + causes);
    }
  }
}
