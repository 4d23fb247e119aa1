package dev.solvi.bench.diff;

import dev.solvi.bench.harness.Comparison;
import dev.solvi.bench.harness.ForkMemory;
import dev.solvi.bench.harness.MavenProject;
import dev.solvi.bench.harness.Options;
import dev.solvi.bench.harness.Row;
import dev.solvi.bench.harness.Samples;
import dev.solvi.bench.harness.Target;
import dev.solvi.bench.orders.DirectReview;
import dev.solvi.bench.orders.Order;
import dev.solvi.bench.orders.OrderJson;
import dev.solvi.bench.orders.Orders;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;

/** The time and the memory of a diff over a folder of logs, beside those of a tenth of it. */
public final class GrowthComparison implements Comparison {
  private static final int LINES_PER_FILE = 250_000;
  private static final String LOGS = "target/logs";

  /** The collector grows into a larger heap, whether or not anything is kept. */
  private static final String SMALL_HEAP = "-Xmx64m";

  private record Line(Order state, DirectReview.Answers answers) {}

  private record Cost(Samples time, Samples memory) {}

  @Override
  public String name() {
    return "diff-growth";
  }

  @Override
  public List<Row> run(Options options) throws IOException, InterruptedException {
    Branch branch = Branch.withAMovedThreshold(name(), options);
    var rows = new ArrayList<Row>();
    for (int size : options.sizesOr(10_000_000)) {
      Cost tenth = costOf(branch, size / 10);
      Cost all = costOf(branch, size);
      String job = String.format(Locale.ROOT, " a diff of %,d lines, against a tenth", size);
      rows.add(new Row("Time of" + job, all.time, tenth.time, new Target.Costs(10)));
      rows.add(new Row("Memory of" + job, all.memory, tenth.memory, new Target.Costs(1.2)));
    }
    return rows;
  }

  private static Cost costOf(Branch branch, int size) throws IOException, InterruptedException {
    MavenProject project = branch.project();
    var logs = new Baseline(Baseline.Subject.CATALOG, project.file(LOGS), size);
    var seconds = new ArrayList<Double>();
    var megabytes = new ArrayList<Double>();
    try {
      write(Files.createDirectories(logs.file()), size);
      double startUp = branch.diff(logs, "-o", "-Dsolvi.skip");
      for (int i = 0; i < branch.options().repeats(); i++) {
        try (var memory = new ForkMemory()) {
          seconds.add(branch.diffWithin(SMALL_HEAP, logs, "-o") - startUp);
          megabytes.add(memory.peakMegabytes());
        }
        Counts counts = branch.ourCounts();
        if (counts.same() + counts.changed() != size || counts.changed() == 0) {
          throw new IllegalStateException("of " + size + " decisions, solvi has " + counts);
        }
      }
    } finally {
      project.delete(LOGS);
    }
    return new Cost(new Samples(seconds, "s"), new Samples(megabytes, "MB"));
  }

  private static void write(Path folder, int size) throws IOException {
    Iterator<Order> orders = Orders.of(0, size).iterator();
    for (int file = 0; orders.hasNext(); file++) {
      try (Writer out =
          Files.newBufferedWriter(folder.resolve("part-%05d.jsonl".formatted(file)))) {
        for (int line = 0; line < LINES_PER_FILE && orders.hasNext(); line++) {
          Order order = orders.next();
          out.append(OrderJson.MAPPER.writeValueAsString(new Line(order, DirectReview.of(order))))
              .append('\n');
        }
      }
    }
  }
}
