package dev.solvi.engine.internal.worker;

import dev.solvi.engine.internal.cases.CaseListener;
import dev.solvi.engine.internal.cases.CaseResult;
import dev.solvi.engine.internal.compare.CaseVerdict;
import dev.solvi.engine.internal.files.ReviewedCaseMarks;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.protocol.Commands;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.report.SuiteTestStatus;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.GuardedSubject;
import java.nio.file.Path;
import java.util.List;

/**
 * Stands between the cases of a blind review and all that reports on cases. It lets through whether
 * one passed, and neither its values nor what the code printed.
 */
final class ReviewedCaseShield implements CaseListener {
  private final CaseListener listener;
  private final boolean showsAll;
  private final String advice;
  private boolean wholeFile;

  /** The name of the latest case that had no answer filled in. */
  private String unanswered = "";

  ReviewedCaseShield(CaseListener listener, Request.Test test, Commands commands) {
    this.listener = listener;
    this.showsAll = test.showsReviewedCases();
    this.advice =
        "it was a production decision; "
            + commands.set("showValues=true")
            + " shows its values, and explains it";
  }

  /** Says whose cases follow. */
  void start(Path file) {
    wholeFile = ReviewedCaseMarks.isOnFile(file);
  }

  boolean hides(String name) {
    return !showsAll && isReviewed(name);
  }

  boolean isReviewed(String name) {
    return wholeFile || ReviewedCaseMarks.isOnCase(name);
  }

  CaseResult withoutValues(CaseResult result) {
    return new CaseResult(
        result.index(),
        result.line(),
        result.name(),
        result.status(),
        result.ok() ? List.of() : List.of(problemOf(result)),
        result.ok() ? List.of() : List.of(advice),
        List.of(),
        List.of(),
        result.nanos(),
        null);
  }

  private String problemOf(CaseResult result) {
    if (result.isUndecided()) {
      return "it is badly written, no longer fits the code, or ended the JVM";
    } else if (result.name().equals(unanswered)) {
      return "it still expects " + Example.PLACEHOLDER + "; fill in the right answer";
    }
    return result.status() == SuiteTestStatus.ERROR
        ? "the code threw an exception"
        : "the answer is not the one that the review chose";
  }

  @Override
  public Outcome decide(
      Example theCase, GuardedSubject subject, String system, CrashGuard crashGuard) {
    return hides(theCase.name())
        ? UserOutputSwitch.silently(() -> listener.decide(theCase, subject, system, crashGuard))
        : listener.decide(theCase, subject, system, crashGuard);
  }

  @Override
  public void judged(Example theCase, CaseVerdict verdict) {
    if (!verdict.passed()
        && theCase.expectation().answers().values().stream()
            .anyMatch(answer -> answer.value().asText().equals(Example.PLACEHOLDER))) {
      unanswered = theCase.name();
    }
    listener.judged(theCase, verdict);
  }
}
