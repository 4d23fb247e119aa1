package dev.solvi.engine.internal.subject;

import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;

/**
 * Something that makes decisions. A {@link SubjectProvider} makes it, and features reach it only
 * through the guard in {@code run}. It is as thread-safe as the user's code.
 *
 * <p>What only some subjects can do is a further interface that they implement: {@link Steps},
 * {@link OwnStore}, {@link JavaCode}, {@link WritesToCollaborators} or {@link ClassifierModel}.
 */
public interface Subject {
  /**
   * Makes one decision, calling no external fact.
   *
   * @throws SubjectException if the query cannot be put to this subject
   */
  Outcome decide(Query query);

  /** Returns what it takes and gives. */
  SubjectSchema describe();
}
