package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;

import dev.solvi.Response;
import dev.solvi.Trace;
import dev.solvi.engine.internal.compare.SubjectVocabularies;
import dev.solvi.engine.internal.diff.impact.ImpactInput;
import dev.solvi.engine.internal.diff.where.DecisionProfile;
import dev.solvi.engine.internal.model.AnswerMaps;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.report.ValueDisclosure;
import dev.solvi.engine.internal.source.Baseline;
import dev.solvi.engine.internal.source.CellAddressException;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.diff.CodeVocabulary;
import dev.solvi.internal.json.PlainJson;
import dev.solvi.internal.store.LedgerRow;
import java.io.IOException;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks one decision, as a pure function of it, so that any thread or shard finds the same. */
final class DecisionChecker {
  /**
   * A finding, with what the chain check and the tally need of the row.
   *
   * @param time in milliseconds, or {@link #NO_TIME}
   * @param profile null unless the pass's follower needed it by then
   */
  record Checked(
      Baseline.Item item,
      boolean intact,
      long time,
      DecisionFinding finding,
      @Nullable DecisionProfile profile) {
    /** Tells a listener of it, if it has changed. */
    void tell(ChangeListener listener) throws IOException {
      if (finding instanceof DecisionFinding.Compared compared && !compared.changes().isEmpty()) {
        listener.changed(item.where(), compared.difference());
      }
    }
  }

  static final long NO_TIME = Long.MIN_VALUE;

  /** How often a decision that drew a random number is run again, to see if that matters. */
  static final int RUNS_BY_CHANCE = 8;

  private static final DecisionFinding FILTERED = new DecisionFinding.Filtered();

  private final DiffSetup setup;
  private final ValueDisclosure disclosure;
  private final AcceptedChanges accepted;
  private final boolean asksForWrites;
  final RecorderNoteTally notes = new RecorderNoteTally();
  final TableColumnHints hints = new TableColumnHints();

  DecisionChecker(DiffSetup setup, AcceptedChanges accepted) {
    this.setup = setup;
    this.disclosure = new ValueDisclosure(setup.request().showValues());
    this.accepted = accepted;
    this.asksForWrites =
        setup.request().selection().conditions().stream()
            .anyMatch(
                each ->
                    each.name().equals("question")
                        && each.value().startsWith(MethodAnswers.WRITES));
  }

  Checked check(Baseline.Item item, DiffPass.Follower follower) {
    LedgerRow link = item.link();
    boolean intact = link == null || !setup.request().limits().checkChain() || link.isIntact();
    long time = link == null ? NO_TIME : link.time();
    DecisionFinding finding;
    DecisionProfile profile = null;
    try {
      Example recorded = item.reader().get();
      ZonedDateTime clock = recorded.query().clock();
      time = link == null && clock != null ? clock.toInstant().toEpochMilli() : time;
      finding = check(item, recorded);
      if (finding instanceof DecisionFinding.Compared) {
        profile = follower.profileIfNeeded(recorded);
      }
    } catch (RowException e) {
      finding = failed(e);
    } catch (GoalException e) {
      throw e;
    } catch (StackOverflowError | LinkageError | RuntimeException e) {
      finding =
          failed(DiffSubject.threw("comparing it", e)); // one odd record must not end the diff
    }
    return new Checked(item, intact, time, finding, profile);
  }

  private DecisionFinding check(Baseline.Item item, Example recorded) {
    Query query = recorded.query();
    if (setup.filters().byTime() && query.clock() == null) {
      throw new RowException(
          "the decision has no time to filter by; set solvi.timePointer or solvi.timeColumn");
    }
    if (!setup.filters().filter().matches(asFiltered(recorded))) {
      return FILTERED;
    }
    notes.add(requireNonNull(query.recorded()));
    return setup
        .rerunner()
        .rerun(item, recorded)
        .map(rerun -> compared(rerun, recorded))
        .orElseGet(() -> new DecisionFinding.Unclaimed(query.recordedSystem()));
  }

