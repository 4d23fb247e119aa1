package dev.solvi.engine.internal.worker;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.solvi.engine.internal.compare.ReviewItem;
import dev.solvi.engine.internal.diff.ChangeSampler;
import dev.solvi.engine.internal.diff.ChangedDecisions;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.ReviewRequest;
import dev.solvi.engine.internal.report.ConsoleLines;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.report.ValueDisclosure;
import dev.solvi.engine.internal.review.ReviewPackage;
import dev.solvi.engine.internal.review.SavedDecision;
import dev.solvi.engine.internal.review.VerdictImporter;
import dev.solvi.engine.internal.run.GoalContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Makes a blind review from a diff's changed decisions, or reads its verdicts. */
final class ReviewGoal {

  private ReviewGoal() {}

  static GoalResult run(GoalContext context, ReviewRequest request) throws IOException {
    ModuleLayout layout = context.layout();
    Path folder = requireNonNullElse(request.output(), layout.reviews());
    if (Files.isRegularFile(folder) || folder.toString().endsWith(".json")) {
      return GoalResult.broken(Text.printable("solvi.output must be a folder, unlike " + folder));
    }
    if (layout.isPublished(folder)) {
      return GoalResult.broken(
          Text.printable(
              "a review holds production data, and CI servers publish "
                  + layout.onConsole(folder)
                  + "; name another folder in solvi.output"));
    }
    ReviewRequest.Making making = request.making();
    if (making == null) {
      return new VerdictImporter(context, requireNonNull(request.reading())).writeTo(folder);
    }
    String wanted = making.decision();
    if (wanted != null) {
      ReviewItem decision = ChangedDecisions.named(context, making.diff(), wanted).orElse(null);
      return decision != null
          ? SavedDecision.write(context, decision, folder, making.command())
          : new GoalResult(
              GoalResult.Verdict.UNMATCHED,
              Text.printable(
                  "the baseline has no decision " + wanted + " that a subject here could re-run"),
              List.of());
    }
    if (!new ValueDisclosure(making.diff().showValues()).allowsAll()) {
      return GoalResult.broken(
          "a review shows whole inputs and answers of the baseline to a person, so it needs "
              + context.commands().set("showValues=true"));
    }
    ChangeSampler.Sample sample =
        ChangeSampler.draw(context, making.diff(), making.seed(), making.size());
    return sample.refusal() != null ? sample.refusal() : make(context, making, sample, folder);
  }

  private static GoalResult make(
      GoalContext context, ReviewRequest.Making making, ChangeSampler.Sample sample, Path folder)
      throws IOException {
    ModuleLayout layout = context.layout();
    var console = new ConsoleLines();
    if (sample.errors() > 0) {
      console.warn(
          Text.count(sample.errors(), "decision") + " could not be re-run; solvi:diff says why");
    }
    if (sample.decisions().isEmpty()) {
      return new GoalResult(
          GoalResult.Verdict.PASSED,
          "No answer has changed, apart from what is accepted, so there is nothing to review",
          console.lines());
    }
    var pack = new ReviewPackage(layout.name(), sample.decisions(), making.seed());
    pack.write(folder);
    String key = layout.onConsole(pack.key(folder));
    console.info("Give this page to the reviewer: " + layout.onConsole(pack.page(folder)));
    console.info("Keep this key to yourself:      " + key);
    console.info(
        "  then: "
            + making.command()
            + " "
            + context.commands().set("verdicts=" + pack.verdicts())
            + (folder.equals(layout.reviews())
                ? ""
                : " " + context.commands().set("key='" + key + "'")));
    console.warn(
        "Both files hold production data."
            + (folder.startsWith(layout.target())
                ? " A clean build deletes the key; solvi.output names a safer folder."
                : ""));
    return new GoalResult(
        GoalResult.Verdict.PASSED,
        "Drew "
            + Text.number(sample.decisions().size())
            + " of "
            + Text.count(sample.candidates(), "decision")
            + " with another answer, from "
            + Text.number(sample.groupsDrawn())
            + " of "
            + Text.count(sample.groups(), "group")
            + ", with seed "
            + making.seed(),
        console.lines());
  }
}
