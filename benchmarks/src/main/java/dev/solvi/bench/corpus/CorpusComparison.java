package dev.solvi.bench.corpus;

import dev.solvi.bench.harness.Comparison;
import dev.solvi.bench.harness.MavenProject;
import dev.solvi.bench.harness.Options;
import dev.solvi.bench.harness.Row;
import dev.solvi.bench.harness.Samples;
import dev.solvi.bench.harness.Target;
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

/**
 * Checks a corpus with five perturbations in a 256 MB heap. The peer is the same job on a quarter
 * of the rows, so a ratio of at most 4 shows that the time is linear.
 */
public final class CorpusComparison implements Comparison {
  private static final String CORPUS = "src/test/resources/orders.corpus.json";
  private static final String HEADER =
      """
      {"task": "dev.solvi.bench.orders.OrderReview",
       "critical": {"outcome": ["refuse"]},
       "perturbations": [
        {"field": "email", "case": "upper"},
        {"field": "email", "stripPunctuation": true},
        {"field": "country", "whitespace": "pad"},
        {"field": "unitPrice", "shift": 0.01},
        {"field": "fraudScore", "shift": "1%"}],
       "rows": []}
      """;

  @Override
  public String name() {
    return "corpus";
  }

  @Override
  public List<Row> run(Options options) throws IOException, InterruptedException {
    String heap = "-Dsolvi.argLine=-Xmx256m " + options.argLine();
    var rows = new ArrayList<Row>();
    for (int size : options.sizesOr(100_000)) {
      MavenProject whole = pinned("corpus-whole", size, heap);
      MavenProject quarter = pinned("corpus-quarter", Math.max(size / 4, 1), heap);
      requireTheSameBytes(whole, heap);
      var large = new ArrayList<Double>();
      var small = new ArrayList<Double>();
      for (int i = 0; i < options.repeats(); i++) {
        large.add(whole.mvn(List.of("-o", "solvi:test", heap)));
        small.add(quarter.mvn(List.of("-o", "solvi:test", heap)));
        System.out.printf(
            Locale.ROOT, "corpus: %.2f s, a quarter %.2f s%n", large.get(i), small.get(i));
      }
      int stable =
          OrderJson.MAPPER
              .readTree(whole.file("target/solvi/test.json").toFile())
              .at("/corpora/0/stable")
              .asInt();
      if (stable != size) {
        throw new IllegalStateException(stable + " rows were checked instead of " + size);
      }
      rows.add(
          new Row(
              String.format(
                  Locale.ROOT, "%,d rows with 5 perturbations, against a quarter of them", size),
              new Samples(large, "s"),
              new Samples(small, "s"),
              new Target.Costs(4)));
    }
    return rows;
  }

  private static MavenProject pinned(String name, int size, String heap)
      throws IOException, InterruptedException {
    MavenProject project = MavenProject.withSolvi(name);
    Files.writeString(project.file(CORPUS), HEADER);
    try (Writer out = Files.newBufferedWriter(project.file("orders.jsonl"))) {
      for (Iterator<Order> orders = Orders.of(0, size).iterator(); orders.hasNext(); ) {
        out.write(OrderJson.MAPPER.writeValueAsString(orders.next()) + "\n");
      }
    }
    double seconds = project.mvn(List.of("solvi:pin", "-Dsolvi.inputs=orders.jsonl", heap));
    System.out.printf(
        Locale.ROOT, "corpus: imported and pinned %,d rows in %.2f s%n", size, seconds);
    return project;
  }

  private static void requireTheSameBytes(MavenProject project, String heap)
      throws IOException, InterruptedException {
    Path first = Files.copy(project.file(CORPUS), project.file("first.json"));
    project.mvn(List.of("-o", "solvi:pin", heap));
    if (Files.mismatch(first, project.file(CORPUS)) >= 0) {
      throw new IllegalStateException("pinning again changed " + project.file(CORPUS));
    }
  }
}
