package dev.solvi.engine.internal.run;

import static java.util.Objects.requireNonNullElse;

import dev.solvi.Response;
import dev.solvi.engine.internal.live.LiveGuard;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.model.StackTraces;
import dev.solvi.engine.internal.running.DecisionTurns;
import dev.solvi.engine.internal.subject.Steps;
import dev.solvi.engine.internal.subject.Subject;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.muting.StoreMuting;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A subject behind the one guard around the user's code. A decision runs at its own time, with its
 * build as the context class loader and with the application's stores muted. Unless it is a case as
 * the user wrote it, it is stopped before any live effect. Whatever goes wrong is its outcome,
 * except that the heap is full. Thread-safe as far as the subject is.
 */
public final class GuardedSubject {
  private final Subject subject;
  private final SubjectSchema schema;
  private final ClassLoader loader;
  private final DecisionTurns turns;
  private final LiveGuard liveGuard = new LiveGuard();

  GuardedSubject(Subject subject, ClassLoader loader, DecisionTurns turns) {
    this.subject = subject;
    this.schema = subject.describe();
    this.loader = loader;
    this.turns = turns;
  }

  /** Guards a subject that no provider has made. */
  public static GuardedSubject of(Subject subject, ClassLoader loader) {
    return new GuardedSubject(subject, loader, new DecisionTurns());
  }

  /** Guards a further subject of the same build. */
  public GuardedSubject sibling(Subject other) {
    return new GuardedSubject(other, loader, turns);
  }

  public SubjectSchema schema() {
    return schema;
  }

  /**
   * Returns the subject as one of the interfaces that {@link Subject} lists, if it has that one.
   */
  public <T> Optional<T> capability(Class<T> type) {
    return type.isInstance(subject) ? Optional.of(type.cast(subject)) : Optional.empty();
  }

  /** Makes one decision, as an item of which the crash guard is told. */
  public Outcome decide(Query query, CrashGuard crashGuard, int item) {
    return guarded(query, crashGuard, item, () -> keptFromLiveSystems(() -> subject.decide(query)));
  }

  /** Makes the decision of a case as the user wrote it, which may use live systems. */
  public Outcome decideAsWritten(Query query, CrashGuard crashGuard, int item) {
    return guarded(query, crashGuard, item, () -> LiveGuard.asWritten(() -> subject.decide(query)));
  }

  /** Makes one decision for a caller that has told the crash guard itself. */
  public Outcome decide(Query query) {
    return decide(query, CrashGuard.NONE, 0);
  }

  /** Makes a case's decision as written, in which the application's own stores are written. */
  public Outcome decideAndStore(Query query, CrashGuard crashGuard, int item) {
    return guarded(
        query,
        crashGuard,
        item,
        () -> LiveGuard.asWritten(() -> StoreMuting.during(false, () -> subject.decide(query))));
  }

  /** Runs the steps of a case's trace again, and returns what does not hold. */
  public List<String> replay(Query query, Outcome outcome) {
    Response response = outcome.response();
    if (response == null || !(subject instanceof Steps steps)) {
      return List.of();
    }
    try {
      return asADecision(
          query.clock(), () -> LiveGuard.asWritten(() -> steps.replay(response.trace())));
    } catch (StackOverflowError | LinkageError | RuntimeException e) {
      return List.of("it threw " + StackTraces.describe(e));
    }
  }

  /**
   * Runs other work on the subject's code as a decision would be run, but lets it throw.
   *
   * @throws SubjectException if the work was stopped, as it is when it reads a time and has none
   */
  public <T> T at(@Nullable ZonedDateTime time, Supplier<T> work) {
    return asADecision(time, () -> keptFromLiveSystems(work));
  }

  private <T> T keptFromLiveSystems(Supplier<T> work) {
    return liveGuard.run(
        work,
        effect -> {
          throw SubjectException.live(effect.withAdvice());
        });
  }

  private <T> T asADecision(@Nullable ZonedDateTime time, Supplier<T> work) {
    return turns.run(
        Query.of(Json.object(), time),
        () -> {},
        running -> {
          T result = UserCodeScope.run(loader, work);
          Outcome.Failed obstacle = running.obstacle();
          if (obstacle == null) {
            return result;
          }
          throw obstacle.reason() == Outcome.Failed.Reason.NO_TIME
              ? SubjectException.about("clock", obstacle.problem())
              : new SubjectException(obstacle.problem(), obstacle.thrown());
        });
  }

  private Outcome guarded(
      Query query, CrashGuard crashGuard, int item, Supplier<Outcome> decision) {
    return turns.run(
        query,
        () -> crashGuard.enter(CrashGuard.IDLE),
        running -> {
          String crash = crashGuard.enter(item);
          if (crash != null) {
            return new Outcome.Failed(Outcome.Failed.Reason.CRASHED, crash, null);
          }
          Outcome outcome = caught(decision);
          return requireNonNullElse(running.obstacle(), outcome.with(running.fresh()));
        });
  }

  private Outcome caught(Supplier<Outcome> decision) {
    try {
      return UserCodeScope.run(loader, decision);
    } catch (SubjectException e) {
      return failure(e);
    } catch (OutOfMemoryError e) {
      throw e; // the next decision gets a new JVM rather than this heap
    } catch (RuntimeException | Error e) {
      return new Outcome.Failed(Outcome.Failed.Reason.ERROR, "threw " + StackTraces.describe(e), e);
    }
  }

  private static Outcome failure(SubjectException e) {
    return new Outcome.Failed(e.reason(), e.getMessage(), e.getCause());
  }
}
