package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.diff.ChangedDecisions;
import dev.solvi.engine.internal.diff.DiffException;
import dev.solvi.engine.internal.explain.CaseExplainer;
import dev.solvi.engine.internal.explain.Discretion;
import dev.solvi.engine.internal.lab.Lab;
import dev.solvi.engine.internal.protocol.Attendant;
import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.protocol.Outcome;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.Search;
import dev.solvi.engine.internal.report.Disclosure;
import dev.solvi.engine.internal.report.ExplainReport;
import dev.solvi.engine.internal.report.Explanation;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.vary.Limits;
import dev.solvi.internal.store.LedgerException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Explains a baseline's changed decisions, with the answers that they had as the oracle. */
public final class ExplainDecisionsGoal {
  private ExplainDecisionsGoal() {}

  /** One attendant stands by the re-runs of the baseline, and the other by the variants. */
  public static Outcome run(
      Layout layout,
      ClassLoader loader,
      Request.ExplainDecisions request,
      Duration timeout,
      Attendant ofDecisions,
      Attendant ofVariants,
      Path scratch)
      throws IOException {
    List<ChangedDecisions.Picked> decisions;
    try {
      decisions = ChangedDecisions.in(layout, loader, request, ofDecisions);
    } catch (DiffException | LedgerException e) {
      return Outcome.broken(Text.printable(String.valueOf(e.getMessage())));
    }
    if (decisions.isEmpty() && request.decision() != null) {
      return new Outcome(
          Outcome.Verdict.UNMATCHED,
          Text.printable(
              "the baseline has no decision "
                  + request.decision()
                  + " that a subject here could re-run"),
          List.of());
    }
    Search search = request.search();
    var limits = new Limits(search.variation().frozen(), search.variation().ranges());
    var explainer =
        new CaseExplainer(
            new Lab(layout, loader, search, limits, timeout, ofVariants), search.explaining());
    var discretion = new Discretion(new Disclosure(request.diff().showValues()));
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
