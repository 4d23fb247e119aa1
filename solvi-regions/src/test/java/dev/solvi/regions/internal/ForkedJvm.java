package dev.solvi.regions.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.SolverRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs tools and the goal in another JVM. */
public final class ForkedJvm {
  private ForkedJvm() {}

  /** Returns the newer JDK's folder, and skips the test without one. */
  static String jdk25() {
    String home = System.getenv("JAVA25_HOME");
    assumeTrue(home != null && !home.isEmpty(), "JAVA25_HOME is not set");
    return home;
  }

  static List<String> run(String home, String tool, String... arguments)
      throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(
                Stream.concat(
                        Stream.of(Path.of(home, "bin", tool).toString()), Stream.of(arguments))
                    .toList())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output.lines().toList();
  }

  /** Returns the console's lines for methods of a project. */
  static List<String> regions(String home, String option, TestProject project, List<String> methods)
      throws IOException, InterruptedException {
    Stream<String> jvm =
        Stream.of(
            "-XX:TieredStopAtLevel=1",
            option,
            "-cp",
            System.getProperty("java.class.path"),
            ForkedJvm.class.getName(),
            project.folder.toString());
    return run(home, "java", Stream.concat(jvm, methods.stream()).toArray(String[]::new));
  }

  static List<String> regionsOn25(TestProject project, List<String> methods)
      throws IOException, InterruptedException {
    return regions(jdk25(), "--enable-native-access=ALL-UNNAMED", project, methods);
  }

  public static void main(String[] arguments) {
    TestProject project = TestProject.at(Path.of(arguments[0])).maxItems(3).withoutNaN();
    for (String method : List.of(arguments).subList(1, arguments.length)) {
      GoalResult outcome =
          project.run(
              method,
              new SolverRequest.Regions(project.folder.resolve("out"), false, false, false));
      outcome.lines().forEach(line -> System.out.println(line.text()));
      System.out.println(outcome.summary());
    }
  }
}
