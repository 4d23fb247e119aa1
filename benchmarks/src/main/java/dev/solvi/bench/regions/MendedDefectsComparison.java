package dev.solvi.bench.regions;

import static java.util.Comparator.comparing;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.solvi.bench.cases.CaseFile;
import dev.solvi.bench.cases.JUnitPeer;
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

/**
 * Times {@code mvn solvi:compare} of each program in {@code defects} against its mended form,
 * beside a {@code mvn solvi:test} of ten cases. The size is the number of programs.
 */
public final class MendedDefectsComparison implements Comparison {
  private static final Path DEFECTS = Path.of("defects");

  /** A row of {@code mended.tsv}. The instance is {@code -} if the method needs none. */
  private record Program(String method, String defect, String mended, String instance) {
    static Program of(String line) {
      String[] cells = line.split("\t", -1);
      return new Program(cells[0], cells[1], cells[2], cells[3]);
    }

    String file() {
      return "src/main/java/" + method.replaceFirst("#.*", "").replace('.', '/') + ".java";
    }
  }

  @Override
  public String name() {
    return "compare";
  }

  @Override
  public List<Row> run(Options options) throws Exception {
    List<Program> all =
        Files.readAllLines(DEFECTS.resolve("mended.tsv")).stream()
            .skip(1)
            .map(Program::of)
            .toList();
    MavenProject project = withBothBuilds(all);
    String jvm = "-Dsolvi.argLine=-Xmx768m " + options.argLine();
    // So that no timed run has to download or compile.
    project.mvn(comparing(all.get(0), jvm));
    var ours = new ArrayList<Double>();
    var peer = new ArrayList<Double>();
    for (Program program : all.stream().limit(options.sizesOr(all.size()).get(0)).toList()) {
      peer.add(project.mvn(List.of("-o", "solvi:test", jvm)));
      List<String> arguments = comparing(program, jvm);
      arguments.add("-o");
      ours.add(project.mvn(arguments));
      Path report = project.file("target/solvi/compare.json");
      String verdict = new ObjectMapper().readTree(report.toFile()).path("verdict").asText();
      if (!verdict.equals("different")) {
        throw new IllegalStateException(program.method() + " is " + verdict + ", not different");
      }
    }
    return List.of(
        new Row(
            "Comparing one of " + ours.size() + " defects with its mended form, against ten cases",
            new Samples(ours, "s"),
            new Samples(peer, "s"),
            new Target.Costs(2)));
  }

  /** The programs are compiled into the folder {@code released}, and then mended. */
  private static MavenProject withBothBuilds(List<Program> all)
      throws IOException, InterruptedException {
    MavenProject project = MavenProject.withSolvi("compare");
    CaseFile.write(project.file(JUnitPeer.CASES), 10);
    Files.copy(
        DEFECTS.resolve("setups/Setups.java"), project.file("src/main/java/defects/Setups.java"));
    for (Program program : all) {
      Files.copy(DEFECTS.resolve(program.file()), project.file(program.file()));
    }
    project.mvn(List.of("compile"));
    Files.move(project.file("target/classes"), project.file("released"));
    for (Program program : all) {
      Path source = project.file(program.file());
      Files.writeString(
          source, Files.readString(source).replace(program.defect(), program.mended()));
    }
    return project;
  }

  private static List<String> comparing(Program program, String jvm) {
    var arguments =
        new ArrayList<>(
            List.of(
                "solvi:compare",
                "-Dsolvi.against=released",
                "-Dsolvi.method=" + program.method(),
                "-Dmaven.test.failure.ignore=true",
                jvm));
    if (!program.instance().equals("-")) {
      arguments.add("-Dsolvi.instance=" + program.instance());
    }
    return arguments;
  }
}
