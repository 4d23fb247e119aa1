package dev.solvi.engine.internal.subject.receiver;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.bytecode.ProjectHierarchy;
import dev.solvi.engine.internal.calls.CallReplay;
import dev.solvi.engine.internal.calls.Collaborators;
import dev.solvi.engine.internal.running.RunningDecision;
import dev.solvi.internal.calls.CallEffect;
import dev.solvi.internal.calls.CallHandler;
import dev.solvi.internal.calls.Collaborator;
import dev.solvi.internal.calls.WatchedMethod;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Makes the stand-ins of one receiver, and remembers them. */
final class StandIns {
  private final ProjectHierarchy project;
  private final Map<String, Collaborator> made = new LinkedHashMap<>();
  private final Map<String, Collaborator> possible = new LinkedHashMap<>();
  private boolean guessed;

  StandIns(ProjectHierarchy project) {
    this.project = project;
  }

  /** Returns a stand-in for what is known to be a collaborator. */
  Object of(String name, Class<?> type) {
    return standIn(name, type, null);
  }

  /** Returns one for a dependency that solvi would not build, for a reason. */
  Object inPlaceOf(String name, Class<?> type, String whyNotBuilt) {
    return standIn(name, type, whyNotBuilt);
  }

  private synchronized Object standIn(String name, Class<?> type, @Nullable String whyNotBuilt) {
    var collaborator = new Collaborator(name, type);
    Object standIn = collaborator.standIn(new ToTheRunningDecision(whyNotBuilt));
    made.put(name, collaborator);
    return standIn;
  }

  /** Notes one that the user's own code has made with {@code Recorder.watch}. */
  synchronized void watched(Collaborator collaborator) {
    made.putIfAbsent(collaborator.name(), collaborator);
  }

  /** Notes a dependency that is built for real, unless a decision names it. */
  synchronized void couldBe(String name, Class<?> type) {
    possible.putIfAbsent(name, new Collaborator(name, type));
  }

  void noteAGuess() {
    guessed = true;
  }

  synchronized Receiver heldBy(@Nullable Object receiver) {
    possible.keySet().removeAll(made.keySet());
    return new Receiver(receiver, new Collaborators(made.values(), possible.values()), guessed);
  }

  private final class ToTheRunningDecision implements CallHandler {
    private final @Nullable String whyNotBuilt;
    private final Map<WatchedMethod, Boolean> overridden = new ConcurrentHashMap<>();

    ToTheRunningDecision(@Nullable String whyNotBuilt) {
      this.whyNotBuilt = whyNotBuilt;
    }

    /** What a stand-in would otherwise do is to run an interface's default method. */
    @Override
    public @Nullable Object handle(WatchedMethod method, @Nullable Object[] arguments, LiveCall own)
        throws Throwable {
      CallReplay replay = CallReplay.current();
      if (isTheProjectsLogic(method) && (replay == null || !replay.knows(method))) {
        return own.proceed();
      } else if (method.wrapsATask()) {
        int task = List.of(method.method().getParameterTypes()).indexOf(Runnable.class);
        ((Runnable) requireNonNull(arguments[task])).run();
        return null;
      } else if (replay == null && method.effect() == CallEffect.NONE) {
        return null;
      } else if (replay == null) {
        RunningDecision decision = RunningDecision.current();
        CallHandler solver = decision == null ? null : decision.handler();
        if (solver != null) {
          return solver.handle(method, arguments, own);
        }
        throw new IllegalStateException(
            "%s is called outside any decision, where a stand-in has no answer; watch the class that calls it"
                .formatted(method));
      }
      String name = method.collaborator().name();
      if (whyNotBuilt != null && replay.wasNotWatching(name) && !replay.knows(method)) {
        String type = method.collaborator().type().getSimpleName();
        throw replay.refuse(
            ("the code calls %s, but no %s was watched, and %s. If it is a new collaborator, %s;"
                    + " if it is the project's own logic, build it in \"instance\"")
                .formatted(
                    method,
                    type,
                    whyNotBuilt,
                    !method.givesNothing() && method.effect() != CallEffect.WRITE
                        ? "give an answer with solvi.defaults=" + method.name() + "=VALUE"
                        : "list it in solvi.watch"),
            method);
      }
      return replay.handle(method, arguments, own);
    }

    private boolean isTheProjectsLogic(WatchedMethod method) {
      return method.method().isDefault()
          && !overridden.computeIfAbsent(method, unused -> project.isOverridden(method.method()));
    }
  }
}
