package dev.solvi.engine.internal.casefile;

import dev.solvi.engine.internal.subject.Query;
import dev.solvi.engine.internal.subject.Reply;
import dev.solvi.engine.internal.subject.Subject;
import dev.solvi.engine.internal.subject.SubjectSpec;
import java.util.function.BiPredicate;

/**
 * A case or a pinned row, ready to be put to any copy of its subject.
 *
 * @param place where it is written, for people
 * @param holds whether a reply of that copy is as it should be
 */
public record Assertion(
    String place, SubjectSpec spec, Query query, BiPredicate<Subject, Reply> holds) {

  /** Returns what a case expects of the answers. Whether their trace replays is left aside. */
  public static Assertion of(String path, SubjectSpec spec, Case theCase) {
    return new Assertion(
        path + ":" + theCase.line() + " \"" + theCase.name() + "\"",
        spec,
        theCase.query(),
        (subject, reply) -> {
          Reply bare = reply instanceof Reply.Answered answered ? answered.withoutReplay() : reply;
          Judge.Findings findings = Judge.judge(theCase, subject, bare);
          return findings.unmet().isEmpty() && findings.errors().isEmpty();
        });
  }
}
