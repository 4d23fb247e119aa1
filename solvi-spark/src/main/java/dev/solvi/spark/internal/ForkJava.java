package dev.solvi.spark.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.solvi.engine.internal.protocol.GoalResult;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the {@code java} for this machine's forks. Another release than the build's may answer
 * otherwise.
 */
final class ForkJava {
  private static final Pattern RELEASE =
      Pattern.compile("java\\.specification\\.version = (?:1\\.)?(\\d+)");
  private static final Map<Path, Integer> RELEASES = new HashMap<>();

  private ForkJava() {}

  /** Takes the value of {@code spark.solvi.java}, which is empty for the Java of this JVM. */
  static Path ofRelease(int wanted, String named) throws IOException {
    if (named.isEmpty()) {
      if (Runtime.version().feature() != wanted) {
        throw new DiffStopped(
            ("Spark runs on Java %s and the module on Java %s, whose answers may differ. Name the workers' Java %s in"
                    + " spark.solvi.java, or give the build Spark's in solvi.jvm")
                .formatted(Runtime.version().feature(), wanted, wanted));
      }
      return Path.of(System.getProperty("java.home"), "bin", "java");
    }
    Path java = Path.of(named);
    if (!Files.isRegularFile(java) || !Files.isExecutable(java)) {
      throw new DiffStopped(
          "a machine of the cluster has no java executable at "
              + named
              + "; check spark.solvi.java");
    }
    int release = releaseOf(java);
    if (release != wanted) {
      throw new DiffStopped(
          "spark.solvi.java is Java %s on a machine of the cluster, and the module runs on Java %s, whose answers may differ. Name a Java %s there, or change solvi.jvm"
              .formatted(release, wanted, wanted));
    }
    return java;
  }

  /** Asks the executable, which may be a script, once for all of an executor's tasks. */
  private static synchronized int releaseOf(Path java) throws IOException {
    Integer known = RELEASES.get(java);
    if (known != null) {
      return known;
    }
    var command =
        new ProcessBuilder(java.toString(), "-Xmx32m", "-XshowSettings:properties", "-version");
    // A fork does not get these either.
    command.environment().keySet().removeIf(name -> name.matches("_?(JDK_)?JAVA_(TOOL_)?OPTIONS"));
    Process process = command.redirectErrorStream(true).start();
    process.getOutputStream().close();
    try (InputStream printed = process.getInputStream()) {
      Matcher found = RELEASE.matcher(new String(printed.readAllBytes(), ISO_8859_1));
      if (!found.find()) {
        throw new DiffStopped(
            GoalResult.broken(
                    java
                        + " does not start as a Java on a machine of the cluster; check spark.solvi.java")
                .blamingTheMachineIf(true));
      }
      int release = Integer.parseInt(found.group(1));
      RELEASES.put(java, release);
      return release;
    }
  }
}
