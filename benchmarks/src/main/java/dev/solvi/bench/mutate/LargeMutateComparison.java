package dev.solvi.bench.mutate;

import dev.solvi.bench.harness.Comparison;
import dev.solvi.bench.harness.MavenProject;
import dev.solvi.bench.harness.Options;
import dev.solvi.bench.harness.Row;
import dev.solvi.bench.harness.Samples;
import dev.solvi.bench.harness.Target;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Times one mutant of a generated project, beside one of PIT's and one of a smaller project. */
public final class LargeMutateComparison implements Comparison {
  /** The number of products at which both tools make over 2,000 mutants. */
  private static final int PRODUCTS = 64;

  private static final int GROWTH = 4;
  private static final String RESULTS = "target/solvi/mutate.json";

  @Override
  public String name() {
    return "mutate-large";
  }

  @Override
  public List<Row> run(Options options) throws Exception {
    var rows = new ArrayList<Row>();
    for (int products : options.sizesOr(PRODUCTS)) {
      for (Lender.Shape shape : Lender.Shape.values()) {
        Timed small = solvi(shape, products, options);
        rows.add(againstPit(shape, small));
        Timed large = solvi(shape, GROWTH * products, options);
        rows.add(
            new Row(
                String.format(
                    Locale.ROOT,
                    "One of %,d mutants, %s; peer: one of %,d",
                    large.mutants,
                    shape.words,
                    small.mutants),
                large.eachMutantLessMaven(),
                small.eachMutantLessMaven(),
                new Target.Costs(1)));
      }
    }
    return rows;
  }

  /** The seconds of each whole command, and of one that skips the goal. */
  private record Timed(
      Lender lender, Path results, int mutants, List<Double> seconds, double skipped) {
    Samples eachMutant() {
      return millisEach(seconds, mutants);
    }

    Samples eachMutantLessMaven() {
      return millisEach(seconds.stream().map(whole -> whole - skipped).toList(), mutants);
    }
  }

  private static Timed solvi(Lender.Shape shape, int products, Options options) throws Exception {
    MavenProject project =
        MavenProject.withoutCode("mutate-large-solvi", MavenProject.class, "solvi.pom.xml");
    var lender = new Lender(shape, products, project.file("target/answers"));
    lender.writeWithCases(project);
    project.mvn(List.of("solvi:mutate", "-Dsolvi.maxMutants=1")); // downloads and compiles
    var seconds = new ArrayList<Double>();
    for (int i = 0; i < options.repeats(); i++) {
      seconds.add(
          project.mvn(List.of("-o", "solvi:mutate", "-Dsolvi.argLine=" + options.argLine())));
      System.out.printf(
          Locale.ROOT, "mutate-large: %d products, solvi %.2f s%n", products, seconds.get(i));
    }
    Path results = project.file(RESULTS);
    int mutants = Verdicts.countOfSolvi(results);
    double skipped = project.mvn(List.of("-o", "solvi:mutate", "-Dsolvi.skip"));
    return new Timed(lender, results, mutants, seconds, skipped);
  }

  /** PIT takes minutes, so it runs once. */
  private static Row againstPit(Lender.Shape shape, Timed solvi) throws Exception {
    MavenProject pit =
        MavenProject.withoutCode("mutate-large-pit", MutateComparison.class, "pit.pom.xml");
    solvi.lender.writeWithTests(pit);
    pit.mvn(MutateComparison.pit("lender.Bands", "lender.Product0Test")); // downloads and compiles
    double seconds =
        pit.mvn(MutateComparison.offline(MutateComparison.pit("lender.*", "lender.*")));
    System.out.printf(Locale.ROOT, "mutate-large: PIT %.2f s%n", seconds);
    Path report = pit.file("target/pit-reports/mutations.xml");
    return new Row(
        "One mutant, " + shape.words + ", of " + Verdicts.compare(solvi.results, report),
        solvi.eachMutant(),
        millisEach(List.of(seconds), Verdicts.countOfPit(report)),
        new Target.Faster(10));
  }

  private static Samples millisEach(List<Double> seconds, int mutants) {
    return new Samples(seconds.stream().map(each -> 1000 * each / mutants).toList(), "ms");
  }
}
