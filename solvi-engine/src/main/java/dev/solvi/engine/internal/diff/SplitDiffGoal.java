package dev.solvi.engine.internal.diff;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.diff.reads.ReadRecorder;
import dev.solvi.engine.internal.files.BaselineFiles;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.Slice;
import dev.solvi.engine.internal.protocol.SlicePlanner;
import dev.solvi.engine.internal.protocol.SplitDiff;
import dev.solvi.engine.internal.protocol.Wire;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.source.BaselineLocation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The steps of a diff that is split over several JVMs. */
public final class SplitDiffGoal {
  /** What a survey of one slice writes. */
  private record SliceAnswers(int slice, SurveyAnswers answers) {}

  private final GoalContext context;
  private final Request.Diff diff;

  private SplitDiffGoal(GoalContext context, Request.Diff diff) {
    this.context = context;
    this.diff = diff;
  }

  public static GoalResult run(GoalContext context, SplitDiff request) throws IOException {
    if (request.diff().selection().limit() != Long.MAX_VALUE) {
      throw new GoalException(
          "solvi.limit takes the first decisions, which a diff that is split cannot know; leave it"
              + " out, or choose by solvi.since and until");
    }
    var goal = new SplitDiffGoal(context, request.diff());
    if (request.step() instanceof SplitDiff.Plan plan) {
      return goal.plan(plan);
    } else if (request.step() instanceof SplitDiff.Tally tally) {
      try (var reads = ReadRecorder.start(context, request.diff())) {
        return goal.tally(tally, reads);
      }
    } else if (request.step() instanceof SplitDiff.Survey survey) {
      return goal.survey(survey);
    }
    return TallyMerge.run(context, request.diff(), ((SplitDiff.Merge) request.step()).tallies());
  }

  private GoalResult plan(SplitDiff.Plan plan) throws IOException {
    var setup = new DiffSetup(context, diff);
    if (!setup.hasSubjects()) {
      return DiffGoal.NO_SUBJECT;
    }
    BaselineLocation baseline = setup.location();
    BaselineFiles files = baseline.files();
    DecisionFilters times = setup.filters();
    List<Slice> slices =
        files != null
            ? SlicePlanner.ofFiles(files, file -> file.path().toFile().length(), plan.slices())
            : SlicePlanner.ofAStore(
                baseline.recordsWithin(Long.MIN_VALUE, Long.MAX_VALUE),
                baseline.recordsWithin(times.since(), times.until()),
                plan.slices());
    Wire.write(plan.output(), new SplitDiff.Slices(slices));
    return done("the baseline has " + Text.count(slices.size(), "slice"));
  }

  private GoalResult tally(SplitDiff.Tally step, ReadRecorder reads) throws IOException {
    SplitDiff.Surveys surveys = step.surveys();
    SurveyAnswers given = surveys == null ? null : answersIn(surveys.answers());
    var setup = new DiffSetup(context, diff, new DiffScope.Part(step.slice(), given));
    if (!setup.hasSubjects()) {
      return DiffGoal.NO_SUBJECT;
    }
    try {
      DiffTally tally = SliceTallier.write(setup, step.slice(), reads, step.output());
      return done(
          "%s read: %s same, %s changed or accepted, %s could not be re-run"
              .formatted(
                  Text.count(tally.read(), "decision"),
                  Text.number(tally.same),
                  Text.number(tally.changed),
                  Text.number(tally.failed)));
    } catch (SurveyNeeded e) {
      Wire.write(requireNonNull(surveys).questions(), allQuestions(setup));
      return done(e.getMessage());
    }
  }

  /** Each survey is a job of the whole cluster, so one is to answer for all the slice's inputs. */
  private static SurveyQuestions allQuestions(DiffSetup setup) {
    BaselineRescan.ofThePass(setup)
        .visit(
            (item, subject, recorded) -> {
              try {
                setup.rerunner().checkInputs(item, subject, recorded);
              } catch (RuntimeException askedOrUnfit) {
                // The survey has noted its question, or else the pass will report it.
              }
              return true;
            });
    return setup.survey().unanswered();
  }

  private static SurveyAnswers answersIn(List<Path> files) throws IOException {
    var slices = new ArrayList<SliceAnswers>();
    for (Path file : files) {
      slices.add(Wire.read(file, SliceAnswers.class));
    }
    slices.sort(comparingInt(SliceAnswers::slice));
    return joined(slices);
  }

  /** By halves, since each joining copies what it has so far. */
  private static SurveyAnswers joined(List<SliceAnswers> slices) {
    int half = slices.size() / 2;
    if (half == 0) {
      return slices.isEmpty() ? SurveyAnswers.NONE : slices.get(0).answers();
    }
    return joined(slices.subList(0, half)).then(joined(slices.subList(half, slices.size())));
  }

  /** Rows count in their order, so the first stripe answers for all of its records or files. */
  private GoalResult survey(SplitDiff.Survey step) throws IOException {
    SurveyAnswers answers = SurveyAnswers.NONE;
    if (step.slice().stripe().number() == 1) {
      SurveyQuestions questions = SurveyQuestions.NONE;
      for (Path file : step.questions()) {
        questions = questions.plus(Wire.read(file, SurveyQuestions.class));
      }
      var scope = new DiffScope.Part(step.slice().withAllStripes(), null);
      answers = SurveyScan.of(new DiffSetup(context, diff, scope).rescan(), questions);
    }
    Wire.write(step.output(), new SliceAnswers(step.slice().number(), answers));
    return done("the slice has been surveyed");
  }

  private static GoalResult done(String summary) {
    return new GoalResult(GoalResult.Verdict.PASSED, summary, List.of());
  }
}
