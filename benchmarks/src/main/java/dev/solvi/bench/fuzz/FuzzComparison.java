package dev.solvi.bench.fuzz;

import static java.util.stream.Collectors.joining;

import dev.solvi.bench.harness.Comparison;
import dev.solvi.bench.harness.MavenProject;
import dev.solvi.bench.harness.Options;
import dev.solvi.bench.harness.Row;
import dev.solvi.bench.harness.Samples;
import dev.solvi.bench.harness.Target;
import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.IntStream;

/** Times a million runs of sound code, and the search for each planted crash, a seed a repeat. */
public final class FuzzComparison implements Comparison {
  private static final int CASES = 10;
  private static final int RUNS = 1_000_000;
  private static final int RUNS_PER_CASE_TO_FIND = 2_000;
  private static final List<String> CRASHES =
      List.of("an int", "a keyword and a constant", "a BigDecimal", "a difference");

  @Override
  public String name() {
    return "fuzz";
  }

  @Override
  public List<Row> run(Options options) throws IOException, InterruptedException {
    MavenProject solvi = MavenProject.withSolvi("fuzz-solvi");
    MavenProject jazzer =
        MavenProject.create("fuzz-jazzer", FuzzComparison.class, "jazzer.pom.xml");
    for (Class<?> type : List.of(Desk.class, Stopwatch.class)) {
      solvi.addMain(type);
      jazzer.addMain(type);
    }
    jazzer.addMain(JazzerPeer.class);
    jazzer.mvn(List.of("compile"));
    var ours = new ArrayList<Properties>();
    var theirs = new ArrayList<Properties>();
    var oursPlanted = new ArrayList<Properties>();
    var theirsPlanted = new ArrayList<Properties>();
    for (int seed = 1; seed <= options.repeats(); seed++) {
      ours.add(solvi(solvi, "sound", RUNS / CASES, seed));
      theirs.add(jazzer(jazzer, false, seed));
      oursPlanted.add(solvi(solvi, "planted", RUNS_PER_CASE_TO_FIND, seed));
      theirsPlanted.add(jazzer(jazzer, true, seed));
    }
    var rows = new ArrayList<Row>();
    rows.add(
        new Row(
            "Fuzzing, 1,000,000 inputs",
            seconds(ours, Stopwatch.SECONDS),
            seconds(theirs, Stopwatch.SECONDS),
            new Target.Faster(1)));
    for (String crash : CRASHES) {
      if (!oursPlanted.stream().allMatch(readings -> readings.containsKey(crash))) {
        throw new IllegalStateException("solvi did not find " + crash + " with every seed");
      }
      long missed = theirsPlanted.stream().filter(readings -> !readings.containsKey(crash)).count();
      String job =
          "Finding "
              + crash
              + (missed == 0
                  ? ""
                  : "; Jazzer gave up with " + missed + " of " + options.repeats() + " seeds");
      rows.add(
          new Row(
              job, millis(oursPlanted, crash), millis(theirsPlanted, crash), new Target.Faster(1)));
    }
    return rows;
  }

  private static Properties solvi(MavenProject project, String method, int perCase, int seed)
      throws IOException, InterruptedException {
    String cases =
        IntStream.range(0, CASES)
            .mapToObj(
                i ->
                    """
                    {"expected": {"%s": "approve"}, "state": {"amount": %s000.00, "term": %s, "income": %s,
                     "debts": %s, "purpose": "%s", "channel": "%s"}}"""
                        .formatted(
                            method,
                            5 + i,
                            12 + 6 * i,
                            41_300 + 977 * i,
                            5_150 + 313 * i,
                            i % 2 == 0 ? "New car" : "Kitchen",
                            i % 3 == 0 ? "WEB" : "BRANCH"))
            .collect(joining(",\n", "[", "]"));
    Files.writeString(project.file("src/test/resources/cases.json"), cases);
    project.delete(Stopwatch.FILE);
    project.mvn(
        List.of(
            "solvi:test",
            "-Dsolvi.method=" + Desk.class.getName() + "#" + method,
            "-Dsolvi.fuzz=" + perCase,
            "-Dsolvi.seed=" + seed,
            "-Dsolvi.pathExcludes=" + Stopwatch.class.getName(),
            "-Dmaven.test.failure.ignore=" + method.equals("planted")));
    return readings(project);
  }

  /** Value profiles slow Jazzer down and help it to find more, so it has them only for finding. */
  private static Properties jazzer(MavenProject project, boolean planted, int seed)
      throws IOException, InterruptedException {
    project.delete(Stopwatch.FILE);
    project.time(
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-D" + JazzerPeer.PLANTED + "=" + planted,
            "-cp",
            "target/classes"
                + File.pathSeparator
                + Files.readString(project.file("target/classpath")),
            "com.code_intelligence.jazzer.Jazzer",
            "--target_class=" + JazzerPeer.class.getName(),
            "--instrumentation_includes=" + Desk.class.getName(),
            "-use_value_profile=" + (planted ? 1 : 0),
            "-runs=" + RUNS,
            "-seed=" + seed),
        project.file("jazzer.log"));
    return readings(project);
  }

  private static Properties readings(MavenProject project) throws IOException {
    var readings = new Properties();
    try (Reader in = Files.newBufferedReader(project.file(Stopwatch.FILE))) {
      readings.load(in);
    }
    return readings;
  }

  private static Samples seconds(List<Properties> runs, String key) {
    return new Samples(
        runs.stream()
            .map(run -> Double.valueOf(run.getProperty(key, run.getProperty(Stopwatch.SECONDS))))
            .toList(),
        "s");
  }

  /** A search that did not find the crash counts with all of its time. */
  private static Samples millis(List<Properties> runs, String crash) {
    return new Samples(
        seconds(runs, crash).values().stream().map(seconds -> 1000 * seconds).toList(), "ms");
  }
}
