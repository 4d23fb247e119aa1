package dev.solvi.engine.internal.compare;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.model.AnswerWords;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Expectation;
import dev.solvi.engine.internal.model.Mismatch;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a case went, with every problem in words.
 *
 * @param mismatches between the case and the outcome
 * @param unmet expectations that the subject does not meet
 * @param errors what kept the case from being compared: an exception, or a mistake in the case
 * @param thrown the exception that a problem speaks of
 */
public record CaseVerdict(
    List<Mismatch> mismatches,
    List<String> unmet,
    List<String> errors,
    @Nullable Throwable thrown) {
  public static CaseVerdict of(Example theCase, Outcome outcome, SubjectSchema schema) {
    Expectation expected = theCase.expectation();
    if (outcome instanceof Outcome.Failed failed) {
      return error(failed.problem(), failed.thrown());
    }
    if (outcome instanceof Outcome.Served served) {
      return ofService(theCase, served, schema);
    }
    if (expected.httpStatus() != null) {
      return error(
          "a number in \"status\" is an HTTP status, which needs a file with a \"url\"", null);
    }
    // A record that validates in its constructor throws before the method can, and that counts.
    if (outcome instanceof Outcome.Refused refused
        && (refused.thrown() == null || expected.exception() == null)) {
      return error("the state does not fit: " + refused.problem().getMessage(), refused.thrown());
    }
    return compared(theCase, outcome, schema);
  }

  private static CaseVerdict error(String problem, @Nullable Throwable thrown) {
    return new CaseVerdict(List.of(), List.of(), List.of(problem), thrown);
  }

  private static CaseVerdict ofService(
      Example theCase, Outcome.Served reply, SubjectSchema schema) {
    Expectation expected = theCase.expectation();
    String error = ServiceReplies.error(expected, reply);
    if (error != null) {
      return error(error, null);
    }
    Integer wanted = expected.httpStatus();
    boolean otherStatus = wanted != null && wanted != reply.status();
    Outcome.Answered body = reply.body();
    return otherStatus || body == null
        ? new CaseVerdict(
            List.of(),
            otherStatus ? List.of("expected HTTP " + wanted + ", got " + reply) : List.of(),
            List.of(),
            null)
        : compared(theCase, body, schema);
  }

  private static CaseVerdict compared(Example theCase, Outcome outcome, SubjectSchema schema) {
    List<Mismatch> mismatches = OutcomeComparer.compare(theCase, outcome, schema);
    var unmet = new ArrayList<String>(0);
    var errors = new ArrayList<String>(0);
    for (Mismatch mismatch : mismatches) {
      String text = MismatchText.of(mismatch, theCase, outcome, schema);
      boolean unforeseen =
          mismatch.aspect() == Mismatch.Aspect.EXCEPTION && mismatch.expected() == null;
      if (mismatch.aspect() != Mismatch.Aspect.MISSING && !unforeseen) {
        unmet.add(text);
      } else if (!errors.contains(text)) {
        errors.add(text);
      }
    }
    return new CaseVerdict(mismatches, unmet, errors, outcome.thrown());
  }

  public boolean passed() {
    return unmet.isEmpty() && errors.isEmpty();
  }

  /** Returns the errors, and then the unmet expectations. */
  public List<String> problems() {
    return errors.isEmpty() ? unmet : Stream.concat(errors.stream(), unmet.stream()).toList();
  }

  public CaseVerdict withUnmet(List<String> more) {
    return more.isEmpty()
        ? this
        : new CaseVerdict(
            mismatches, Stream.concat(unmet.stream(), more.stream()).toList(), errors, thrown);
  }

  /** Returns the answers that would meet the case, by its own keys and in its own spelling. */
  public Map<String, JsonNode> corrections(Example theCase) {
    var corrections = new HashMap<String, JsonNode>();
    Set<String> keys = theCase.expectation().answers().keySet();
    for (Mismatch mismatch : mismatches) {
      if (mismatch.aspect() == Mismatch.Aspect.VALUE) {
        corrections.put(
            requireNonNullElse(Names.match(mismatch.question(), keys), mismatch.question()),
            AnswerWords.spelledLike(
                mismatch.expectedValue(),
                Json.orNull(AnswerWords.inFiles(requireNonNull(mismatch.actual())))));
      }
    }
    return corrections;
  }
}
