package dev.solvi.engine.internal.cases;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.model.EnumWords;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.StackTraces;
import dev.solvi.engine.internal.report.CaseResult;
import dev.solvi.engine.internal.source.casefile.Example;
import dev.solvi.engine.internal.source.casefile.OutcomeComparer;
import dev.solvi.engine.internal.subject.Subject;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.muting.StoreMuting;
import dev.solvi.internal.store.LedgerException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the result of each case of one file. Only a full heap or a failing store gets past it. */
public final class CaseRunner {
  private final Subject subject;
  private final String system;
  private final CaseListener witness;
  private final Set<Integer> seenKeys = new HashSet<>();

  /** The system is the subject's name in stores. */
  public CaseRunner(Subject subject, String system, CaseListener witness) {
    this.subject = subject;
    this.system = system;
    this.witness = witness;
  }

  /** Runs a case. */
  public CaseResult run(Example theCase) {
    long start = System.nanoTime();
    Outcome reply = null;
    OutcomeComparer.Findings findings;
    try {
      reply = witness.ask(theCase, subject, system);
      Outcome given = reply;
      findings = StoreMuting.during(true, () -> OutcomeComparer.judge(theCase, subject, given));
    } catch (SubjectException e) {
      findings = OutcomeComparer.Findings.error(e.getMessage(), e.getCause());
    } catch (LedgerException e) {
      throw e;
    } catch (StackOverflowError | LinkageError | AssertionError | RuntimeException e) {
      findings = OutcomeComparer.Findings.error("threw " + StackTraces.describe(e), e);
    }
    witness.judged(theCase, findings);
    // A flag that the case left set must not break the next one, or our own writing.
    Thread.interrupted();
    boolean newKeys = seenKeys.add(hashOfKeys(theCase.query().state()));
    return result(theCase, reply, findings, newKeys, System.nanoTime() - start);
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

  private CaseResult result(
      Example theCase,
      @Nullable Outcome reply,
      OutcomeComparer.Findings findings,
      boolean newKeys,
      long nanos) {
    var answers = new ArrayList<CaseResult.Reported>();
    List<String> notes = List.of();
    Outcome body = reply instanceof Outcome.Served served ? served.body() : reply;
    if (body instanceof Outcome.Answered answered) {
      answered
          .answers()
          .forEach(
              (question, ruling) ->
                  answers.add(
                      new CaseResult.Reported(
                          question,
                          JsonWriter.compact(ruling.value()),
                          EnumWords.of(ruling.status()))));
      notes = answered.notes();
    } else if (body instanceof Outcome.Threw threw
        && theCase.expectation().exception() == null
        && isARefusal(threw.exception())) {
      notes =
          List.of(
              "if it is right to refuse, expect \"throws\": \""
                  + threw.exception().getClass().getSimpleName()
                  + "\" in the place of the answers");
    }
    if (findings.errors().isEmpty() && findings.unmet().isEmpty()) {
      notes =
          newKeys
              ? Stream.concat(notes.stream(), subject.nearMisses(theCase.query().state()).stream())
                  .toList()
              : notes;
      return new CaseResult(
          theCase.index(),
          theCase.line(),
          theCase.name(),
          CaseResult.Kind.PASSED,
          List.of(),
          notes,
          List.of(),
          answers,
          nanos);
    }
    var problems = new ArrayList<>(findings.errors());
    problems.addAll(findings.unmet());
    if (!(reply instanceof Outcome.Refused refused && refused.problem().suggestsAKey())) {
      problems.addAll(subject.nearMisses(theCase.query().state()));
    }
    return new CaseResult(
        theCase.index(),
        theCase.line(),
        theCase.name(),
        findings.errors().isEmpty() ? CaseResult.Kind.FAILED : CaseResult.Kind.ERROR,
        problems,
        notes,
        findings.thrown() == null ? List.of() : StackTraces.stackTrace(findings.thrown()),
        answers,
        nanos);
  }

  /** Tells what code throws on purpose from a crash, which no case should be told to expect. */
  private static boolean isARefusal(Throwable thrown) {
    return thrown instanceof IllegalArgumentException
        || thrown instanceof IllegalStateException
        || (thrown instanceof Exception && !thrown.getClass().getName().startsWith("java."));
  }

  /** Reports a badly written case at the line of its first flaw. */
  public static CaseResult flawed(Example theCase) {
    int line = theCase.flaws().get(0).line();
    return errors(
        theCase,
        line,
        theCase.flaws().stream()
            .map(
                flaw -> flaw.message() + (flaw.line() == line ? "" : " (line " + flaw.line() + ")"))
            .toList());
  }

  static CaseResult error(Example theCase, String problem) {
    return errors(theCase, theCase.line(), List.of(problem));
  }

  private static CaseResult errors(Example theCase, int line, List<String> problems) {
    return new CaseResult(
        theCase.index(),
        line,
        theCase.name(),
        CaseResult.Kind.ERROR,
        problems,
        List.of(),
        List.of(),
        List.of(),
        0);
  }
}
