package dev.solvi.bench.cases;

import dev.solvi.bench.harness.Comparison;
import dev.solvi.bench.harness.Options;
import dev.solvi.bench.harness.Row;
import dev.solvi.bench.harness.Samples;
import dev.solvi.bench.harness.Target;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Times the two builds in turn, so that a change in the machine's load hits both. */
public final class CasesComparison implements Comparison {
  @Override
  public String name() {
    return "cases";
  }

  @Override
  public List<Row> run(Options options) throws IOException, InterruptedException {
    Side solvi = Side.solvi(options.argLine());
    Side junit = Side.junit();
    solvi.warmUp();
    junit.warmUp();
    var rows = new ArrayList<Row>();
    for (int size : options.sizesOr(10, 10_000, 100_000)) {
      solvi.writeCases(size);
      junit.writeCases(size);
      String job = String.format(Locale.ROOT, "%,d cases", size);
      var ours = new ArrayList<Double>();
      var theirs = new ArrayList<Double>();
      for (int i = 0; i < options.repeats(); i++) {
        ours.add(solvi.time(size));
        theirs.add(junit.time(size));
        System.out.printf(
            Locale.ROOT, "%s: solvi %.2f s, JUnit %.2f s%n", job, ours.get(i), theirs.get(i));
      }
      rows.add(new Row(job, new Samples(ours, "s"), new Samples(theirs, "s"), target(size)));
    }
    return rows;
  }

  private static Target target(int size) {
    return new Target.Faster(size >= 100_000 ? 6 : size >= 10_000 ? 3 : 1.5);
  }
}
