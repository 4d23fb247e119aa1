package dev.solvi.engine.internal.explain;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.compare.CaseVerdict;
import dev.solvi.engine.internal.coverage.ComparedValues;
import dev.solvi.engine.internal.coverage.RunMonitor;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.variant.VariantRun;
import dev.solvi.engine.internal.variant.VariedInput;
import dev.solvi.engine.internal.vary.InputSpace;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A case as an experiment: what it expects is the oracle. */
record CaseExperiment(Example theCase, VariedInput specimen) implements Experiment {
  @Override
  public JsonNode state() {
    return specimen.state();
  }

  @Override
  public InputSpace space() {
    return specimen.space();
  }

  @Override
  public Observation run(JsonNode state, RunMonitor.Detail detail) {
    return judged(specimen.run(state, detail));
  }

  Observation judged(VariantRun trial) {
    Outcome reply = trial.reply();
    if (reply == null) {
      return new Observation(
          Verdict.BROKE, String.valueOf(trial.footprint().halt()), trial.footprint());
    }
    var problems =
        new ArrayList<>(CaseVerdict.of(theCase, reply, specimen.subject().schema()).problems());
    Verdict verdict =
        problems.isEmpty() ? Verdict.PASSED : reply.isAnswered() ? Verdict.FAILED : Verdict.BROKE;
    if (!trial.isBound() && specimen.original().isBound()) {
      verdict = Verdict.VOID;
    } else if (aPartThrew(reply) && !aPartThrew(specimen.original().reply())) {
      // Its abstention may be what the case expects, and is still no pass.
      verdict = Verdict.BROKE;
      problems.addAll(problems.isEmpty() ? reply.notes() : List.of());
    }
    return new Observation(
        verdict, String.join("; ", problems), trial.footprint().comparing(numbers(reply)));
  }

  /** Holding a numeric answer against the expected one lets the search steer towards it. */
  private List<ComparedValues> numbers(Outcome reply) {
    var numbers = new ArrayList<ComparedValues>();
    theCase
        .expectation()
        .answers()
        .forEach(
            (question, expected) -> {
              AnswerValue actual =
                  reply
                      .answers()
                      .get(
                          requireNonNullElse(
                              Names.match(question, reply.answers().keySet()), question));
              if (actual != null
                  && Json.isFinite(expected.value())
                  && Json.isFinite(actual.value())) {
                numbers.add(
                    new ComparedValues(
                        Long.MIN_VALUE / 2 + question.hashCode(),
                        actual.value().decimalValue(),
                        expected.value().decimalValue()));
              }
            });
    return numbers;
  }

  private static boolean aPartThrew(@Nullable Outcome reply) {
    return reply != null && reply.steps().stream().anyMatch(step -> step.exception().isPresent());
  }
}
