package dev.solvi.engine.internal.compare;

import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Expectation;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.engine.internal.subject.SubjectSpec;

/**
 * A case or a pinned row, ready to be put to any copy of its subject.
 *
 * @param place where it is written, for people
 */
public record SubjectExample(String place, SubjectSpec spec, Example example) {
  public static SubjectExample ofCase(String path, SubjectSpec spec, Example theCase) {
    return new SubjectExample(
        path + ":" + theCase.line() + " \"" + theCase.name() + "\"", spec, theCase);
  }

  /** Whether an outcome is as expected. Whether its trace replays is left aside. */
  public boolean isMetBy(Outcome outcome, SubjectSchema schema) {
    return example.expectation().scope() == Expectation.Scope.NAMED
        ? CaseVerdict.of(example, outcome, schema).passed()
        : !outcome.answers().isEmpty()
            && OutcomeComparer.compare(example, outcome, schema).isEmpty();
  }
}
