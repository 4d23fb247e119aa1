package dev.solvi.engine.internal.honesty;

import static java.util.Objects.requireNonNull;

import dev.solvi.Response;
import dev.solvi.Step;
import dev.solvi.internal.json.Names;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the quotes that an answer rests on. */
final class AnswerQuotes {
  private AnswerQuotes() {}

  /**
   * Counts those of the rule, or of the check that decided in its place, and of all steps above. A
   * step that returned has had its quote checked against the input; a rejected quote is left out.
   */
  static int count(@Nullable Response response, String questionOrPath) {
    if (response == null) {
      return 0;
    }
    Set<String> questions = response.answers().keySet();
    String question = Names.match(questionOrPath.split("\\.", 2)[0], questions);
    if (question == null) {
      return 0;
    }
    var steps = new HashMap<String, Step>();
    response.trace().steps().forEach(step -> steps.put(step.name(), step));
    Step last =
        steps.get(
            requireNonNull(response.answers().get(question)).decidingCheck().orElse(question));
    steps.keySet().removeAll(questions); // no part reads an answer, only an input of that name
    return last == null ? 0 : count(last, steps);
  }

  /** Takes each step that it meets out of the map, so that none is counted twice. */
  private static int count(Step step, Map<String, Step> unseen) {
    int quotes = step.outcome() == Step.Outcome.RETURNED && step.quote().isPresent() ? 1 : 0;
    for (String read : step.reads()) {
      Step above = unseen.remove(Names.match(read, unseen.keySet()));
      quotes += above == null ? 0 : count(above, unseen);
    }
    return quotes;
  }
}
