package dev.solvi.engine.internal.subject.receiver;

import dev.solvi.Response;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.running.RunningDecision;
import dev.solvi.engine.internal.subject.SubjectContext;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.internal.calls.CurrentCalls;
import dev.solvi.internal.calls.ProfileTag;
import dev.solvi.internal.calls.ReceiverSource;
import dev.solvi.internal.calls.RecordedCall;
import dev.solvi.internal.calls.UnseenCode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Has a {@link ReceiverSource} build the receivers of one class: one for each set of profiles that
 * production had, with stand-ins for whatever it watched. Thread-safe.
 */
public final class FrameworkReceivers {
  /** The collaborators are the full names of types, by the names that a record has for them. */
  private record Variant(Class<?> type, List<String> profiles, Map<String, String> collaborators) {}

  private final SubjectContext context;
  private final Class<?> type;
  private final Map<Variant, Optional<Receiver>> byRecord = new ConcurrentHashMap<>();

  FrameworkReceivers(SubjectContext context, Class<?> type) {
    this.context = context;
    this.type = type;
  }

  /** Returns the methods that the module's configuration has a framework record. */
  public static List<String> recordedMethods(SubjectContext context) {
    BuildSurroundings surroundings = BuildSurroundings.toReadFiles(context);
    return context.receiverSources().stream()
        .flatMap(source -> source.recordedMethods(surroundings).stream())
        .toList();
  }

  /** Returns the code that a record's scope has today; nothing if no one knows its kind. */
  public static Optional<UnseenCode> unseenCode(SubjectContext context, String scope) {
    BuildSurroundings surroundings = BuildSurroundings.toReadFiles(context);
    return UnseenCode.find(scope, surroundings.loader())
        .or(
            () ->
                context.receiverSources().stream()
                    .flatMap(source -> Stream.ofNullable(source.unseenCode(scope, surroundings)))
                    .findFirst());
  }

  /**
   * Returns the receiver that describes the subject. An application may start only under a profile,
   * and then the first such one will do: no decision runs on it that is not of that profile.
   */
  Optional<Receiver> usual() {
    try {
      return built(List.of(), Map.of());
    } catch (SubjectException withoutAProfile) {
      BuildSurroundings surroundings = BuildSurroundings.toReadFiles(context);
      for (ReceiverSource source : context.receiverSources()) {
        for (String profile : source.profiles(surroundings)) {
          try {
            return Optional.of(
                built(List.of(profile), Map.of()).orElseThrow(() -> withoutAProfile));
          } catch (SubjectException ignored) {
            // The next may have what it lacks.
          }
        }
      }
      throw withoutAProfile;
    }
  }

  /** Returns nothing if the class is no framework's to build. */
  Optional<Receiver> forQuery(Query query) {
    Response record = query.recorded();
    var named =
        record == null
            ? new Variant(type, List.of(), Map.of())
            : new Variant(
                type, ProfileTag.profilesIn(record.tags()), RecordedCall.watchedIn(record));
    Optional<Receiver> known = byRecord.get(named);
    if (known != null) {
      return known;
    }
    Optional<Receiver> receiver = RunningDecision.outside(() -> withStandIns(named));
    byRecord.put(named, receiver);
    return receiver;
  }

  /** Production may have watched a class that this build's configuration does not list. */
  private Optional<Receiver> withStandIns(Variant named) {
    Optional<Receiver> plain = built(named.profiles(), Map.of());
    var lacking = new TreeMap<>(named.collaborators());
    lacking
        .entrySet()
        .removeIf(
            each ->
                plain.isEmpty()
                    || plain.get().collaborators().standInForAll(List.of(each.getKey()))
                    || !isOfTheProject(each.getValue()));
    return lacking.isEmpty() ? plain : built(named.profiles(), lacking);
  }

  private boolean isOfTheProject(String name) {
    try {
      return context.isOfTheProject(Class.forName(name, false, context.classes().loader()), type);
    } catch (ClassNotFoundException | LinkageError gone) {
      return false;
    }
  }

  @SuppressWarnings("unchecked") // nothing else is made under such a key
  private Optional<Receiver> built(List<String> profiles, Map<String, String> collaborators) {
    return (Optional<Receiver>)
        context.once(
            new Variant(type, profiles, collaborators),
            () -> {
              var standIns = new StandIns(context.hierarchy());
              var surroundings =
                  new BuildSurroundings(context, type, profiles, collaborators, standIns);
              return CurrentCalls.noticing(standIns::watched, () -> build(surroundings))
                  .map(standIns::heldBy);
            });
  }

  private Optional<Object> build(BuildSurroundings surroundings) {
    try {
      return context.receiverSources().stream()
          .flatMap(source -> Optional.ofNullable(source.build(type, surroundings)).stream())
          .findFirst();
    } catch (IllegalStateException e) {
      throw new SubjectException(String.valueOf(e.getMessage()), e.getCause());
    }
  }
}
