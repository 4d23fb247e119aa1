package dev.solvi.bench.diff;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.bench.harness.MavenProject;
import dev.solvi.bench.harness.Options;
import dev.solvi.bench.harness.Samples;
import dev.solvi.bench.harness.ScratchStore;
import dev.solvi.bench.orders.OrderJson;
import dev.solvi.bench.orders.OrderReview;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** A project with an edited catalog, whose classes both sides put a baseline's decisions to. */
record Branch(MavenProject project, Options options) {
  private static final String HEAP = "-Xmx256m";
  private static final String OUR_COUNTS = "target/solvi/diff.json";
  private static final String THEIR_COUNTS = "target/peer.json";

  /** The seconds of both sides, and the counts that they agree on. */
  record Timings(Samples solvi, Samples peer, Counts counts) {}

  /** Returns one, warmed up, whose edit changes about 1% of the decisions. */
  static Branch withAMovedThreshold(String name, Options options)
      throws IOException, InterruptedException {
    MavenProject project = MavenProject.withSolvi(name);
    project.edit(OrderReview.class, "? 55 : 35", "? 55 : 39");
    var branch = new Branch(project, options);
    branch.warmUp();
    return branch;
  }

  /** Diffs a few decisions, so that no timed run has to download or compile. */
  void warmUp() throws IOException, InterruptedException {
    try (var store = new ScratchStore("baseline")) {
      diff(Baseline.fill(Baseline.Subject.CATALOG, store.file(), 10));
    }
  }

  /** Times the two sides in turn, over one new store. */
  Timings time(Baseline.Subject subject, int size) throws IOException, InterruptedException {
    var ours = new ArrayList<Double>();
    var theirs = new ArrayList<Double>();
    try (var store = new ScratchStore("baseline")) {
      Baseline baseline = Baseline.fill(subject, store.file(), size);
      for (int i = 0; i < options.repeats(); i++) {
        project.delete(OUR_COUNTS);
        project.delete(THEIR_COUNTS);
        double startUp = diff(baseline, "-o", "-Dsolvi.skip");
        ours.add(diff(baseline, "-o") - startUp);
        theirs.add(loop(baseline));
        System.out.printf(
            Locale.ROOT,
            "%s: solvi %.2f s after %.2f s of Maven, loop %.2f s%n",
            agreedCounts(size),
            ours.get(i),
            startUp,
            theirs.get(i));
      }
    }
    return new Timings(new Samples(ours, "s"), new Samples(theirs, "s"), agreedCounts(size));
  }

  double diff(Baseline baseline, String... more) throws IOException, InterruptedException {
    return diffWithin(HEAP, baseline, more);
  }

  double diffWithin(String heap, Baseline baseline, String... more)
      throws IOException, InterruptedException {
    var arguments = new ArrayList<>(List.of(more));
    arguments.addAll(baseline.subject().options());
    arguments.addAll(
        List.of(
            "solvi:diff",
            "-Dbaseline=" + baseline.file(),
            "-Dsolvi.maxChanged=100",
            "-Dsolvi.argLine=" + heap + " " + options.argLine()));
    return project.mvn(arguments);
  }

  private double loop(Baseline baseline) throws IOException, InterruptedException {
    var classPath = new StringJoiner(File.pathSeparator);
    classPath.add(project.file("target/classes").toString()); // hides the unedited catalog
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      classPath.add(Path.of(entry).toAbsolutePath().toString());
    }
    return project.time(
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            HEAP,
            "-cp",
            classPath.toString(),
            LoopPeer.class.getName(),
            baseline.file().toString(),
            String.valueOf(baseline.size()),
            THEIR_COUNTS),
        project.file("peer.log"));
  }

  Counts ourCounts() throws IOException {
    return counts(OUR_COUNTS);
  }

  private Counts agreedCounts(int size) throws IOException {
    Counts ours = ourCounts();
    Counts theirs = counts(THEIR_COUNTS);
    if (!ours.equals(theirs) || ours.same() + ours.changed() != size) {
      throw new IllegalStateException(
          "of " + size + " decisions, solvi has " + ours + " and the loop has " + theirs);
    }
    return ours;
  }

  private Counts counts(String report) throws IOException {
    JsonNode json = OrderJson.MAPPER.readTree(project.file(report).toFile());
    return new Counts(json.required("same").asLong(), json.required("changed").asLong());
  }
}
