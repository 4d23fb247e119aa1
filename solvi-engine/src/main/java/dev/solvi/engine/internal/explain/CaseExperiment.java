package dev.solvi.engine.internal.explain;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.solvi.engine.internal.compare.CaseVerdict;
import dev.solvi.engine.internal.coverage.CoverageMonitor;
import dev.solvi.engine.internal.coverage.ProbedOperands;
import dev.solvi.engine.internal.coverage.RunCoverage;
import dev.solvi.engine.internal.model.AnswerMaps;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Mismatch;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.variant.VariantRun;
import dev.solvi.engine.internal.variant.VariedInput;
import dev.solvi.engine.internal.vary.InputSpace;
import dev.solvi.engine.internal.vary.StateEdit;
import dev.solvi.engine.internal.vary.StatePath;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.ValuePath;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A case as an experiment: what it expects is the oracle. */
record CaseExperiment(Example theCase, VariedInput varied) implements Experiment {
  @Override
  public JsonNode state() {
    return varied.state();
  }

  @Override
  public InputSpace space() {
    return varied.space();
  }

  @Override
  public Observation run(JsonNode state, CoverageMonitor.Detail detail) {
    VariantRun run = varied.run(state, detail);
    Observation seen = observe(run);
    return varied.variesInVain(state, run)
        ? new Observation(Verdict.VOID, seen.outcome(), seen.failure(), seen.coverage())
        : seen;
  }

  /** A generated answer that a variant needs is one more change, and is told whole. */
  @Override
  public List<StateEdit> told(JsonNode variant, List<StateEdit> edits) {
    if (varied.subject().schema().collaborators().isEmpty()) {
      return edits;
    }
    var told = new ArrayList<>(edits);
    told.removeIf(edit -> varied.isGenerated(edit.place()));
    varied
        .run(variant, CoverageMonitor.Detail.BRANCHES)
        .generated()
        .forEach(
            (key, answer) ->
                told.add(new StateEdit(StatePath.ofRead(key), MissingNode.getInstance(), answer)));
    return told;
  }

  Observation observe(VariantRun run) {
    Outcome outcome = run.outcome();
    if (outcome == null) {
      return Observation.halted(run.coverage());
    }
    CaseVerdict compared = CaseVerdict.of(theCase, outcome, varied.subject().schema());
    var problems = new ArrayList<>(compared.problems());
    Verdict verdict =
        problems.isEmpty() ? Verdict.PASSED : outcome.isAnswered() ? Verdict.FAILED : Verdict.BROKE;
    if (!run.isBound() && varied.original().isBound()) {
      verdict = Verdict.VOID;
    } else if (aPartThrew(outcome) && !aPartThrew(varied.original().outcome())) {
      // Its abstention may be what the case expects, and is still no pass.
      verdict = Verdict.BROKE;
      problems.addAll(problems.isEmpty() ? outcome.notes() : List.of());
    }
    RunCoverage coverage = run.coverage().comparing(numbers(outcome));
    return new Observation(
        verdict, String.join("; ", problems), failure(verdict, compared), coverage);
  }

  /**
   * Leaves out confidences and reasons, which vary between runs that give the same wrong answer.
   */
  private static List<Object> failure(Verdict verdict, CaseVerdict compared) {
    var failure = new ArrayList<Object>(List.of(verdict, String.valueOf(compared.thrown())));
    for (Mismatch mismatch : compared.mismatches()) {
      failure.addAll(List.of(mismatch.aspect(), mismatch.question()));
      AnswerValue actual = mismatch.actual();
      if (actual != null) {
        failure.add(
            switch (mismatch.aspect()) {
              case STATUS -> actual.status();
              case SAFEGUARDS -> actual.safeguards();
              default -> actual.value();
            });
      }
    }
    return failure;
  }

  /** Holding a numeric answer against the expected one lets the search steer towards it. */
  private List<ProbedOperands> numbers(Outcome outcome) {
    var numbers = new ArrayList<ProbedOperands>();
    JsonNode answers = AnswerMaps.toJson(outcome.answers(), AnswerValue::value);
    for (var entry : theCase.expectation().answers().entrySet()) {
      JsonNode actual = ValuePath.parse(entry.getKey()).gather(answers);
      JsonNode expected = entry.getValue().value();
      if (Json.isFinite(expected) && Json.isFinite(actual)) {
        long id = Long.MIN_VALUE / 2 + entry.getKey().hashCode();
        numbers.add(new ProbedOperands(id, actual.decimalValue(), expected.decimalValue()));
      }
    }
    return numbers;
  }

  private static boolean aPartThrew(@Nullable Outcome outcome) {
    return outcome != null
        && outcome.steps().stream().anyMatch(step -> step.exception().isPresent());
  }
}
