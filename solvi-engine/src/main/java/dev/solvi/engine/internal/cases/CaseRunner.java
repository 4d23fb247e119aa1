package dev.solvi.engine.internal.cases;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.compare.CaseVerdict;
import dev.solvi.engine.internal.model.AnswerWords;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.StackTraces;
import dev.solvi.engine.internal.report.SuiteTestStatus;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.GuardedSubject;
import dev.solvi.engine.internal.subject.UnsetInputs;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes the result of each case of one file. Only a full heap or a failing store gets past it. */
public final class CaseRunner {
  private final GuardedSubject subject;
  private final String system;
  private final CaseListener listener;
  private final Set<Integer> seenKeys = new HashSet<>();

  /** The system is the subject's name in stores. */
  public CaseRunner(GuardedSubject subject, String system, CaseListener listener) {
    this.subject = subject;
    this.system = system;
    this.listener = listener;
  }

  public CaseResult run(Example theCase, CrashGuard crashGuard) {
    long start = System.nanoTime();
    Outcome outcome = listener.decide(theCase, subject, system, crashGuard);
    CaseVerdict compared = CaseVerdict.of(theCase, outcome, subject.schema());
    var unreplayed = new ArrayList<String>(0);
    for (String problem : subject.replay(theCase.query(), outcome)) {
      unreplayed.add("the trace does not replay: " + problem);
    }
    CaseVerdict verdict = compared.withUnmet(unreplayed);
    listener.judged(theCase, verdict);
    return result(theCase, outcome, verdict, System.nanoTime() - start);
  }

  /**
   * Looking for misspelt keys is slow, so a case that passes is spared it if its keys are not new.
   */
  private static int hashOfKeys(JsonNode value) {
    int hash = 0;
    for (Map.Entry<String, JsonNode> member : Json.members(value)) {
      hash = 31 * hash + member.getKey().hashCode();
      hash += member.getValue().isObject() ? hashOfKeys(member.getValue()) : 0;
    }
    return hash;
  }

  private CaseResult result(Example theCase, Outcome outcome, CaseVerdict verdict, long nanos) {
    JsonNode state = theCase.query().state();
    var problems = new ArrayList<>(verdict.problems());
    var notes = new ArrayList<>(outcome.notes());
    if (outcome instanceof Outcome.Threw threw
        && theCase.expectation().exception() == null
        && isARefusal(threw.thrown())) {
      notes.add(
          "if it is right to refuse, expect \"throws\": \""
              + threw.thrown().getClass().getSimpleName()
              + "\" in the place of the answers");
    }
    List<String> unset =
        verdict.passed()
            ? List.of()
            : UnsetInputs.behind(outcome.thrown(), subject.schema(), state);
    if (!unset.isEmpty()) {
      notes.add(
          "the code got null for "
              + Names.list(unset)
              + ", as the case has an empty cell or no key for it");
    }
    boolean newKeys = seenKeys.add(hashOfKeys(state));
    if (verdict.passed()
        ? newKeys
        : !(outcome instanceof Outcome.Refused refused && refused.problem().suggestsAKey())) {
      (verdict.passed() ? notes : problems).addAll(subject.schema().nearMisses(state));
    }
    var answers = new ArrayList<CaseResult.Reported>();
    if (outcome.thrown() == null) {
      for (var entry : outcome.answers().entrySet()) {
        AnswerValue answer = entry.getValue();
        answers.add(
            new CaseResult.Reported(entry.getKey(), AnswerWords.inFiles(answer), answer.status()));
      }
    }
    Throwable thrown = verdict.passed() ? null : verdict.thrown();
    return new CaseResult(
        theCase.index(),
        theCase.line(),
        theCase.name(),
        verdict.passed()
            ? SuiteTestStatus.PASSED
            : verdict.errors().isEmpty() ? SuiteTestStatus.FAILED : SuiteTestStatus.ERROR,
        problems,
        notes,
        thrown == null ? List.of() : StackTraces.stackTrace(thrown),
        answers,
        nanos,
        null);
  }

  /** Whether the code seems to have thrown it on purpose. No case should expect a crash. */
  private static boolean isARefusal(Throwable thrown) {
    return thrown instanceof IllegalArgumentException
        || thrown instanceof IllegalStateException
        || (thrown instanceof Exception && !thrown.getClass().getName().startsWith("java."));
  }

  /** Reports a badly written case at the line of its first flaw. */
  public static CaseResult flawed(Example theCase) {
    int line = theCase.flaws().get(0).line();
    List<String> problems =
        theCase.flaws().stream()
            .map(
                flaw -> flaw.message() + (flaw.line() == line ? "" : " (line " + flaw.line() + ")"))
            .toList();
    return new CaseResult(
        theCase.index(),
        line,
        theCase.name(),
        SuiteTestStatus.ERROR,
        problems,
        List.of(),
        List.of(),
        List.of(),
        0,
        null);
  }
}
