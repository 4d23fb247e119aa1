package dev.solvi.bench.mutate;

import dev.solvi.bench.cases.CaseFile;
import dev.solvi.bench.cases.JUnitPeer;
import dev.solvi.bench.harness.Comparison;
import dev.solvi.bench.harness.MavenProject;
import dev.solvi.bench.harness.Options;
import dev.solvi.bench.harness.Row;
import dev.solvi.bench.harness.Samples;
import dev.solvi.bench.harness.Target;
import dev.solvi.bench.orders.OrderReview;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Times both tools on one class and the same cases, and sees that their verdicts agree. */
public final class MutateComparison implements Comparison {
  private static final List<String> PIT =
      pit(OrderReview.class.getName(), JUnitPeer.class.getName());

  @Override
  public String name() {
    return "mutate";
  }

  @Override
  public List<Row> run(Options options) throws Exception {
    MavenProject solvi = MavenProject.withSolvi("mutate-solvi");
    MavenProject pit = MavenProject.create("mutate-pit", MutateComparison.class, "pit.pom.xml");
    pit.addTest(JUnitPeer.class);

    List<String> mutate = List.of("solvi:mutate", "-Dsolvi.argLine=" + options.argLine());

    // So that no timed run has to download or compile.
    writeCases(1, solvi, pit);
    solvi.mvn(mutate);
    pit.mvn(PIT);

    var rows = new ArrayList<Row>();
    for (int size : options.sizesOr(200)) {
      writeCases(size, solvi, pit);
      var ours = new ArrayList<Double>();
      var theirs = new ArrayList<Double>();
      for (int i = 0; i < options.repeats(); i++) {
        ours.add(solvi.mvn(offline(mutate)));
        theirs.add(pit.mvn(offline(PIT)));
        System.out.printf(
            Locale.ROOT, "mutate: solvi %.2f s, PIT %.2f s%n", ours.get(i), theirs.get(i));
      }
      String agreement =
          Verdicts.compare(
              solvi.file("target/solvi/mutate.json"), pit.file("target/pit-reports/mutations.xml"));
      rows.add(
          new Row(
              String.format(Locale.ROOT, "%,d cases against %s", size, agreement),
              new Samples(ours, "s"),
              new Samples(theirs, "s"),
              new Target.Faster(6)));
    }
    return rows;
  }

  /** Returns the arguments that have PIT mutate some classes. */
  static List<String> pit(String classes, String tests) {
    return List.of(
        "test-compile",
        "pitest:mutationCoverage",
        "-DtargetClasses=" + classes,
        "-DtargetTests=" + tests);
  }

  static List<String> offline(List<String> arguments) {
    return Stream.concat(arguments.stream(), Stream.of("-o")).toList();
  }

  private static void writeCases(int size, MavenProject... projects) throws IOException {
    for (MavenProject project : projects) {
      CaseFile.write(project.file(JUnitPeer.CASES), size);
    }
  }
}
