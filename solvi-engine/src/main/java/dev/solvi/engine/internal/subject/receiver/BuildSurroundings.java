package dev.solvi.engine.internal.subject.receiver;

import dev.solvi.Response;
import dev.solvi.engine.internal.calls.UnansweredCall;
import dev.solvi.engine.internal.running.RunningDecision;
import dev.solvi.engine.internal.subject.SubjectContext;
import dev.solvi.internal.calls.ReceiverSource;
import dev.solvi.internal.calls.UnseenCode;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;

/** What a framework gets of a build, for one receiver of the given type. */
record BuildSurroundings(
    SubjectContext context,
    Class<?> type,
    List<String> profiles,
    Map<String, String> recordedCollaborators,
    StandIns standIns)
    implements ReceiverSource.Surroundings {

  static BuildSurroundings toReadFiles(SubjectContext context) {
    return new BuildSurroundings(
        context, Object.class, List.of(), Map.of(), new StandIns(context.hierarchy()));
  }

  @Override
  public ClassLoader loader() {
    return context.classes().loader();
  }

  @Override
  public boolean isOfTheProject(Class<?> other) {
    return context.isOfTheProject(other, type);
  }

  /** The module's main classes are in the last of its folders. */
  @Override
  public boolean isOfTheTests(URL file) {
    List<Path> folders = context.classes().folders();
    return file.getProtocol().equals("file")
        && folders.stream().limit(Math.max(0, folders.size() - 1)).anyMatch(in -> has(in, file));
  }

  private static boolean has(Path folder, URL file) {
    try {
      return Path.of(URI.create(file.toString())).toRealPath().startsWith(folder.toRealPath());
    } catch (IOException | IllegalArgumentException noSuchFolder) {
      return false;
    }
  }

  @Override
  public Clock clock() {
    return context.clock();
  }

  @Override
  public Executor executor() {
    return new InPlaceExecutor();
  }

  @Override
  public Set<String> watchedTypes() {
    return Set.copyOf(context.boundary().watched());
  }

  @Override
  public <T> T standIn(String name, Class<T> collaborator) {
    return collaborator.cast(standIns.of(name, collaborator));
  }

  @Override
  public boolean ranUnseen(String scope) {
    RunningDecision decision = RunningDecision.current();
    Response record = decision == null ? null : decision.query().recorded();
    return record != null
        && record.notes().get(UnseenCode.NOTE) instanceof Map<?, ?> scopes
        && scopes.containsKey(scope);
  }

  @Override
  public RuntimeException stop(String why) {
    RunningDecision decision = RunningDecision.current();
    if (decision != null) {
      decision.stop(new UnansweredCall(why, null).asAnOutcome());
    }
    return new IllegalStateException(why);
  }
}
