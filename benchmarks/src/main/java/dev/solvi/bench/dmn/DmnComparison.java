package dev.solvi.bench.dmn;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.solvi.bench.harness.Comparison;
import dev.solvi.bench.harness.MavenProject;
import dev.solvi.bench.harness.Options;
import dev.solvi.bench.harness.Row;
import dev.solvi.bench.harness.Samples;
import dev.solvi.bench.harness.Target;
import java.io.BufferedWriter;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A diff of the example's model on KIE, after an edit to one cell that changes about 1%. */
public final class DmnComparison implements Comparison {
  private static final int MILLION = 1_000_000;
  private static final String HEAP = "-Xmx256m";
  private static final String MODEL = "src/main/resources/credit.dmn";
  private static final String LOG = "prod.jsonl";
  private static final String THEIR_COUNT = "target/peer.txt";

  @Override
  public String name() {
    return "dmn";
  }

  @Override
  public List<Row> run(Options options) throws IOException, InterruptedException {
    MavenProject project = MavenProject.copyOf(name(), Path.of("../examples/credit-dmn"));
    Path model = project.file(MODEL);
    Files.writeString(model, Files.readString(model).replace("&gt;= 680", "&gt;= 685"));
    writeLog(project, 10);
    diff(project, options); // so that no timed run has to download
    var rows = new ArrayList<Row>();
    for (int size : options.sizesOr(100_000, MILLION)) {
      long changed = writeLog(project, size);
      var ours = new ArrayList<Double>();
      var theirs = new ArrayList<Double>();
      for (int i = 0; i < options.repeats(); i++) {
        double startUp = diff(project, options, "-o", "-Dsolvi.skip");
        ours.add(diff(project, options, "-o") - startUp);
        theirs.add(loop(project));
        requireCounts(project, changed);
      }
      rows.add(
          new Row(
              String.format(
                  Locale.ROOT, "DMN diff of %,d, %.1f%% changed", size, 100.0 * changed / size),
              new Samples(ours, "s"),
              new Samples(theirs, "s"),
              size >= MILLION ? new Target.Costs(1.3) : new Target.Completes()));
    }
    return rows;
  }

  /** Writes what the unedited model decides, and returns how many of those the edit changes. */
  private static long writeLog(MavenProject project, int size) throws IOException {
    var random = new SplittableRandom(0);
    long changed = 0;
    try (BufferedWriter log = Files.newBufferedWriter(project.file(LOG))) {
      for (int i = 0; i < size; i++) {
        int score = random.nextInt(350, 850);
        BigDecimal income = BigDecimal.valueOf(random.nextLong(10_000_000), 2);
        String employment = List.of("EMPLOYED", "RETIRED", "STUDENT").get(random.nextInt(3));
        String risk = score >= 680 ? "LOW" : score >= 600 ? "MEDIUM" : "HIGH";
        boolean approved = score >= 680 && !employment.equals("STUDENT");
        String outcome = approved ? "APPROVE" : score < 600 ? "DECLINE" : "REFER";
        BigDecimal limit = approved ? income.multiply(new BigDecimal("0.3")) : BigDecimal.ZERO;
        log.write(
            """
            {"state":{"score":%s,"income":%s,"employment":"%s"},"answers":{"risk":"%s","outcome":"%s","limit":%s}}
            """
                .formatted(score, income, employment, risk, outcome, limit));
        changed += score >= 680 && score < 685 ? 1 : 0;
      }
    }
    return changed;
  }

  private static double diff(MavenProject project, Options options, String... more)
      throws IOException, InterruptedException {
    var arguments = new ArrayList<>(List.of(more));
    arguments.addAll(
        List.of(
            "solvi:diff",
            "-Dbaseline=" + LOG,
            "-Dsolvi.maxChanged=100",
            "-Dsolvi.threads=" + EngineLoopPeer.THREADS,
            "-Dsolvi.argLine=" + HEAP + " " + options.argLine()));
    return project.mvn(arguments);
  }

  private static double loop(MavenProject project) throws IOException, InterruptedException {
    String classPath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .map(entry -> Path.of(entry).toAbsolutePath().toString())
            .collect(Collectors.joining(File.pathSeparator));
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return project.time(
        List.of(
            java, HEAP, "-cp", classPath, EngineLoopPeer.class.getName(), MODEL, LOG, THEIR_COUNT),
        project.file("peer.log"));
  }

  private static void requireCounts(MavenProject project, long changed) throws IOException {
    long ours =
        new ObjectMapper()
            .readTree(project.file("target/solvi/diff.json").toFile())
            .required("changed")
            .asLong();
    long theirs = Long.parseLong(Files.readString(project.file(THEIR_COUNT)));
    if (ours != changed || theirs != changed) {
      throw new IllegalStateException(
          changed + " have changed, but solvi counts " + ours + " and the loop " + theirs);
    }
  }
}
