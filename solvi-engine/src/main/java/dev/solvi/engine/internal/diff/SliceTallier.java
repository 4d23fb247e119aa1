package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.diff.logic.LogicDigest;
import dev.solvi.engine.internal.diff.reads.ReadRecorder;
import dev.solvi.engine.internal.diff.where.DecisionProfile;
import dev.solvi.engine.internal.diff.where.WhereSurvey;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.protocol.Slice;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.source.BaselineMarks;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Re-runs one slice, and writes its tally. It cannot know what the other slices hold, so it accepts
 * no change and profiles every decision.
 */
final class SliceTallier implements AcceptedChanges, DiffPass.Follower {
  private final DecisionProfiles profiles;
  private final ApprovedDecisions approved;
  private final TallyFile.Writer file;
  private boolean profiled = true;
  private long firstChanged = Long.MAX_VALUE;

  private SliceTallier(
      DecisionProfiles profiles, ApprovedDecisions approved, TallyFile.Writer file) {
    this.profiles = profiles;
    this.approved = approved;
    this.file = file;
  }

  /** Returns the slice's counts, with every change as an open one. */
  static DiffTally write(DiffSetup setup, Slice slice, ReadRecorder reads, Path output)
      throws IOException {
    GoalContext context = setup.context();
    AcceptFile acceptFile = AcceptFile.read(context.layout());
    var logic = new LogicDigest(context.layout(), setup.request());
    ApprovalScope approvals = ApprovalScope.of(setup, acceptFile, logic, true);
    BaselineMarks marks =
        setup.kind().isStore() || slice.stripe().of() > 1 ? setup.location().marks() : null;
    var approved =
        new ApprovedDecisions(setup, approvals.renamed(acceptFile), approvals.baselines().keySet());
    try (var survey = new WhereSurvey(context.scratch());
        var file = new TallyFile.Writer(output)) {
      var tallier = new SliceTallier(new DecisionProfiles(setup, survey), approved, file);
      DiffPass pass = DiffPass.over(setup, tallier, tallier);
      DiffTally tally = pass.tally();
      ApprovedDecisions.Sums sums =
          approved.sums(tally.filtered == 0 && setup.passLeavesNothingOut());
      List<UnmatchedName> unmatched = UnmatchedName.after(setup, tally);
      file.start(TallyFile.Section.PROFILES);
      survey.forEach((profile, count) -> file.add(new TallyFile.Profiles(profile, count)));
      file.start(TallyFile.Section.LEGEND);
      file.add(survey.legend());
      file.start(TallyFile.Section.SUMMARY);
      file.add(
          new SliceSummary(
              TallyOrigin.of(setup, acceptFile, logic),
              reads.finish(),
              slice.withoutFiles(),
              setup.kind(),
              tally.unchanged(),
              pass.size(),
              pass.reading(),
              pass.remarks(),
              marks,
              setup.loaded().stream().map(DiffSubject::name).toList(),
              unmatched,
              approvals,
              sums,
              context.crashGuards().crashedItems(),
              tallier.profiled,
              tallier.firstChanged));
      setup.survey().requireAllAnswered();
      file.publish();
      return tally;
    }
  }

  @Override
  public @Nullable String reasonFor(Acceptance.Key kind, long number) {
    return null;
  }

  @Override
  public void notice(RerunDecision changed) {
    approved.add(changed);
  }

  @Override
  public @Nullable DecisionProfile profileIfNeeded(Example recorded) {
    return profiles.of(recorded);
  }

  @Override
  public void add(DecisionChecker.Checked decision) throws IOException {
    if (!(decision.finding() instanceof DecisionFinding.Compared compared)) {
      return;
    }
    DecisionProfile profile =
        decision.profile() == null
            ? null
            : profiles.survey().inSegments(decision.profile(), compared.sample().segments());
    profiled &= profile != null;
    if (!compared.changes().isEmpty()) {
      firstChanged = Math.min(firstChanged, decision.item().number());
      file.add(new TallyFile.Change(decision.item().where(), compared.difference(), profile));
    } else if (profile != null) {
      profiles.survey().add(profile, 1);
    }
  }
}
