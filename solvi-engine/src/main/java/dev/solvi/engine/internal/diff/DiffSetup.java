package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.compare.SubjectVocabularies;
import dev.solvi.engine.internal.diff.impact.ImpactPlan;
import dev.solvi.engine.internal.files.FileGlob;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.model.IgnoredPaths;
import dev.solvi.engine.internal.protocol.Commands;
import dev.solvi.engine.internal.protocol.DiffSelection;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.Slice;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.report.ValueDisclosure;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.run.SubjectLoader;
import dev.solvi.engine.internal.source.Baseline;
import dev.solvi.engine.internal.source.BaselineKind;
import dev.solvi.engine.internal.source.BaselineLocation;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.subject.SubjectSchema;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A baseline with the code that answers for it: what a diff, an explanation and a review re-run.
 */
final class DiffSetup {
  /** Is shown one decision, and returns whether to go on. */
  interface Visitor {
    boolean visit(Baseline.Item item);
  }

  private static final DecisionFilters ALL_TIMES = DecisionFilters.of(DiffSelection.ALL);

  private final GoalContext context;
  private final Request.Diff request;
  private final CrashGuard crashGuard;
  private final DecisionFilters filters;
  private final DiffScope scope;
  private final @Nullable BaselineLocation location;
  private final BaselineKind kind;
  private final SubjectLoader subjects;
  private final SystemResolver systems;
  private final Optional<DiffSubject> sole;
  private final Rerunner rerunner;
  private final BaselineSurvey survey;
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
    this(context, request, DiffScope.Gate.of(request));
  }

  DiffSetup(GoalContext context, Request.Diff request, DiffScope scope) throws IOException {
    Commands commands = context.commands();
    this.context = context;
    this.request = request;
    this.namedPaths = new DiffSettingPaths(request);
    this.impact = new ImpactPlan(request.impact());
    this.crashGuard = context.crashGuards().forDecisions();
    this.filters = DecisionFilters.of(request.selection());
    this.scope = scope;
    this.location =
        scope instanceof DiffScope.Tallied ? null : locate(commands, request, scope.slice());
    this.kind =
        scope instanceof DiffScope.Tallied tallied
            ? tallied.kind()
            : requireNonNull(location).kind();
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
        !kind.isStore() && hasSubjects()
            ? Optional.of(systems.sole(shown(request.baseline().location())))
            : Optional.empty();
    var ignored = IgnoredPaths.of(request.limits().ignored());
    var whole = new BaselineRescan(this, () -> open(Slice.WHOLE, ALL_TIMES));
    this.survey = scope.survey(questions -> SurveyScan.of(whole, questions));
    this.omitted = new OmittedInputs(survey, this::fileOf);
    this.rerunner =
        new Rerunner(
            request.limits(),
            ignored,
            impact.fields(),
            this::subjectOf,
            new UnloggedAnswers(survey, earlier, crashGuard),
            refactorings,
            new InputGuard(omitted, refactorings.defaults(), commands),
            new UnseenCodeGuard(subjects::unseenCode, refactorings.defaults()),
            new OlderRecords(subjects.hierarchy(), earlier, refactorings, ignored, crashGuard),
            crashGuard);

    crashGuard.enter(CrashGuard.IDLE);
  }

  private static BaselineLocation locate(Commands commands, Request.Diff request, Slice slice)
      throws IOException {
    return new BaselineLocation(
        request.baseline(),
        slice.files(),
        "name a store, a JSON Lines log or a CSV export, or make a baseline with "
            + String.join(
                " ",
                commands.goal("record"),
                commands.set("inputs=FILE"),
                commands.set("store=main.db")),
        new ValueDisclosure(request.showValues())::allowsColumn);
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

  BaselineKind kind() {
    return kind;
  }

  BaselineLocation location() {
    return requireNonNull(location, "a merge does not read the baseline");
  }

  SubjectLoader subjects() {
    return subjects;
  }

  BaselineSurvey survey() {
    return survey;
  }

  /** Returns a text that changes with any subject that could answer, or how it is set up. */
  String candidates() {
    return systems.candidates();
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

  /** Opens what a pass reads. A store skips what lies outside the filters' times. */
  Baseline openForThePass() throws IOException {
    return open(scope.slice(), filters);
  }

  /** Returns all the decisions that this run answers for. */
  BaselineRescan rescan() {
    return new BaselineRescan(this, () -> open(scope.rescanned(), ALL_TIMES));
  }

  /** Whether a pass selects all of those, unless they are evaluation traffic. */
  boolean passLeavesNothingOut() {
    DiffSelection selection = request.selection();
    return selection.conditions().isEmpty()
        && selection.limit() == Long.MAX_VALUE
        && scope.slice().equals(scope.rescanned());
  }

  private Baseline open(Slice slice, DecisionFilters times) throws IOException {
    return kind.isStore()
        ? location().openStore(slice, times.since(), times.until())
        : location().openFiles(sole.orElseThrow().name(), columns(), slice.stripe());
  }

  private BaselineRescan fileOf(Baseline.Item item) {
    return new BaselineRescan(
        this, () -> location().openFileOf(item, sole.orElseThrow().name(), columns()));
  }

  private SubjectSchema columns() {
    return refactorings.forReadingColumns(sole.orElseThrow().schema());
  }

  /** Returns the baseline's absolute path, or its URL without credentials. */
  String baselineName() {
    return BaselineLocation.nameOf(request.baseline());
  }

  /** Goes through the baseline on this thread, and returns its name as the console shows it. */
  String visit(Visitor visitor) throws IOException {
    try (Baseline baseline = openForThePass()) {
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
