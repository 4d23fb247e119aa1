package dev.solvi.engine.internal.diff;

import static java.util.Comparator.comparingLong;

import dev.solvi.engine.internal.diff.logic.LogicDigest;
import dev.solvi.engine.internal.diff.reads.ReadCheck;
import dev.solvi.engine.internal.diff.where.DecisionProfile;
import dev.solvi.engine.internal.diff.where.ProfileLegend;
import dev.solvi.engine.internal.diff.where.ProfileTranslation;
import dev.solvi.engine.internal.diff.where.WhereSurvey;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.source.BaselineKind;
import dev.solvi.engine.internal.source.DecisionPlace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;

/**
 * Makes one diff of the tallies of all slices. It first settles which approvals hold, and then goes
 * through the changed decisions in the baseline's order, as a pass on one machine would.
 */
final class TallyMerge {
  /** A tally that is being read, at its next changed decision. */
  private record Source(
      TallyFile.Change next,
      TallyFile.Reader<TallyFile.Change> rest,
      ProfileTranslation profiles) {}

  private final DiffSetup setup;
  private final List<Path> files;
  private final SliceSummaries slices;
  private final WhereSurvey survey;
  private final GroupLocator locator;

  private TallyMerge(DiffSetup setup, List<Path> files, SliceSummaries slices, WhereSurvey survey) {
    this.setup = setup;
    this.files = files;
    this.slices = slices;
    this.survey = survey;
    this.locator = new GroupLocator(setup.request(), survey, this::addTheUnchanged);
  }

  static GoalResult run(GoalContext context, Request.Diff request, List<Path> files)
      throws IOException {
    SliceSummary first = files.isEmpty() ? null : summaryOf(files.get(0));
    var scope = new DiffScope.Tallied(first == null ? BaselineKind.OTHER_STORE : first.kind());
    var setup = new DiffSetup(context, request, scope);
    if (!setup.hasSubjects()) {
      return DiffGoal.NO_SUBJECT;
    } else if (first == null) {
      throw new GoalException(
          "the folder in solvi.tallies has no tally of "
              + context.layout().name()
              + "; each shard writes one there, if it is run with "
              + context.commands().set("shard=2/8"));
    }
    AcceptFile acceptFile = AcceptFile.read(context.layout());
    var logic = new LogicDigest(context.layout(), request);
    var slices = new SliceSummaries(TallyOrigin.of(setup, acceptFile, logic), first);
    var reads = new ReadCheck(context, request);
    for (Path file : files) {
      SliceSummary slice = summaryOf(file);
      slices.add(file, slice);
      reads.require(String.valueOf(file.getFileName()), slice.reads());
    }
    try (var survey = new WhereSurvey(context.scratch())) {
      return new TallyMerge(setup, files, slices, survey)
          .judge(acceptFile)
          .afterCrashes(slices.crashes);
    }
  }

  private static SliceSummary summaryOf(Path file) throws IOException {
    return TallyFile.read(file, TallyFile.Section.SUMMARY, SliceSummary.class);
  }

  private GoalResult judge(AcceptFile acceptFile) throws IOException {
    DiffPass pass = slices.asOnePass();
    pass.requireDecisions(setup);
    slices.systems.forEach(setup::subjectOf);
    setup.crashGuard().enter(CrashGuard.IDLE);
    var acceptances = new Acceptances(setup, acceptFile, slices.approvals);
    acceptances.verify(slices.approved);
    var reports = new DiffReports(setup);
    var objections = new AcceptanceReport(acceptances, setup.context().commands());
    replay(acceptances, reports.and(objections));
    if (pass.wasForOthers(setup.request().onlyModule())) {
      return reports.completed(DiffGoal.NO_DECISION, pass);
    }
    DiffFigures figures = DiffFigures.of(setup, pass.tally(), locator);
    DiffResult result =
        DiffGate.judge(setup, pass, figures, slices.unmatched(), objections::objections);
    reports.publish(result, pass.tally(), locator);
    return reports.completed(DiffConsole.of(result), pass);
  }

  /** A tally is opened only once its first change is due, so that few are open at a time. */
  private void replay(Acceptances acceptances, ChangeListener listener) throws IOException {
    var waiting = new PriorityQueue<>(comparingLong(SliceSummaries.WithChanges::first));
    waiting.addAll(slices.withChanges);
    var open = new PriorityQueue<Source>(comparingLong(source -> source.next.place().number()));
    try {
      while (!open.isEmpty() || !waiting.isEmpty()) {
        if (open.isEmpty()
            || (!waiting.isEmpty()
                && waiting.element().first() < open.element().next.place().number())) {
          Path file = waiting.remove().file();
          ProfileTranslation profiles = translationOf(file);
          readOn(
              new TallyFile.Reader<>(file, TallyFile.Section.CHANGES, TallyFile.Change.class),
              profiles,
              open);
        } else {
          add(open.element(), acceptances, listener);
          Source done = open.remove();
          readOn(done.rest, done.profiles, open);
        }
      }
    } finally {
      for (Source source : open) {
        source.rest.close();
      }
    }
  }

  private static void readOn(
      TallyFile.Reader<TallyFile.Change> changes, ProfileTranslation profiles, Queue<Source> open)
      throws IOException {
    TallyFile.Change next = null;
    try {
      next = changes.next();
    } finally {
      if (next == null) {
        changes.close();
      } else {
        open.add(new Source(next, changes, profiles));
      }
    }
  }

  private void add(Source source, Acceptances acceptances, ChangeListener listener)
      throws IOException {
    DecisionPlace place = source.next.place();
    DecisionFinding.Difference difference =
        source.next.difference().judged(kind -> acceptances.reasonFor(kind, place.number()));
    DecisionProfile profile = source.next.profile();
    slices.tally.addChanged(place, difference);
    locator.add(profile == null ? null : source.profiles.of(profile), difference.changes());
    listener.changed(place, difference);
    setup.context().progress().accept(slices.tally.changed);
  }

  private boolean addTheUnchanged() throws IOException {
    for (int i = 0; slices.profiled && i < files.size(); i++) {
      ProfileTranslation translation = translationOf(files.get(i));
      try (var profiles =
          new TallyFile.Reader<>(
              files.get(i), TallyFile.Section.PROFILES, TallyFile.Profiles.class)) {
        for (TallyFile.Profiles alike; (alike = profiles.next()) != null; ) {
          DecisionProfile profile = translation.of(alike.profile());
          if (profile == null) {
            return false;
          }
          survey.add(profile, alike.count());
        }
      }
    }
    return slices.profiled;
  }

  private ProfileTranslation translationOf(Path file) throws IOException {
    return survey.translationOf(
        TallyFile.read(file, TallyFile.Section.LEGEND, ProfileLegend.class),
        system -> SystemCode.of(setup, setup.subjectOf(system).orElseThrow()));
  }
}
