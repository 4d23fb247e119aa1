package dev.solvi.maven;

import dev.solvi.engine.internal.protocol.Outcome;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.logging.Log;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.SessionData;

/**
 * What a goal has done in all modules of a build. One module may have nothing to check; the last
 * one to finish fails the build if none had.
 */
final class Tally {
  private static final String SKIPPED = "SKIPPED";

  private final MavenSession session;
  private final MojoExecution execution;
  private final Log log;

  /** A verdict and a reason by execution. JDK types, as modules may load the plugin separately. */
  private final Map<String, List<String>> entries;

  @SuppressWarnings("unchecked") // only this class uses the key
  Tally(MavenSession session, MojoExecution execution, Log log) {
    this.session = session;
    this.execution = execution;
    this.log = log;
    SessionData data = session.getRepositorySession().getData();
    String key =
        Tally.class.getName() + ":" + execution.getGoal() + ":" + execution.getLifecyclePhase();
    data.set(key, null, new LinkedHashMap<String, List<String>>());
    this.entries = (Map<String, List<String>>) data.get(key);
  }

  void skipped(MavenProject module) throws MojoFailureException {
    judge(record(module, SKIPPED, ""));
  }

  void add(MavenProject module, Outcome outcome) throws MojoFailureException {
    judge(record(module, outcome.verdict().name(), outcome.summary()));
  }

  /** Records whether a module has what a goal looks for; true if it is the last and none had it. */
  boolean noModuleHadIt(MavenProject module, boolean has) {
    List<List<String>> all = record(module, Boolean.toString(has), "");
    return !all.isEmpty() && reasons(all, "true").isEmpty();
  }

  /** Returns all entries if this one completes them, and otherwise none. */
  private List<List<String>> record(MavenProject module, String verdict, String reason) {
    synchronized (entries) {
      entries.put(module.getId() + "@" + execution.getExecutionId(), List.of(verdict, reason));
      return entries.size() >= expected() ? List.copyOf(entries.values()) : List.of();
    }
  }

  private void judge(List<List<String>> all) throws MojoFailureException {
    List<String> unmatched = reasons(all, Outcome.Verdict.UNMATCHED.name());
    List<String> nothing = reasons(all, Outcome.Verdict.NOTHING.name());
    int skipped = reasons(all, SKIPPED).size();
    if (skipped == all.size() || unmatched.size() + nothing.size() + skipped < all.size()) {
      return;
    }
    if (!unmatched.isEmpty()) {
      throw new MojoFailureException("nothing was checked: " + unmatched.get(0));
    }
    String problem =
        "nothing was checked: " + (all.size() == 1 ? nothing.get(0) : "no module has a case file");
    if (skipped > 0 || isPartial()) {
      log.warn(
          problem
              + (skipped > 0
                  ? ", apart from those skipped"
                  : ", in the part of the build that was selected"));
      return;
    }
    throw new MojoFailureException(
        problem + ". Write a first one with mvn solvi:init -Dsolvi.method=com.acme.Class#method");
  }

  private static List<String> reasons(List<List<String>> all, String verdict) {
    return all.stream()
        .filter(entry -> entry.get(0).equals(verdict))
        .map(entry -> entry.get(1))
        .toList();
  }

  /** Counts the executions of this goal, in this phase, that the build will make. */
  private long expected() {
    if (execution.getSource() == MojoExecution.Source.CLI) {
      return session.getProjects().size();
    }
    String defaultPhase = execution.getMojoDescriptor().getPhase();
    return session.getProjects().stream()
        .map(module -> module.getPlugin(execution.getPlugin().getKey()))
        .filter(Objects::nonNull)
        .flatMap(plugin -> plugin.getExecutions().stream())
        .filter(bound -> bound.getGoals().contains(execution.getGoal()))
        .filter(
            bound ->
                Objects.equals(
                    execution.getLifecyclePhase(),
                    bound.getPhase() == null ? defaultPhase : bound.getPhase()))
        .count();
  }

  private boolean isPartial() {
    MavenExecutionRequest request = session.getRequest();
    return !request.getSelectedProjects().isEmpty()
        || !request.getExcludedProjects().isEmpty()
        || request.getResumeFrom() != null
        || (!request.isRecursive() && !session.getTopLevelProject().getModules().isEmpty());
  }
}
