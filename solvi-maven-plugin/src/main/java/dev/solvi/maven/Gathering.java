package dev.solvi.maven;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.SessionData;

/** Gathers a note from each module's execution of a goal, for the last of them to judge. */
final class Gathering {
  private final MavenSession session;
  private final MojoExecution execution;

  /** The notes by execution. JDK types, as modules may load the plugin separately. */
  private final Map<String, List<String>> notes;

  @SuppressWarnings("unchecked") // only this class uses the key
  Gathering(MavenSession session, MojoExecution execution, String topic) {
    this.session = session;
    this.execution = execution;
    SessionData data = session.getRepositorySession().getData();
    String key =
        String.join(
            ":",
            Gathering.class.getName(),
            topic,
            execution.getGoal(),
            execution.getLifecyclePhase());
    data.set(key, null, new LinkedHashMap<String, List<String>>());
    this.notes = (Map<String, List<String>>) data.get(key);
  }

  /** Adds a module's note. Returns all notes if this one completes them, and otherwise none. */
  List<List<String>> add(MavenProject module, List<String> note) {
    synchronized (notes) {
      notes.put(module.getId() + "@" + execution.getExecutionId(), note);
      return notes.size() >= expected() ? List.copyOf(notes.values()) : List.of();
    }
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

  /** Whether the command line left modules out. */
  boolean isPartial() {
    MavenExecutionRequest request = session.getRequest();
    return !request.getSelectedProjects().isEmpty()
        || !request.getExcludedProjects().isEmpty()
        || request.getResumeFrom() != null
        || (!request.isRecursive() && !session.getTopLevelProject().getModules().isEmpty());
  }
}
