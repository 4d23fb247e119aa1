package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.NullNode;
import dev.solvi.engine.internal.compare.ReviewItem;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Expectation;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.model.IgnoredPaths;
import dev.solvi.engine.internal.model.Mismatch;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.source.Baseline;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.diff.AnswerValue;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/** Picks decisions out of a baseline, as cases that expect the answers which they had. */
public final class ChangedDecisions {
  /**
   * One decision.
   *
   * @param theCase named for its record or line
   * @param changed whether it now has other answers than the case expects
   */
  public record Picked(Example theCase, SubjectSpec spec, String baseline, boolean changed) {}

  private final DiffSetup setup;
  private final List<RerunDecision> found = new ArrayList<>();

  private ChangedDecisions(DiffSetup setup) {
    this.setup = setup;
  }

  /**
   * Returns the decision with a number or an id, or else the first that changed in each way.
   *
   * @throws GoalException if the baseline cannot be read, or that decision cannot be re-run
   */
  public static List<Picked> in(GoalContext context, Request.ExplainDecisions request)
      throws IOException {
    var setup = new DiffSetup(context, request.diff());
    if (!setup.hasSubjects()) {
      return List.of();
    }
    var decisions = new ChangedDecisions(setup);
    String wanted = request.decision();
    String baseline =
        setup.visit(
            wanted == null
                ? decisions.firstOfEachKind(request.search().explaining().count())
                : decisions.named(wanted));
    List<String> errors =
        setup.namedPaths().unmatched(setup, false).stream().map(UnmatchedName::message).toList();
    if (!errors.isEmpty() && request.diff().onlyModule()) {
      throw new GoalException(String.join("; ", errors));
    }
    return decisions.found.stream().map(rerun -> picked(baseline, rerun)).toList();
  }

  /**
   * Returns the decision with a number or an id, with all its answers; nothing if there is none.
   *
   * @throws GoalException if the baseline cannot be read, or that decision cannot be re-run
   */
  public static Optional<ReviewItem> named(GoalContext context, Request.Diff request, String wanted)
      throws IOException {
    var decisions = new ChangedDecisions(new DiffSetup(context, request));
    if (decisions.setup.hasSubjects()) {
      decisions.setup.visit(decisions.named(wanted));
    }
    return decisions.found.stream().findFirst().map(new ChangeReviewItems(decisions.setup)::whole);
  }

  /** Decisions that cannot be re-run are the diff's to report. */
  private DiffSetup.Visitor firstOfEachKind(int count) {
    var checker = new DecisionChecker(setup, AcceptedChanges.NONE);
    var kinds = new HashSet<List<ChangeKind>>();
    var left = new AtomicLong(setup.request().selection().limit());
    return item -> {
      DecisionFinding finding = checker.check(item, decision -> {}).finding();
      if (finding instanceof DecisionFinding.Compared compared
          && !compared.difference().movedAnswers().isEmpty()
          && found.size() < count
          && kinds.add(compared.difference().movedAnswers())) {
        setup.rerun(item).ifPresent(found::add);
      }
      boolean selected =
          finding instanceof DecisionFinding.Compared || finding instanceof DecisionFinding.Failed;
      return left.addAndGet(selected ? -1 : 0) > 0 && found.size() < count;
    };
  }

  private DiffSetup.Visitor named(String wanted) {
    return item -> {
      boolean isIt = item.where().isAt(wanted) || hasId(item, wanted);
      if (isIt) {
        setup.rerun(item).ifPresent(found::add);
      }
      return !isIt;
    };
  }

  private static boolean hasId(Baseline.Item item, String id) {
    try {
      return item.isStored()
          && requireNonNull(item.reader().get().query().recorded()).id().equals(id);
    } catch (RowException e) {
      return false;
    }
  }

  private static Picked picked(String baseline, RerunDecision rerun) {
    List<Mismatch> changes = rerun.moved();
    IgnoredPaths ignored = rerun.notForACase();
    var expected = new LinkedHashMap<String, AnswerValue>();
    if (changes.isEmpty() || changes.get(0).isAboutAnException()) {
      expected.putAll(rerun.example().expectation().answers());
      expected.keySet().removeIf(ignored::covers);
    } else {
      changes.forEach(
          change ->
              expected.put(
                  change.question(),
                  AnswerValue.of(
                      change.expected() == null ? NullNode.instance : change.expectedValue())));
    }
    expected.replaceAll(
        (question, answer) -> answer.withValue(RerunDecision.asInACase(question, answer.value())));
    AnswerValue thrown = expected.remove(MethodAnswers.THROWS);
    return new Picked(
        Example.of(
            rerun.item().place(),
            rerun.asACase(),
            Expectation.named(expected, thrown == null ? null : thrown.value().asText())
                .ignoring(ignored)),
        rerun.subject().spec(),
        baseline,
        !changes.isEmpty());
  }
}
