package dev.solvi.bench.service;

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
import java.util.List;
import java.util.Locale;

/**
 * The loan service with and without recording, and a diff of what it recorded against sending the
 * same requests.
 */
public final class ServiceComparison implements Comparison {
  /** The two services take turns this often, so that the machine's moods meet both alike. */
  private static final int BLOCK = 250;

  /** Microseconds for a request in each round through all customers. */
  private record Rounds(List<Double> recording, List<Double> plain) {}

  @Override
  public String name() {
    return "service";
  }

  @Override
  public List<Row> run(Options options) throws IOException, InterruptedException {
    MavenProject project = MavenProject.copyOf(name(), Path.of("../examples/loan-service"));
    project.mvn(List.of("package"));
    int rounds = Math.max(2, options.sizesOr(60_000).get(0) / LiveService.CUSTOMERS);
    int requests = rounds * LiveService.CUSTOMERS;
    Rounds sent = send(project, rounds);
    var whole = new ArrayList<Double>();
    var further = new ArrayList<Double>();
    for (int i = 0; i < options.repeats(); i++) {
      double half = diff(project, requests / 2);
      whole.add(diff(project, requests));
      further.add((whole.get(i) - half) * 1e6 / (requests - requests / 2));
    }
    // The first half warms the JVMs up.
    Samples warm = new Samples(sent.plain.subList(rounds / 2, rounds), "us");
    double sending =
        sent.plain.stream().mapToDouble(micros -> micros * LiveService.CUSTOMERS / 1e6).sum();
    return List.of(
        new Row(
            "A request with the starter recording; peer: without",
            new Samples(sent.recording.subList(rounds / 2, rounds), "us"),
            warm,
            new Target.Costs(1.05)),
        new Row(
            String.format(
                Locale.ROOT, "Diff of its %,d decisions; peer: sending the requests", requests),
            new Samples(whole, "s"),
            new Samples(List.of(sending), "s"),
            new Target.Faster(20)),
        new Row(
            "One decision of the second half; peer: its request",
            new Samples(further, "us"),
            warm,
            new Target.Faster(20)));
  }

  private static Rounds send(MavenProject project, int rounds)
      throws IOException, InterruptedException {
    var sent = new Rounds(new ArrayList<>(), new ArrayList<>());
    try (var recording = new LiveService(project);
        var plain = new LiveService(project)) {
      recording.start(true);
      plain.start(false);
      for (int round = 0; round < rounds; round++) {
        long withNanos = 0;
        long withoutNanos = 0;
        for (int first = 1; first <= LiveService.CUSTOMERS; first += BLOCK) {
          long start = System.nanoTime();
          List<String> recorded = recording.apply(first, BLOCK);
          long middle = System.nanoTime();
          List<String> unrecorded = plain.apply(first, BLOCK);
          withoutNanos += System.nanoTime() - middle;
          withNanos += middle - start;
          if (!recorded.equals(unrecorded)) {
            throw new IllegalStateException("recording has changed an answer");
          }
        }
        sent.recording.add(withNanos / 1e3 / LiveService.CUSTOMERS);
        sent.plain.add(withoutNanos / 1e3 / LiveService.CUSTOMERS);
      }
    }
    return sent;
  }

  private static double diff(MavenProject project, int decisions)
      throws IOException, InterruptedException {
    double seconds =
        project.mvn(List.of("solvi:diff", "-Dbaseline=prod.db", "-Dsolvi.limit=" + decisions));
    String same = String.format(Locale.ROOT, "%,d same", decisions);
    if (!Files.readString(project.file("build.log")).contains(same)) {
      throw new IllegalStateException("the diff did not find " + same);
    }
    return seconds;
  }
}
