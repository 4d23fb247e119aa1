package dev.solvi.launcher;

import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SplitDiff;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Starts the fork of a job on a machine of the cluster.
 *
 * @param job with its paths moved to this machine
 * @param defaults options of the JVM that the user's override
 */
public record SparkJobFork(
    SparkJob job, SparkJob.Credentials credentials, Path java, List<String> defaults) {
  /** What a JVM needs of its machine's environment. The user's code sees nothing else of it. */
  private static final Set<String> OF_THE_MACHINE =
      Set.of("PATH", "LANG", "LC_ALL", "LC_CTYPE", "LD_LIBRARY_PATH", "SystemRoot", "PGPASSFILE");

  public GoalResult serve(SplitDiff.Step step, Path log) throws IOException {
    var goal = new SplitDiff(diff(), step);
    var properties = new ArrayList<>(job.request().properties());
    credentials
        .properties()
        .forEach((key, text) -> properties.add(new Request.Property(key, text)));
    Request request = job.request().with(goal, properties).fromThisProcess();
    return new PreparedFork(jvm(), job.classPath(), request).run(goal, log, line -> {});
  }

  /** Returns the diff with the values that were withheld from it. */
  Request.Diff diff() {
    var withheld = new HashMap<>(credentials.variables());
    withheld.putAll(credentials.properties());
    Request.Diff diff = job.diff().withBaselineAt(credentials.baseline());
    List<Request.Property> variables =
        diff.logic().variables().stream()
            .map(
                it -> new Request.Property(it.name(), withheld.getOrDefault(it.name(), it.value())))
            .toList();
    return diff.withLogic(diff.logic().withVariables(variables));
  }

  private Jvm jvm() {
    var variables = new HashMap<>(job.environment());
    variables.putAll(credentials.variables());
    List<String> hidden =
        System.getenv().keySet().stream().filter(name -> !OF_THE_MACHINE.contains(name)).toList();
    var options = new ArrayList<>(defaults);
    job.agents().forEach(agent -> options.add("-javaagent:" + agent.jar() + agent.arguments()));
    options.addAll(job.options());
    return new Jvm(
        java,
        options,
        new UnitTestSetup(
            java, false, "", Map.of(), variables, hidden, job.workingFolder(), List.of()));
  }
}
