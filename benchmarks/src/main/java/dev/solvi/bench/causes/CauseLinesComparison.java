package dev.solvi.bench.causes;

import dev.solvi.bench.causes.MutantTrials.Trial;
import dev.solvi.bench.harness.Comparison;
import dev.solvi.bench.harness.Options;
import dev.solvi.bench.harness.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Counts how often a diff names a mutant's line. Nothing is timed, so it has no row. */
public final class CauseLinesComparison implements Comparison {
  private static final double LEAST_SHARE = 0.98;

  @Override
  public String name() {
    return "cause-lines";
  }

  @Override
  public List<Row> run(Options options) throws IOException, InterruptedException {
    Path projects = Files.createDirectories(Path.of("target/projects").toAbsolutePath());
    int mutants = options.sizesOr(Integer.MAX_VALUE).get(0);
    var examples = new ArrayList<>(MutatedClass.OF_THE_DESK);
    examples.add(RecordedService.of(name()));
    List<Trial> trials =
        MutantTrials.run(examples, mutants, Files.createTempDirectory(projects, name()));
    for (Trial trial : trials) {
      System.out.printf(
          "%-7s line %d, %s: %s%n",
          trial.named() ? "named" : "MISSED",
          trial.mutant().line(),
          trial.mutant().change(),
          trial.causes());
    }
    long named = trials.stream().filter(Trial::named).count();
    long wrong = trials.stream().filter(Trial::namedAnother).count();
    String counts =
        "%d mutants change a decision: %d have their own line as the cause, and %d another"
            .formatted(trials.size(), named, wrong);
    if (trials.isEmpty() || wrong > 0 || named < LEAST_SHARE * trials.size()) {
      throw new IllegalStateException(counts);
    }
    System.out.println(counts);
    return List.of();
  }
}
