package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.compare.SubjectVocabularies;
import dev.solvi.engine.internal.diff.impact.ImpactPlan;
import dev.solvi.engine.internal.files.FileGlob;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.model.IgnoredPaths;
import dev.solvi.engine.internal.protocol.Commands;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.report.ValueDisclosure;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.run.SubjectLoader;
import dev.solvi.engine.internal.source.Baseline;
import dev.solvi.engine.internal.source.BaselineLocation;
import dev.solvi.engine.internal.source.RowException;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A baseline with the code that answers for it: what a diff, an explanation and a review re-run.
 */
final class DiffSetup {
  /** Is shown one decision, and returns whether to go on. */
  interface Visitor {
    boolean visit(Baseline.Item item);
  }

  private final GoalContext context;
  private final Request.Diff request;
  private final CrashGuard crashGuard;
  private final DecisionFilters filters;
  private final BaselineLocation location;
  private final SubjectLoader subjects;
  private final SystemResolver systems;
  private final Optional<DiffSubject> sole;
  private final Rerunner rerunner;
  private final OmittedInputs omitted;
  private final CauseFinder causes;
  private final Refactorings refactorings;
  private final SubjectVocabularies vocabularies = new SubjectVocabularies();
  private final DiffSettingPaths namedPaths;
  private final ImpactPlan impact;

  /**
   * Finds the baseline and the module's subjects.
   *
   * @throws GoalException if the baseline does not exist, or it is not clear whose it is
   */
  DiffSetup(GoalContext context, Request.Diff request) throws IOException {
    Commands commands = context.commands();
    this.context = context;
    this.request = request;
    this.namedPaths = new DiffSettingPaths(request);
    this.impact = new ImpactPlan(request.impact());
    if (request.selection().shards() > 1 && !request.impact().limits().isEmpty()) {
      throw new GoalException(
          "solvi.limits are about the whole baseline, and a shard sees only its share; judge them in a diff without solvi.shard");
    }
    this.crashGuard = context.crashGuards().forDecisions();
    this.filters = DecisionFilters.of(request.selection());
    this.location =
        new BaselineLocation(
            request.baseline(),
            "name a store, a JSON Lines log or a CSV export, or make a baseline with "
                + String.join(
                    " ",
                    commands.goal("record"),
                    commands.set("inputs=FILE"),
                    commands.set("store=main.db")),
            new ValueDisclosure(request.showValues())::allowsColumn);
    if (!Collections.disjoint(request.against().classes(), context.layout().classes())) {
      throw new GoalException(
          "solvi.against names the current build; name the one that made the baseline");
    }
    this.subjects = context.newSubjects();
    this.refactorings = Refactorings.of(request.refactorings());
    EarlierBuild earlier =
        request.against().isEmpty()
            ? null
            : new EarlierBuild(context, request.against(), refactorings);
    this.causes = new CauseFinder(request.limits().confidenceTolerance(), earlier, crashGuard);
    this.systems = new SystemResolver(context, request.target(), subjects, causes::prepare);
    this.sole =
        !location.isStore() && hasSubjects()
            ? Optional.of(systems.sole(shown(request.baseline().location())))
            : Optional.empty();
    var ignored = IgnoredPaths.of(request.limits().ignored());
    this.omitted = new OmittedInputs(new BaselineRescan(this));
    this.rerunner =
        new Rerunner(
            request.limits(),
            ignored,
            impact.fields(),
            this::subjectOf,
            new LoggedQuestions(new BaselineRescan(this)),
            refactorings,
            new InputGuard(omitted, refactorings.defaults(), commands),
            new UnseenCodeGuard(subjects::unseenCode, refactorings.defaults()),
            new OlderRecords(subjects.hierarchy(), earlier, refactorings, ignored, crashGuard),
            crashGuard);

    crashGuard.enter(CrashGuard.IDLE);
  }

  /** False if the module has no subject, and other modules may. */
  boolean hasSubjects() {
    return !systems.isEmpty() || request.onlyModule();
  }

  /** Returns the code that answers for a recorded system, if this module has it. */
  Optional<DiffSubject> subjectOf(String system) {
    return sole.isPresent() ? sole : refactorings.renames().subjectOf(system, systems::of);
  }

  Refactorings refactorings() {
    return refactorings;
  }

  GoalContext context() {
    return context;
  }

  Request.Diff request() {
    return request;
  }

  CrashGuard crashGuard() {
    return crashGuard;
  }

  DecisionFilters filters() {
    return filters;
  }

  BaselineLocation location() {
    return location;
  }

  SubjectLoader subjects() {
    return subjects;
  }

  OmittedInputs omittedInputs() {
    return omitted;
  }

  Rerunner rerunner() {
    return rerunner;
  }

  SubjectVocabularies vocabularies() {
    return vocabularies;
  }

  DiffSettingPaths namedPaths() {
    return namedPaths;
  }

  ImpactPlan impact() {
    return impact;
  }

  CauseFinder causes() {
    return causes;
  }

  /** Opens the baseline, of which a store skips what lies outside the filters' times. */
  Baseline open(DecisionFilters times) throws IOException {
    return location.isStore()
        ? location.openStore(times.since(), times.until())
        : location.openFiles(
            sole.orElseThrow().name(),
            refactorings.forReadingColumns(sole.orElseThrow().schema()),
            true);
  }

  /** Goes through the baseline on this thread, and returns its name as the console shows it. */
  String visit(Visitor visitor) throws IOException {
    try (Baseline baseline = open(filters)) {
      Baseline.Item item = baseline.next();
      while (item != null && visitor.visit(item)) {
        crashGuard.enter(CrashGuard.IDLE);
        item = baseline.next();
      }
      return shown(baseline.name());
    } finally {
      crashGuard.enter(CrashGuard.IDLE);
    }
  }

  /**
   * Re-runs a decision whatever the filters say; nothing if no subject answers for it.
   *
   * @throws GoalException if it cannot be re-run
   */
  Optional<RerunDecision> rerun(Baseline.Item item) {
    try {
      Optional<RerunDecision> rerun = rerunner.rerun(item, item.reader().get());
      rerun.ifPresent(namedPaths::notice);
      return rerun;
    } catch (RowException e) {
      throw new GoalException(item.place() + " cannot be re-run: " + e.reason());
    }
  }

  /** Returns the systems of a store that were claimed. */
  List<String> claimed() {
    return systems.claimed().stream()
        .flatMap(
            subject ->
                Stream.of(subject.name(), refactorings.renames().earlierName(subject.name())))
        .distinct()
        .toList();
  }

  /** Returns the subjects that have been loaded. */
  List<DiffSubject> loaded() {
    return sole.map(List::of).orElseGet(systems::claimed);
  }

  /** Returns a baseline's location as the console shows it. */
  String shown(String baseline) {
    return SourceSpec.isUrl(baseline) ? baseline : FileGlob.onConsole(baseline, context.layout());
  }
}
