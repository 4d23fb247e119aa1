package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.edits.Hybrids;
import dev.solvi.engine.internal.edits.TwoBuilds;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.run.GuardedSubject;
import dev.solvi.engine.internal.run.SubjectLoader;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.engine.internal.time.ChanceHooks;
import dev.solvi.internal.json.Names;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The build that {@code solvi.against} names, and how to ask it or a hybrid of it. Thread-safe. */
final class EarlierBuild {
  private final TwoBuilds builds;
  private final EarlierBuildFiles files;
  private final Refactorings refactorings;
  private final SubjectLoader then;
  private final Map<SubjectSpec, GuardedSubject> loaded = new ConcurrentHashMap<>();
  private final Map<SubjectSpec, Optional<GuardedSubject>> tried = new ConcurrentHashMap<>();

  EarlierBuild(GoalContext context, EarlierBuildFiles files, Refactorings refactorings)
      throws IOException {
    this.refactorings = refactorings;
    this.builds = new TwoBuilds(context.loader(), context.layout(), files, context.scratch());
    this.files = files;
    this.then = new SubjectLoader(builds.earlier(), context.layout()).takingTurns();
  }

  Hybrids hybrids() {
    return builds.hybrids();
  }

  /**
   * Returns a subject of the earlier build, loading it when it is first needed.
   *
   * @throws GoalException if that build lacks it
   */
  GuardedSubject earlier(SubjectSpec spec) {
    return loaded.computeIfAbsent(spec, this::loadEarlier);
  }

  /** Returns a subject of the earlier build, unless that lacks it. */
  Optional<GuardedSubject> ifItHas(SubjectSpec spec) {
    return tried.computeIfAbsent(
        spec,
        unused -> {
          try {
            return Optional.of(earlier(spec));
          } catch (GoalException lacking) {
            return Optional.empty();
          }
        });
  }

  private GuardedSubject loadEarlier(SubjectSpec spec) {
    try {
      return loadChecked(underItsEarlierName(spec));
    } catch (GoalException e) {
      return loadChecked(spec); // the earlier build may be from after a rename
    }
  }

  private GuardedSubject loadChecked(SubjectSpec spec) {
    try {
      Class<?> type = then.namesAClass(spec.name()) ? then.classOf(spec.name()) : null;
      if (type != null && builds.isNew(type)) {
        throw new GoalException(
            "solvi.against is "
                + Names.list(files.classes().stream().map(Path::toString).toList())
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

  /**
   * Returns a subject of a hybrid, which may have it under either name.
   *
   * @throws SubjectException if it has none
   */
  GuardedSubject load(SubjectLoader hybrid, SubjectSpec spec) {
    try {
      return hybrid.load(spec);
    } catch (SubjectException e) {
      return hybrid.load(underItsEarlierName(spec));
    }
  }

  private SubjectSpec underItsEarlierName(SubjectSpec spec) {
    var name =
        new SubjectName(
            spec.name().kind(), refactorings.renames().earlierName(spec.name().reference()));
    return new SubjectSpec(name, spec.instance(), spec.mapper(), spec.model());
  }

  /**
   * Returns a decision under the names, and with the questions, that a subject of this build has.
   */
  Example asItTakes(Example recorded, GuardedSubject subject) {
    return Rerunner.askedAsThen(
        refactorings.carryOver(recorded, subject.schema()).example(), subject.schema());
  }

  /** Makes a decision on this build or a hybrid, and gives the outcome today's names. */
  Outcome decide(GuardedSubject subject, RerunDecision rerun, CrashGuard crashGuard) {
    return decide(subject, asItTakes(rerun.asRecorded(), subject).query(), rerun, crashGuard);
  }

  /** Does the same, but also asks the questions that the record has no answer to. */
  Outcome decideAll(GuardedSubject subject, RerunDecision rerun, CrashGuard crashGuard) {
    Query all = asItTakes(rerun.asRecorded(), subject).query().asking(List.of());
    return decide(subject, all, rerun, crashGuard);
  }

  private Outcome decide(
      GuardedSubject subject, Query first, RerunDecision rerun, CrashGuard crashGuard) {
    int item = rerun.item().index();
    var defaults = new ArrayList<String>();
    Query next = first;
    Outcome outcome;
    do {
      Query query = next;
      outcome = ChanceHooks.withRepeatedIds(item, () -> subject.decide(query, crashGuard, item));
      next = refactorings.defaults().supplying(outcome, query, defaults);
    } while (next != null);
    return refactorings.renames().isEmpty() || !outcome.isAnswered()
        ? outcome
        : new Outcome.Answered(
            refactorings.answersOf(
                outcome.answers(), rerun.example().query().state(), rerun.subject().schema()),
            outcome.whole(),
            outcome.response(),
            outcome.fresh());
  }
}
