package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.run.GuardedSubject;
import dev.solvi.engine.internal.run.SubjectLoader;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.engine.internal.tracing.TracingClassLoader;
import dev.solvi.internal.json.Names;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The build that {@code solvi.against} names, beside a second, instrumented copy of the current
 * one.
 */
final class EarlierBuild {
  private final TracingClassLoader.Pair builds;
  private final List<Path> places;
  private final Refactorings refactorings;
  private final SubjectLoader then;
  private final SubjectLoader now;
  private final Map<SubjectSpec, GuardedSubject> loaded = new HashMap<>();

  EarlierBuild(
      ClassLoader loader, ModuleLayout layout, List<Path> places, Refactorings refactorings)
      throws IOException {
    this.refactorings = refactorings;
    this.builds = TracingClassLoader.pair(loader, layout, places);
    this.places = places;
    this.then = new SubjectLoader(builds.earlier(), layout).takingTurns();
    this.now = new SubjectLoader(builds.current(), layout).takingTurns();
  }

  TracingClassLoader.Pair builds() {
    return builds;
  }

  /** Returns a subject of the earlier build, loading it when it is first needed. */
  synchronized GuardedSubject earlier(SubjectSpec spec) {
    return loaded.computeIfAbsent(spec, this::loadUnderEitherName);
  }

  /** The earlier build may be from before a rename or after it. */
  private GuardedSubject loadUnderEitherName(SubjectSpec spec) {
    var name =
        new SubjectName(
            spec.name().kind(), refactorings.renames().earlierName(spec.name().reference()));
    try {
      return load(new SubjectSpec(name, spec.instance(), spec.mapper(), spec.model()));
    } catch (GoalException e) {
      return load(spec);
    }
  }

  /**
   * Returns a decision under the names, and with the questions, that a subject of this build has.
   */
  Example asItTakes(Example recorded, GuardedSubject subject) {
    return Rerunner.askedAsThen(
        refactorings.carryOver(recorded, subject.schema()).example(), subject.schema());
  }

  /** Returns an outcome of this build under the names that a re-run decision has. */
  Outcome inTodaysNames(Outcome outcome, RerunDecision rerun) {
    return refactorings.renames().isEmpty() || outcome.answers().isEmpty()
        ? outcome
        : new Outcome.Answered(
            refactorings.answersOf(
                outcome.answers(), rerun.example().query().state(), rerun.subject().schema()),
            outcome.whole(),
            outcome.response(),
            outcome.fresh());
  }

  private GuardedSubject load(SubjectSpec spec) {
    try {
      Class<?> type = then.classOf(spec.name());
      if (builds.current().has(type) && !builds.earlier().has(type)) {
        throw new GoalException(
            "solvi.against is "
                + Names.list(places.stream().map(Path::toString).toList())
                + ", which has no "
                + type.getName());
      }
      return then.load(spec);
    } catch (SubjectException e) {
      throw new GoalException(
          spec.name().reference()
              + " cannot be loaded from the build in solvi.against: "
              + e.getMessage());
    }
  }

  /** Loads a subject from the instrumented copy of the current build. */
  synchronized GuardedSubject current(SubjectSpec spec) {
    return now.load(spec);
  }
}
