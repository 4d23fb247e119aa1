package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.diff.ChangedDecisions;
import dev.solvi.engine.internal.explain.CaseExplainer;
import dev.solvi.engine.internal.explain.ExplainReport;
import dev.solvi.engine.internal.explain.Explanation;
import dev.solvi.engine.internal.explain.ExplanationRedactor;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SearchSettings;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.report.ValueDisclosure;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.variant.VariantRunner;
import dev.solvi.engine.internal.vary.SlotLimits;
import java.io.IOException;
import java.util.List;

/** Explains a baseline's changed decisions, with the answers that they had as the oracle. */
final class ExplainDecisionsGoal {
  private ExplainDecisionsGoal() {}

  static GoalResult run(GoalContext context, Request.ExplainDecisions request) throws IOException {
    List<ChangedDecisions.Picked> decisions = ChangedDecisions.in(context, request);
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
    var limits = new SlotLimits(search.variation().frozen(), search.variation().ranges());
    var variants = new VariantRunner(context, search, limits, name -> false);
    var explainer = new CaseExplainer(variants, search.explaining(), context.commands());
    var redactor = new ExplanationRedactor(new ValueDisclosure(request.diff().showValues()));
    List<Explanation> explanations =
        decisions.stream()
            .map(
                decision ->
                    explainer.explain(
                        decision.theCase(),
                        decision.spec(),
                        new Explanation.Place(decision.baseline(), 0),
                        !decision.changed(),
                        redactor))
            .toList();
    String summary =
        explanations.isEmpty()
            ? "No answer of the baseline has changed; to explain one all the same, give its number in solvi.decision"
            : Explanation.summary(explanations, "decision")
                + "; a variant passes if it gets the baseline's answer"
                + (redactor.disclosure().allowsAll()
                    ? ""
                    : ". For the values: " + context.commands().set("showValues=true"));
    return new ExplainReport(context, explanations).publish(summary, request.diff().showValues());
  }
}
