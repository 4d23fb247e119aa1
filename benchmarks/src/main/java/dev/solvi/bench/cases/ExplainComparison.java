package dev.solvi.bench.cases;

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

/** Times ten cases of which one fails, with its explanation and without. */
public final class ExplainComparison implements Comparison {
  private static final String EXPLANATION = "target/solvi/explain.json";

  @Override
  public String name() {
    return "explain";
  }

  @Override
  public List<Row> run(Options options) throws IOException, InterruptedException {
    MavenProject project = MavenProject.withSolvi(name());
    Path cases = project.file(JUnitPeer.CASES);
    CaseFile.write(cases, 10);
    Files.writeString(
        cases,
        Files.readString(cases)
            .replaceFirst("\"outcome\":\"SHIP\",\"deposit\":[\\d.]+", "\"outcome\":\"HOLD\""));
    time(project, 1);
    var with = new ArrayList<Double>();
    var without = new ArrayList<Double>();
    for (int i = 0; i < options.repeats(); i++) {
      without.add(time(project, 0));
      with.add(time(project, 1));
      if (!Files.readString(project.file(EXPLANATION)).contains("\"passing\":[{")) {
        throw new IllegalStateException(project.file(EXPLANATION) + " has no passing variant");
      }
    }
    return List.of(
        new Row(
            "10 cases, one explained, against none",
            new Samples(with, "s"),
            new Samples(without, "s"),
            new Target.Costs(1.5)));
  }

  private static double time(MavenProject project, int explained)
      throws IOException, InterruptedException {
    return project.mvn(
        List.of("solvi:test", "-Dmaven.test.failure.ignore", "-Dsolvi.explain=" + explained));
  }
}
