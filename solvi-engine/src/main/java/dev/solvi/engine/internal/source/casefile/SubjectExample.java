package dev.solvi.engine.internal.source.casefile;

import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.subject.Subject;
import dev.solvi.engine.internal.subject.SubjectSpec;
import java.util.function.BiPredicate;

/**
 * A case or a pinned row, ready to be put to any copy of its subject.
 *
 * @param place where it is written, for people
 * @param holds whether a reply of that copy is as it should be
 */
public record SubjectExample(
    String place, SubjectSpec spec, Query query, BiPredicate<Subject, Outcome> holds) {

  /** Returns what a case expects of the answers. Whether their trace replays is left aside. */
  public static SubjectExample of(String path, SubjectSpec spec, Example theCase) {
    return new SubjectExample(
        path + ":" + theCase.line() + " \"" + theCase.name() + "\"",
        spec,
        theCase.query(),
        (subject, reply) -> {
          Outcome bare =
              reply instanceof Outcome.Answered answered ? answered.withoutReplay() : reply;
          OutcomeComparer.Findings findings = OutcomeComparer.judge(theCase, subject, bare);
          return findings.unmet().isEmpty() && findings.errors().isEmpty();
        });
  }
}
