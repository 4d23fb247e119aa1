package dev.solvi.bench.tables;

import dev.solvi.bench.harness.Comparison;
import dev.solvi.bench.harness.MavenProject;
import dev.solvi.bench.harness.Options;
import dev.solvi.bench.harness.Row;
import dev.solvi.bench.harness.Samples;
import dev.solvi.bench.harness.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A workbook as cases and as a baseline, which must fit a heap of 256 MB. The peer is its CSV. */
public final class WorkbookComparison implements Comparison {
  @Override
  public String name() {
    return "workbook";
  }

  @Override
  public List<Row> run(Options options) throws IOException, InterruptedException {
    MavenProject project = MavenProject.withSolvi(name());
    var rows = new ArrayList<Row>();
    for (int size : options.sizesOr(100_000)) {
      OrderTables.write(project.file("orders.xlsx"), project.file("orders.csv"), size);
      for (String goal : List.of("test", "diff")) {
        var ours = new ArrayList<Double>();
        var theirs = new ArrayList<Double>();
        for (int i = 0; i < options.repeats(); i++) {
          ours.add(time(project, goal, "orders.xlsx", size, options));
          theirs.add(time(project, goal, "orders.csv", size, options));
        }
        String job = String.format(Locale.ROOT, "`%s` of a workbook of %,d rows", goal, size);
        rows.add(
            new Row(job, new Samples(ours, "s"), new Samples(theirs, "s"), new Target.Completes()));
      }
    }
    return rows;
  }

  private static double time(
      MavenProject project, String goal, String file, int size, Options options)
      throws IOException, InterruptedException {
    boolean cases = goal.equals("test");
    double seconds =
        project.mvn(
            List.of(
                "solvi:" + goal,
                (cases ? "-Dsolvi.cases=" : "-Dbaseline=") + file,
                "-Dsolvi.argLine=-Xmx256m " + options.argLine()));
    String all = String.format(Locale.ROOT, "%,d %s", size, cases ? "passed" : "same");
    if (!Files.readString(project.file("build.log")).contains(all)) {
      throw new IllegalStateException("the log of " + file + " does not say " + all);
    }
    return seconds;
  }
}
