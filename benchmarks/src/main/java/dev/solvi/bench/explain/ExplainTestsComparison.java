package dev.solvi.bench.explain;

import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.solvi.bench.harness.Comparison;
import dev.solvi.bench.harness.MavenProject;
import dev.solvi.bench.harness.Options;
import dev.solvi.bench.harness.Row;
import dev.solvi.bench.harness.Samples;
import dev.solvi.bench.harness.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Explains the failing tests of the programs in {@code defects}. Each repeat is another seed. */
public final class ExplainTestsComparison implements Comparison {
  private static final Path DEFECTS = Path.of("defects");

  /** What the peers made of one test with one seed. The times are for one variant. */
  private record Measure(int seed, boolean found, double millis, double compilingMillis) {
    static Measure of(String line) {
      String[] cells = line.split("\t", -1);
      return new Measure(
          Integer.parseInt(cells[0]),
          Boolean.parseBoolean(cells[2]),
          Double.parseDouble(cells[3]),
          Double.parseDouble(cells[4]));
    }
  }

  @Override
  public String name() {
    return "explain-tests";
  }

  @Override
  public List<Row> run(Options options) throws Exception {
    MavenProject project = MavenProject.create("defects", getClass(), "defects.pom.xml");
    project.delete("src");
    var sources = new StringBuilder();
    try (Stream<Path> files = Files.walk(DEFECTS.resolve("src"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Files.copy(file, project.file(DEFECTS.relativize(file).toString()));
        sources.append(Files.readString(file));
      }
    }
    long canPass = Pattern.compile("// can pass").matcher(sources).results().count();
    long failing = Pattern.compile("// can(not)? pass").matcher(sources).results().count();

    project.mvn(List.of("test", "-Dtest=Peers", "-Dseeds=" + options.repeats()));
    Collection<List<Measure>> bySeed =
        Files.readAllLines(project.file("target/peers.tsv")).stream()
            .map(Measure::of)
            .filter(measure -> measure.seed() >= 0)
            .collect(groupingBy(Measure::seed))
            .values();
    var missed = new ArrayList<Double>();
    for (int seed = 0; seed < options.repeats(); seed++) {
      missed.add((double) canPass - explainedByAPassingVariant(project, seed, failing));
    }
    return List.of(
        new Row(
            "Of %d failing tests that have a passing variant, those for which none is found; peer: 50 random variants"
                .formatted(canPass),
            new Samples(missed, "tests"),
            samples(
                bySeed,
                "tests",
                all -> (double) canPass - all.stream().filter(Measure::found).count()),
            new Target.Costs(0)),
        new Row(
            "One variant of a JUnit test; peer: compiling the test in a warm JVM, and running it",
            samples(bySeed, "ms", all -> mean(all, Measure::millis)),
            samples(bySeed, "ms", all -> mean(all, it -> it.compilingMillis() + it.millis())),
            new Target.Costs(0.2)));
  }

  /** Searches on a tenth of the usual budget. A similar test's variant does not count. */
  private static int explainedByAPassingVariant(MavenProject project, int seed, long failing)
      throws IOException, InterruptedException {
    project.mvn(
        List.of(
            "solvi:explain",
            "-Dsolvi.test=defects.*",
            "-Dsolvi.explain=100",
            "-Dsolvi.variants=100",
            "-Dsolvi.maxSteps=20000",
            "-Dsolvi.seed=" + seed));
    JsonNode explanations =
        new ObjectMapper()
            .readTree(project.file("target/solvi/explain.json").toFile())
            .path("explanations");
    if (explanations.size() != failing) {
      throw new IllegalStateException(
          explanations.size() + " reports on " + failing + " failing tests");
    }
    int found = 0;
    for (JsonNode explanation : explanations) {
      found += explanation.path("turning").isObject() ? 1 : 0;
    }
    return found;
  }

  private static Samples samples(
      Collection<List<Measure>> bySeed, String unit, ToDoubleFunction<List<Measure>> figure) {
    return new Samples(bySeed.stream().map(figure::applyAsDouble).toList(), unit);
  }

  private static double mean(List<Measure> measures, ToDoubleFunction<Measure> figure) {
    return measures.stream().mapToDouble(figure).average().orElseThrow();
  }
}
