package dev.solvi.engine.internal.diff;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.solvi.Answer;
import dev.solvi.diff.Change;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.internal.diff.Answers;
import dev.solvi.internal.json.ValueMatcher;
import java.util.List;
import java.util.Optional;

/**
 * One decision, re-run, with all its data. Unlike a {@link CheckedDecision}, it is not fit to be
 * shown.
 */
record RerunDecision(Decider decider, Recorded recorded, Decider.Attempt attempt) {
  /** Whether the answer itself is another, and not just its status or its confidence. */
  static boolean movesAnAnswer(Change change) {
    return !ValueMatcher.EXACT.agree(valueOf(change.before()), valueOf(change.after()));
  }

  private static JsonNode valueOf(Optional<Answer> answer) {
    return answer.map(Answers::json).orElse(NullNode.instance);
  }

  /** Returns the changes that move an answer. */
  List<Change> moved() {
    return attempt.changes().stream().filter(RerunDecision::movesAnAnswer).toList();
  }

  Query query() {
    return recorded.query(decider.sketch().externalFacts().keySet());
  }
}
