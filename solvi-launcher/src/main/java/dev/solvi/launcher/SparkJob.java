package dev.solvi.launcher;

import dev.solvi.engine.internal.protocol.Request;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A diff with the fork that serves it, as a bundle carries it to a cluster. It holds no credential.
 *
 * @param request its goal is the diff
 * @param options those of the JVM, without its agents
 * @param environment the variables that the build sets or the code reads
 * @param withheld the names of the {@link Credentials} that were left out
 * @param readBack the commands that fetch the tallies from the folder {@code OUTPUT}, and merge
 *     them
 */
public record SparkJob(
    Request request,
    List<Path> classPath,
    List<String> options,
    List<Agent> agents,
    Map<String, String> environment,
    Path workingFolder,
    int javaRelease,
    Withheld withheld,
    List<String> readBack) {

  /** The entry of a bundle that has the job. */
  public static final String ENTRY = "solvi/job";

  /** The folder of a bundle that mirrors the build's files. */
  public static final String FILES = "solvi/files/";

  /** The first argument of a driver that a build starts. Its folder and the output follow. */
  public static final String FOR_A_BUILD = "--for-a-build";

  /**
   * A Java agent.
   *
   * @param arguments with the equals sign before them, or empty
   */
  public record Agent(Path jar, String arguments) {}

  /** The names of system properties and environment variables. */
  public record Withheld(Set<String> properties, Set<String> variables) {}

  /**
   * What reaches the executors only in memory.
   *
   * @param baseline its location, with any password
   */
  public record Credentials(
      String baseline, Map<String, String> properties, Map<String, String> variables) {
    @Override
    public String toString() {
      return "Credentials";
    }
  }

  /** Returns where an absolute path of any operating system lies below {@link #FILES}. */
  public static String mirrored(String path) {
    return path.replace('\\', '/').replaceFirst("^(\\w):", "$1").replaceFirst("^/+", "");
  }

  public Request.Diff diff() {
    return (Request.Diff) request.goal();
  }
}
