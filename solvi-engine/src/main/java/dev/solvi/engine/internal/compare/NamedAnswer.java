package dev.solvi.engine.internal.compare;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.NullNode;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.Names;

/**
 * What an outcome has under a name that a case writes, whether or not it is as expected.
 *
 * @param question the question or path, as the code spells it where that is known
 */
public record NamedAnswer(String question, AnswerValue answer) {

  /** Returns the answer; its value is null if the outcome has nothing there. */
  public static NamedAnswer of(String written, Outcome outcome, SubjectSchema schema) {
    var lookup = new AnswerLookup(outcome, schema);
    String question = lookup.question(written, outcome.answers().keySet());
    if (question != null) {
      return new NamedAnswer(question, requireNonNull(outcome.answers().get(question)));
    }
    String method = Names.match(written, outcome.whole().keySet());
    if (method != null) {
      return new NamedAnswer(method, requireNonNull(outcome.whole().get(method)));
    }
    AnswerLookup.Found found = lookup.inside(written);
    return new NamedAnswer(
        requireNonNullElse(Names.match(written, schema.questions().keySet()), written),
        found == null ? AnswerValue.of(NullNode.instance) : found.answer());
  }
}
