package dev.solvi.engine.internal.honesty;

import dev.solvi.engine.internal.files.CaseFiles;
import dev.solvi.engine.internal.files.ReviewedCaseMarks;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Flaw;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.protocol.HonestyRequest;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.run.GuardedSubject;
import dev.solvi.engine.internal.run.SubjectLoader;
import dev.solvi.engine.internal.source.casefile.CaseFileException;
import dev.solvi.engine.internal.source.casefile.CaseFileHeader;
import dev.solvi.engine.internal.source.casefile.CaseFileScanner;
import dev.solvi.engine.internal.source.casefile.CaseFileWithSubject;
import dev.solvi.engine.internal.source.casefile.CaseReader;
import dev.solvi.engine.internal.subject.SubjectException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decides the cases of labelled sets, one at a time, and counts how each label fares. */
final class SetRunner {
  private final GoalContext context;
  private final HonestyRequest request;
  private final HonestyGoal.Silencer silencer;
  private final SubjectLoader subjects;
  private final HonestyTally total;

  SetRunner(GoalContext context, HonestyRequest request, HonestyGoal.Silencer silencer) {
    this.context = context;
    this.request = request;
    this.silencer = silencer;
    this.subjects = context.newSubjects().takingTurns(); // a case may have effects
    this.total = new HonestyTally(request.risk());
  }

  /** Returns the tally of all sets so far. */
  HonestyTally total() {
    return total;
  }

  /** Returns null for a case file that is another tool's, or is for a running service. */
  @Nullable MeasuredSet measure(Path file, CrashGuard crashGuard) {
    var set = new MeasuredSet(file, request.risk());
    try {
      enterLoading(crashGuard);
      CaseFileHeader header = CaseFileScanner.of(file).orElse(null);
      if (header != null && header.service() == null) {
        run(set, header, crashGuard);
      } else if (!CaseFiles.isLabelledSet(file)) {
        return null;
      } else if (header == null) {
        set.add(new Flaw(1, "no entry has a \"state\"; a labelled set is written as a case file"));
      } else {
        set.add(
            new Flaw(header.line("url"), "a labelled set is for code, not for a running service"));
      }
    } catch (CaseFileException e) {
      e.flaws().forEach(set::add);
    }
    crashGuard.enter(CrashGuard.IDLE);
    if (set.flaws.isEmpty() && set.tally.answers() == 0) {
      if (!CaseFiles.isLabelledSet(file)) {
        return null;
      }
      set.add(new Flaw(1, "the set is empty: no case has an answer in \"expected\""));
    }
    return set;
  }

  private static void enterLoading(CrashGuard crashGuard) throws CaseFileException {
    String crashCause = crashGuard.enter(CrashGuard.LOADING);
    if (crashCause != null) {
      throw new CaseFileException(1, crashCause);
    }
  }

  private void run(MeasuredSet set, CaseFileHeader header, CrashGuard crashGuard)
      throws CaseFileException {
    CaseFileWithSubject suite;
    GuardedSubject subject;
    try {
      suite =
          CaseFileWithSubject.of(set.file, header, context.layout(), subjects, request.subject());
      subject = subjects.load(suite.spec());
      subject.schema().requireSound();
    } catch (SubjectException e) {
      throw new CaseFileException(header.line(e.key()), e.getMessage());
    }
    set.digest.add(header);
    boolean reviewed = ReviewedCaseMarks.isOnFile(set.file);
    try (var reader = new CaseReader(set.file, header, name -> true, suite::types)) {
      for (Example next = reader.next(); next != null; next = reader.next()) {
        boolean hidden = reviewed || ReviewedCaseMarks.isOnCase(next.name());
        List<String> errors = faultsOf(next);
        if (errors.isEmpty() && !isLabelled(next)) {
          set.unlabelled++;
        } else if (errors.isEmpty()) {
          Outcome outcome = decide(set.file, next, subject, crashGuard, hidden);
          errors =
              score(set, next, new AnswerScorer(next, outcome, subject, header.rejects()), hidden);
        }
        if (!errors.isEmpty()) {
          String why =
              hidden
                  ? "it cannot be scored, and was a production decision; "
                      + context.commands().goal("test")
                      + " says more"
                  : String.join("; ", errors);
          set.add(new Flaw(next.line(), "\"" + next.name() + "\": " + why));
        }
        enterLoading(crashGuard);
      }
    }
  }

  private static boolean isLabelled(Example theCase) {
    return !theCase.expectation().answers().isEmpty() || theCase.expectation().exception() != null;
  }

  private static List<String> faultsOf(Example theCase) {
    return theCase.flaws().isEmpty() && theCase.expectation().hasPlaceholder()
        ? List.of("it still expects " + Example.PLACEHOLDER + "; fill in the right answer")
        : theCase.flaws().stream().map(Flaw::message).toList();
  }

  /** A labelled set is often an export, so like a corpus it reaches no live system. */
  private Outcome decide(
      Path file, Example theCase, GuardedSubject subject, CrashGuard crashGuard, boolean hidden) {
    boolean guarded = CaseFiles.isLabelledSet(file);
    Supplier<Outcome> decision =
        () ->
            guarded
                ? subject.decide(theCase.query(), crashGuard, theCase.index())
                : subject.decideAsWritten(theCase.query(), crashGuard, theCase.index());
    return hidden ? silencer.silently(decision) : decision.get();
  }

  /** Counts a case, or returns why it cannot be. */
  private List<String> score(
      MeasuredSet set, Example theCase, AnswerScorer scorer, boolean hidden) {
    List<String> errors = scorer.errors();
    if (errors.isEmpty()) {
      set.cases++;
      set.digest.add(theCase);
      for (ScoredAnswer answer : scorer.scores()) {
        ScoredAnswer shown = hidden ? answer.hidden() : answer;
        set.add(theCase, shown);
        total.add(shown);
      }
    }
    return errors;
  }
}
