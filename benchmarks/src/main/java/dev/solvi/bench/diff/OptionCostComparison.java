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
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/**
 * The diff of {@link DiffComparison} with one more option and without, in the same heap. Beside the
 * moved threshold, the new build has a harmless edit in another step.
 *
 * @param words what the option adds
 * @param limit how many times the cost it may be, for a million decisions
 * @param tookEffect is asked of {@code diff.json}
 */
public record OptionCostComparison(
    String name, String option, String words, double limit, Predicate<JsonNode> tookEffect)
    implements Comparison {
  private static final int MILLION = 1_000_000;

  /** With the earlier build, and so with experiments, which must blame the threshold alone. */
  public static Comparison ofCauses() {
    return new OptionCostComparison(
        "diff-causes",
        "-Dsolvi.against=earlier",
        "with causes",
        1.5,
        diff -> {
          List<String> causes = diff.required("groups").findValuesAsText("text");
          return !causes.isEmpty() && causes.stream().allMatch(cause -> cause.contains("39"));
        });
  }

  public static Comparison ofSegments() {
    return new OptionCostComparison(
        "diff-segments",
        "-Dsolvi.by=country,tier",
        "by two fields",
        1.15,
        diff -> !diff.required("segments").isEmpty());
  }

  @Override
  public List<Row> run(Options options) throws IOException, InterruptedException {
    MavenProject project = MavenProject.withSolvi(name);
    project.mvn(List.of("compile"));
    Files.move(project.file("target/classes"), project.file("earlier"));
    project.edit(OrderReview.class, "? 55 : 35", "? 55 : 39");
    project.edit(OrderReview.class, "10 : 50, total)", "10 : 50, total.plus())");
    var branch = new Branch(project, options);
    branch.warmUp();

    var rows = new ArrayList<Row>();
    for (int size : options.sizesOr(MILLION)) {
      rows.add(time(branch, size));
    }
    return rows;
  }

  private Row time(Branch branch, int size) throws IOException, InterruptedException {
    var with = new ArrayList<Double>();
    var without = new ArrayList<Double>();
    try (var store = new ScratchStore("baseline")) {
      Baseline baseline = Baseline.fill(Baseline.Subject.CATALOG, store.file(), size);
      for (int i = 0; i < branch.options().repeats(); i++) {
        double startUp = branch.diff(baseline, "-o", "-Dsolvi.skip");
        without.add(branch.diff(baseline, "-o") - startUp);
        with.add(branch.diff(baseline, "-o", option) - startUp);
      }
    }
    String job =
        String.format(Locale.ROOT, "Diff of %,d %s, against solvi's own without", size, words);
    var report = branch.project().file("target/solvi/diff.json");
    if (!tookEffect.test(OrderJson.MAPPER.readTree(report.toFile()))) {
      throw new IllegalStateException(option + " did not have its effect; see " + report);
    }
    Target target = size >= MILLION ? new Target.Costs(limit) : new Target.Completes();
    return new Row(job, new Samples(with, "s"), new Samples(without, "s"), target);
  }
}
