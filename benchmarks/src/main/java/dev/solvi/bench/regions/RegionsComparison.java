package dev.solvi.bench.regions;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.solvi.bench.cases.CaseFile;
import dev.solvi.bench.cases.JUnitPeer;
import dev.solvi.bench.harness.Comparison;
import dev.solvi.bench.harness.MavenProject;
import dev.solvi.bench.harness.Options;
import dev.solvi.bench.harness.Row;
import dev.solvi.bench.harness.Samples;
import dev.solvi.bench.harness.Target;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Times {@code mvn solvi:regions} beside a {@code mvn solvi:test} of ten cases in the same project.
 */
public final class RegionsComparison implements Comparison {
  private static final Path CORPUS =
      Path.of(System.getProperty("shared.data", "../../shared/data"), "regions", "Corpus.java");

  @Override
  public String name() {
    return "regions";
  }

  @Override
  public List<Row> run(Options options) throws Exception {
    MavenProject project = MavenProject.withSolvi("regions");
    project.addMain(Tariff.class);
    CaseFile.write(project.file(JUnitPeer.CASES), 10);
    var rows = new ArrayList<Row>();
    if (Files.exists(CORPUS)) {
      Files.copy(CORPUS, project.file("src/main/java/Corpus.java"));
      rows.add(measure(project, options, "Corpus#m02Authorize", 8, 2));
    } else {
      System.out.println("regions: m02Authorize is skipped, as there is no " + CORPUS);
    }
    rows.add(measure(project, options, Tariff.class.getName() + "#price", 1_000, 20));
    return rows;
  }

  private static Row measure(
      MavenProject project, Options options, String method, int regions, double limit)
      throws Exception {
    String jvm = "-Dsolvi.argLine=-Xmx768m " + options.argLine();
    // So that no timed run has to download or compile.
    project.mvn(List.of("solvi:regions", "-Dsolvi.method=" + method, jvm));
    var ours = new ArrayList<Double>();
    var peer = new ArrayList<Double>();
    for (int i = 0; i < options.repeats(); i++) {
      peer.add(project.mvn(List.of("-o", "solvi:test", jvm)));
      ours.add(project.mvn(List.of("-o", "solvi:regions", "-Dsolvi.method=" + method, jvm)));
    }
    JsonNode found =
        new ObjectMapper()
            .readTree(project.file("target/solvi/regions.json").toFile())
            .at("/systems/0");
    if (!found.get("complete").asBoolean() || found.get("regions").size() != regions) {
      throw new IllegalStateException(method + " should have " + regions + " regions, complete");
    }
    return new Row(
        String.format(Locale.ROOT, "%,d regions against ten cases", regions),
        new Samples(ours, "s"),
        new Samples(peer, "s"),
        new Target.Costs(limit));
  }
}
