package dev.solvi.launcher;

import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.LogicSources;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SourceSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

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

  /** What a JVM needs of its machine's environment. The user's code sees nothing else of it. */
  private static final Set<String> OF_THE_MACHINE =
      Set.of("PATH", "LANG", "LC_ALL", "LC_CTYPE", "LD_LIBRARY_PATH", "SystemRoot", "PGPASSFILE");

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

  /** Returns a diff of another location, with another value for each of the build's settings. */
  public static Request.Diff changed(
      Request.Diff diff, String location, UnaryOperator<List<Request.Property>> variables) {
    SourceSpec source = diff.baseline();
    return new Request.Diff(
        diff.target(),
        new SourceSpec(
            location,
            source.statePointer(),
            source.answersPointer(),
            source.timePointer(),
            source.decimal(),
            source.dateOrder(),
            source.timeColumn(),
            source.encoding()),
        diff.selection(),
        diff.limits(),
        diff.refactorings(),
        diff.against(),
        diff.showValues(),
        diff.threads(),
        diff.onlyModule(),
        new LogicSources(diff.logic().libraries(), variables.apply(diff.logic().variables())),
        diff.accept(),
        diff.impact());
  }

  /**
   * Serves a goal in a fork on this machine, to which the job's paths must have been moved.
   *
   * @param defaults options of the JVM that the user's override
   */
  public GoalResult serve(
      Request.Goal goal, Path java, List<String> defaults, Credentials credentials, Path log)
      throws IOException {
    var properties = new ArrayList<>(request.properties());
    credentials
        .properties()
        .forEach((key, text) -> properties.add(new Request.Property(key, text)));
    var variables = new HashMap<>(environment);
    variables.putAll(credentials.variables());
    List<String> hidden =
        System.getenv().keySet().stream().filter(name -> !OF_THE_MACHINE.contains(name)).toList();
    var all = new ArrayList<>(defaults);
    agents.forEach(agent -> all.add("-javaagent:" + agent.jar() + agent.arguments()));
    all.addAll(options);
    var setup =
        new UnitTestSetup(java, false, "", Map.of(), variables, hidden, workingFolder, List.of());
    var here =
        new Request(
            request.layout(),
            goal,
            request.commands(),
            properties,
            request.timeoutSeconds(),
            ProcessHandle.current().pid(),
            request.allowLive());
    return new PreparedFork(new Jvm(java, all, setup), classPath, here).run(goal, log, line -> {});
  }
}
