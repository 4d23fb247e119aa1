package dev.solvi.engine.internal.explain;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.casefile.Case;
import dev.solvi.engine.internal.casefile.Judge;
import dev.solvi.engine.internal.lab.Specimen;
import dev.solvi.engine.internal.lab.Trial;
import dev.solvi.engine.internal.probe.Operands;
import dev.solvi.engine.internal.probe.Watch;
import dev.solvi.engine.internal.subject.Reply;
import dev.solvi.engine.internal.vary.Space;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A case as an experiment: what it expects is the oracle. */
record CaseExperiment(Case theCase, Specimen specimen) implements Experiment {
  @Override
  public JsonNode state() {
    return specimen.state();
  }

  @Override
  public Space space() {
    return specimen.space();
  }

  @Override
  public Observation run(JsonNode state, Watch.Detail detail) {
    return judged(specimen.run(state, detail));
  }

  Observation judged(Trial trial) {
    Reply reply = trial.reply();
    if (reply == null) {
      return new Observation(
          Verdict.BROKE, String.valueOf(trial.footprint().halt()), trial.footprint());
    }
    Judge.Findings findings =
        Judge.judge(
            theCase,
            specimen.subject(),
            reply instanceof Reply.Answered answered ? answered.withoutReplay() : reply);
    var problems = new ArrayList<>(findings.errors());
    problems.addAll(findings.unmet());
    Verdict verdict =
        problems.isEmpty()
            ? Verdict.PASSED
            : reply instanceof Reply.Answered ? Verdict.FAILED : Verdict.BROKE;
    if (!trial.isBound() && specimen.original().isBound()) {
      verdict = Verdict.VOID;
    } else if (aPartThrew(reply) && !aPartThrew(specimen.original().reply())) {
      // Its abstention may be what the case expects, and is still no pass.
      verdict = Verdict.BROKE;
      problems.addAll(problems.isEmpty() ? ((Reply.Answered) reply).notes() : List.of());
    }
    return new Observation(
        verdict, String.join("; ", problems), trial.footprint().comparing(numbers(reply)));
  }

  /** Holding a numeric answer against the expected one lets the search steer towards it. */
  private List<Operands> numbers(Reply reply) {
    var numbers = new ArrayList<Operands>();
    if (reply instanceof Reply.Answered answered) {
      theCase
          .expectation()
          .answers()
          .forEach(
              (question, expected) -> {
                Reply.Ruling ruling =
                    answered
                        .answers()
                        .get(
                            requireNonNullElse(
                                Names.match(question, answered.answers().keySet()), question));
                if (ruling != null && Json.isFinite(expected) && Json.isFinite(ruling.value())) {
                  numbers.add(
                      new Operands(
                          Long.MIN_VALUE / 2 + question.hashCode(),
                          ruling.value().decimalValue(),
                          expected.decimalValue()));
                }
              });
    }
    return numbers;
  }

  private static boolean aPartThrew(@Nullable Reply reply) {
    return reply instanceof Reply.Answered answered
        && answered.response() != null
        && answered.response().trace().steps().stream()
            .anyMatch(step -> step.exception().isPresent());
  }
}
