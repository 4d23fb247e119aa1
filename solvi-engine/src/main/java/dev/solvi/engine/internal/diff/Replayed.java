package dev.solvi.engine.internal.diff;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.solvi.Answer;
import dev.solvi.diff.Change;
import dev.solvi.engine.internal.subject.Query;
import dev.solvi.internal.diff.Answers;
import dev.solvi.internal.json.Agreement;
import java.util.List;
import java.util.Optional;

/** One decision, re-run, with all its data. Unlike a {@link Finding}, it is not fit to be shown. */
record Replayed(Decider decider, Recorded recorded, Decider.Attempt attempt) {
  /** Whether the answer itself is another, and not just its status or its confidence. */
  static boolean movesAnAnswer(Change change) {
    return !Agreement.EXACT.agree(valueOf(change.before()), valueOf(change.after()));
  }

  private static JsonNode valueOf(Optional<Answer> answer) {
    return answer.map(Answers::json).orElse(NullNode.instance);
  }

  /** Returns the changes that move an answer. */
  List<Change> moved() {
    return attempt.changes().stream().filter(Replayed::movesAnAnswer).toList();
  }

  Query query() {
    return recorded.query(decider.sketch().externalFacts().keySet());
  }
}
