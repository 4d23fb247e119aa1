package dev.solvi.bench.cases;

import dev.solvi.bench.harness.MavenProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A project and the Maven arguments that run its cases. */
record Side(MavenProject project, List<String> arguments) {
  private static final String REPORTS = "target/surefire-reports";

  static Side solvi(String argLine) throws IOException {
    return new Side(
        MavenProject.withSolvi("cases-solvi"),
        List.of("solvi:test", "-Dsolvi.argLine=-Xmx256m " + argLine));
  }

  static Side junit() throws IOException {
    MavenProject project = MavenProject.create("cases-junit", Side.class, "junit.pom.xml");
    project.addTest(JUnitPeer.class);
    return new Side(project, List.of("test"));
  }

  /** Builds once with one case, so that no timed run has to download or compile. */
  void warmUp() throws IOException, InterruptedException {
    writeCases(1);
    project.mvn(arguments);
  }

  void writeCases(int size) throws IOException {
    CaseFile.write(project.file(JUnitPeer.CASES), size);
  }

  /** Returns the seconds of one offline build, which must be green and report every case. */
  double time(int size) throws IOException, InterruptedException {
    project.delete(REPORTS);
    var offline = new ArrayList<>(arguments);
    offline.add("-o");
    double seconds = project.mvn(offline);
    long reported = reportedCases();
    if (reported != size) {
      throw new IllegalStateException(
          project.file(REPORTS) + " has " + reported + " cases instead of " + size);
    }
    return seconds;
  }

  private long reportedCases() throws IOException {
    long cases = 0;
    try (Stream<Path> files = Files.list(project.file(REPORTS))) {
      for (Path report : files.filter(file -> file.toString().endsWith(".xml")).toList()) {
        try (Stream<String> lines = Files.lines(report)) {
          cases += lines.mapToInt(Side::ranCases).sum();
        }
      }
    }
    return cases;
  }

  private static int ranCases(String line) {
    return line.contains("<testcase ") ? 1 : line.contains("<skipped") ? -1 : 0;
  }
}
