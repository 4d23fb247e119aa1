package dev.solvi.maven;

import static java.util.stream.Collectors.joining;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.ServiceRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.maven.project.MavenProject;

/**
 * What {@code integration-test} came to in a module, for {@code verify} to judge. It lives as long
 * as the build: nothing on disk can tell whether a service is still the one that was asked.
 */
final class ServiceRuns {
  private static final String KEY = ServiceRuns.class.getName();
  private static final String SKIPPED = KEY + ":skipped";

  private final MavenProject project;

  ServiceRuns(MavenProject project) {
    this.project = project;
  }

  /** Whether Failsafe's flag leaves out the tests that need a service. */
  static boolean areSkipped(Settings settings) {
    return settings.flag("skipITs");
  }

  /** Returns the typed ports and hosts as options. Any other property may be a secret. */
  static String address(Properties typed) {
    return typed.stringPropertyNames().stream()
        .filter(name -> name.matches("(?i:([\\w.-]*[._-])?(port|host))|\\w+(Port|Host)"))
        .filter(name -> typed.getProperty(name).matches("[\\w.:-]+"))
        .sorted()
        .map(name -> " -D" + name + "=" + typed.getProperty(name))
        .collect(joining());
  }

  void add(GoalResult outcome) {
    project.setContextValue(KEY, Stream.concat(all().stream(), Stream.of(outcome)).toList());
  }

  void addSkipped() {
    project.setContextValue(SKIPPED, true);
  }

  boolean wereSkipped() {
    return project.getContextValue(SKIPPED) != null;
  }

  /**
   * Returns this build's outcomes, and a failure if they leave out any of the files.
   *
   * @param files those with a url, as the run of the other cases has found them
   */
  List<GoalResult> covering(List<GoalResult.Share> files, ModuleLayout layout) throws IOException {
    List<GoalResult> runs = all();
    boolean stale =
        runs.isEmpty() && Files.exists(layout.results().resolve(ServiceRequest.GOAL + ".json"));
    if (runs.isEmpty()) {
      Reports.deleteOld(project, layout, ServiceRequest.GOAL);
    }
    var outcomes = new ArrayList<GoalResult>();
    for (GoalResult run : runs) {
      if (run.verdict() != GoalResult.Verdict.NOTHING) {
        outcomes.add(
            new GoalResult(run.verdict(), "the running service: " + run.summary(), List.of()));
      }
    }
    List<String> missed =
        files.stream()
            .map(GoalResult.Share::system)
            .filter(file -> runs.stream().noneMatch(run -> run.claimed().contains(file)))
            .toList();
    if (!missed.isEmpty()
        && runs.stream().noneMatch(run -> run.verdict() == GoalResult.Verdict.BROKEN)) {
      outcomes.add(GoalResult.broken(whyMissed(missed, stale, !runs.isEmpty())));
    }
    return outcomes;
  }

  private static String whyMissed(List<String> files, boolean stale, boolean othersRan) {
    return files.get(0)
        + (files.size() == 1
            ? " has a \"url\" and was"
            : " and " + (files.size() - 1) + " more have a \"url\" and were")
        + " not run"
        + (stale ? " (an earlier build's results do not count)" : "")
        + (othersRan
            ? "; give integration-test the same <cases> as verify"
            : "; run solvi's integration-test goal in the same build, or do without by -DskipITs");
  }

  private List<GoalResult> all() {
    return project.getContextValue(KEY) instanceof List<?> outcomes
        ? outcomes.stream().map(GoalResult.class::cast).toList()
        : List.of();
  }
}
