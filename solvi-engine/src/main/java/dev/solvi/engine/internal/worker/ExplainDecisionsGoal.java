package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.diff.ChangedDecisions;
import dev.solvi.engine.internal.explain.CaseExplainer;
import dev.solvi.engine.internal.explain.ExplanationRedactor;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.report.ExplainReport;
import dev.solvi.engine.internal.report.Explanation;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.report.ValueDisclosure;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.variant.VariantRunner;
import dev.solvi.engine.internal.vary.InputLimits;
import dev.solvi.internal.store.LedgerException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Explains a baseline's changed decisions, with the answers that they had as the oracle. */
public final class ExplainDecisionsGoal {
  private ExplainDecisionsGoal() {}

  /** One crashGuard stands by the re-runs of the baseline, and the other by the variants. */
  public static GoalResult run(
      ModuleLayout layout,
      ClassLoader loader,
      Request.ExplainDecisions request,
      Duration timeout,
      CrashGuard ofDecisions,
      CrashGuard ofVariants,
      Path scratch)
      throws IOException {
    List<ChangedDecisions.Picked> decisions;
    try {
      decisions = ChangedDecisions.in(layout, loader, request, ofDecisions);
    } catch (GoalException | LedgerException e) {
      return GoalResult.broken(Text.printable(String.valueOf(e.getMessage())));
    }
    if (decisions.isEmpty() && request.decision() != null) {
      return new GoalResult(
          GoalResult.Verdict.UNMATCHED,
          Text.printable(
              "the baseline has no decision "
                  + request.decision()
                  + " that a subject here could re-run"),
          List.of());
    }
    SearchSettings search = request.search();
    var limits = new InputLimits(search.variation().frozen(), search.variation().ranges());
    var explainer =
        new CaseExplainer(
            new VariantRunner(layout, loader, search, limits, timeout, ofVariants),
            search.explaining());
    var discretion = new ExplanationRedactor(new ValueDisclosure(request.diff().showValues()));
    List<Explanation> explanations =
        decisions.stream()
            .map(
                decision ->
                    explainer.explain(
                        decision.theCase(),
                        decision.spec(),
                        decision.baseline(),
                        !decision.changed(),
                        discretion))
            .toList();
    String summary =
        explanations.isEmpty()
            ? "No answer of the baseline has changed; to explain one all the same, give its number in solvi.decision"
            : "Explained "
                + Text.count(explanations.size(), "decision")
                + "; a variant passes if it gets the baseline's answer"
                + (discretion.disclosure().allowsAll()
                    ? ""
                    : ". For the values: -Dsolvi.showValues=true");
    return ExplainReport.publishDecisions(
        layout, scratch, explanations, summary, request.diff().showValues());
  }
}
