package dev.solvi.bench.diff;

import dev.solvi.bench.harness.Comparison;
import dev.solvi.bench.harness.Options;
import dev.solvi.bench.harness.Row;
import dev.solvi.bench.harness.Samples;
import dev.solvi.bench.harness.ScratchStore;
import dev.solvi.bench.harness.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The diff of {@link DiffComparison} in eight shards and their merge, beside the whole. */
public final class ShardComparison implements Comparison {
  private static final int SHARDS = 8;
  private static final int MILLION = 1_000_000;
  private static final String TALLIES = "-Dsolvi.tallies=target/tallies";
  private static final String RESULT = "target/solvi/diff.json";

  @Override
  public String name() {
    return "diff-shards";
  }

  @Override
  public List<Row> run(Options options) throws IOException, InterruptedException {
    Branch branch = Branch.withAMovedThreshold(name(), options);
    var rows = new ArrayList<Row>();
    for (int size : options.sizesOr(MILLION)) {
      try (var store = new ScratchStore("baseline")) {
        rows.addAll(run(branch, Baseline.fill(Baseline.Subject.CATALOG, store.file(), size)));
      }
    }
    return rows;
  }

  private static List<Row> run(Branch branch, Baseline baseline)
      throws IOException, InterruptedException {
    var whole = new ArrayList<Double>();
    var gate = new ArrayList<Double>();
    var tallying = new ArrayList<Double>();
    double startUp = branch.diff(baseline, "-o", "-Dsolvi.skip");
    for (int i = 0; i < branch.options().repeats(); i++) {
      gate.add(branch.diff(baseline, "-o", shard(i % SHARDS + 1)) - startUp);
      whole.add(branch.diff(baseline, "-o") - startUp);
    }
    String expected = Files.readString(branch.project().file(RESULT));
    for (int shard = 1; shard <= SHARDS; shard++) {
      tallying.add(branch.diff(baseline, "-o", shard(shard), TALLIES) - startUp);
    }
    double merge = branch.diff(baseline, "-o", TALLIES) - startUp;
    if (!Files.readString(branch.project().file(RESULT)).equals(expected)) {
      throw new IllegalStateException("the merge has another diff.json than the whole");
    }
    long bytes =
        Files.size(branch.project().file("target/tallies").toFile().listFiles()[0].toPath());
    System.out.printf(Locale.ROOT, "One tally has %,d bytes%n", bytes);

    String job = String.format(Locale.ROOT, " of %,d, against the whole", baseline.size());
    var peer = new Samples(whole, "s");
    Target fifth = baseline.size() >= MILLION ? new Target.Costs(0.2) : new Target.Completes();
    return List.of(
        new Row("One shard of eight" + job, new Samples(gate, "s"), peer, fifth),
        new Row("One that writes a tally" + job, new Samples(tallying, "s"), peer, fifth),
        new Row("The merge" + job, new Samples(List.of(merge), "s"), peer, new Target.Completes()));
  }

  private static String shard(int number) {
    return "-Dsolvi.shard=" + number + "/" + SHARDS;
  }
}