  /** A live decision has only its calls, of which a filter may ask for the writes. */
  private Response asFiltered(Example recorded) {
    Response decision = requireNonNull(recorded.query().recorded());
    DiffSubject subject =
        asksForWrites && recorded.query().isLive()
            ? setup.subjectOf(recorded.query().recordedSystem()).orElse(null)
            : null;
    if (subject == null) {
      return decision;
    }
    Example carried = setup.refactorings().carryOver(recorded, subject.schema()).example();
    Map<String, AnswerValue> answers =
        subject
            .expectingItsWrites(carried, new Outcome.Answered(Map.of(), Map.of(), null))
            .expectation()
            .answers();
    Trace trace = decision.trace();
    Response whole =
        Response.of(
            trace.system(),
            trace.clock(),
            trace.input(),
            PlainJson.map(AnswerMaps.toJson(answers, AnswerValue::value)));
    for (String tag : decision.tags()) {
      whole = whole.tagged(tag);
    }
    return whole;
  }

  private DecisionFinding compared(RerunDecision first, Example recorded) {
    RerunDecision rerun = first;
    RerunDecision again = secondOpinion(first, recorded);
    if (first.mismatches().isEmpty() && !again.mismatches().isEmpty()) {
      rerun = again; // the first run had the recorded answer by luck
      again = first;
    }
    setup.namedPaths().notice(rerun);
    hints.notice(rerun);
    ImpactInput figures = ImpactInputs.of(rerun, setup.vocabularies().of(rerun.subject().schema()));
    return new DecisionFinding.Compared(
        rerun.mismatches().isEmpty()
            ? DecisionFinding.Difference.NONE
            : difference(rerun, again, figures),
        rerun.newQuestions(),
        UnansweredQuestions.InOneDecision.of(
            rerun.subject().schema(), rerun.example().query(), rerun.outcome()),
        rerun.defaults(),
        notCompared(rerun),
        setup.impact().sample(figures));
  }

  /** Returns a further run that differs from the first, if one is found where one is likely. */
  private RerunDecision secondOpinion(RerunDecision first, Example recorded) {
    int runs =
        first.outcome().fresh().drewByChance()
            ? RUNS_BY_CHANCE
            : first.mismatches().isEmpty() ? 0 : 1;
    RerunDecision again = first;
    for (int run = 0; run < runs; run++) {
      again = setup.rerunner().rerun(first.item(), recorded).orElseThrow();
      if (again.mismatches().isEmpty() != first.mismatches().isEmpty()
          || !UnstablePaths.between(first, again).isEmpty()) {
        break;
      }
    }
    return again;
  }

  private List<String> notCompared(RerunDecision rerun) {
    if (rerun.notCompared().isEmpty()) {
      return List.of();
    }
    CodeVocabulary words = setup.vocabularies().of(rerun.subject().schema(), rerun.outcome());
    return rerun.notCompared().stream()
        .map(path -> DiffSettingPaths.withoutData(path, List.of(words)).toString())
        .distinct()
        .toList();
  }

  private DecisionFinding.Difference difference(
      RerunDecision rerun, RerunDecision again, ImpactInput figures) {
    accepted.notice(rerun);
    CauseFinder.OfADecision causes = setup.causes().of(rerun);
    SubjectVocabularies words = setup.vocabularies();
    CodeVocabulary earlier = setup.causes().earlierSchema(rerun).map(words::of).orElse(null);
    var describer =
        new ChangeDescriber(
            new ChangeNames(
                rerun, words.of(rerun.subject().schema(), rerun.outcome()), earlier, disclosure),
            UnstablePaths.between(rerun, again),
            figures);
    rerun.mismatches().forEach(change -> describer.add(change, causes, accepted));
    return describer.difference();
  }

  private DecisionFinding failed(RowException cause) {
    String detail = disclosure.detail(cause.detail());
    return cause instanceof CellAddressException cell
        ? new DecisionFinding.Failed(cell.kind(), detail, cell.address())
        : new DecisionFinding.Failed(cause.reason(), detail);
  }
}
