package dev.solvi.engine.internal.source.casefile;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.Safeguard;
import dev.solvi.Status;
import dev.solvi.engine.internal.model.EnumWords;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.StackTraces;
import dev.solvi.engine.internal.subject.Subject;
import dev.solvi.internal.bind.BindException;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.PlainJson;
import dev.solvi.internal.json.TypedText;
import dev.solvi.internal.json.ValueMatcher;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares a reply with what a case expects, and collects every problem. */
public final class OutcomeComparer {

  /**
   * What was found.
   *
   * @param unmet expectations that the subject does not meet
   * @param errors what kept the case from being compared: an exception, or a mistake in the case
   * @param corrections the actual answers in the place of unmet ones, by the key as written
   * @param thrown the exception that a problem speaks of
   */
  public record Findings(
      List<String> unmet,
      List<String> errors,
      Map<String, JsonNode> corrections,
      @Nullable Throwable thrown) {
    public static Findings error(String problem, @Nullable Throwable thrown) {
      return new Findings(List.of(), List.of(problem), Map.of(), thrown);
    }
  }

  private final Example theCase;
  private final Expectation expected;
  private final Subject subject;
  private final List<String> unmet = new ArrayList<>(0);
  private final List<String> errors = new ArrayList<>(0);
  private final Map<String, JsonNode> corrections = new HashMap<>();
  private boolean served;

  private OutcomeComparer(Example theCase, Subject subject) {
    this.theCase = theCase;
    this.expected = theCase.expectation();
    this.subject = subject;
  }

  public static Findings judge(Example theCase, Subject subject, Outcome reply) {
    var judge = new OutcomeComparer(theCase, subject);
    Throwable thrown = null;
    if (reply instanceof Outcome.Served served) {
      judge.service(served);
    } else if (theCase.expectation().httpStatus() != null) {
      judge.errors.add(
          "a number in \"status\" is an HTTP status, which needs a file with a \"url\"");
    } else if (reply instanceof Outcome.Answered answered) {
      judge.answers(answered);
    } else if (reply instanceof Outcome.Threw threw) {
      thrown = threw.exception();
      judge.exception(thrown);
    } else if (reply instanceof Outcome.Refused refused) {
      thrown = refused.problem().refusal().orElse(null);
      judge.refusal(refused.problem());
    }
    return new Findings(judge.unmet, judge.errors, judge.corrections, thrown);
  }

  private void service(Outcome.Served reply) {
    Integer wanted = expected.httpStatus();
    Outcome.Answered body = reply.body();
    String error = ServiceReplies.error(expected, reply);
    if (error != null) {
      errors.add(error);
    } else if (wanted != null && wanted != reply.status()) {
      unmet.add("expected HTTP " + wanted + ", got " + reply);
    } else if (body != null) {
      served = true;
      answers(ServiceReplies.withInnerMembers(body, expected));
    }
  }

  private void exception(Throwable thrown) {
    if (expected.exception() == null) {
      errors.add("threw " + StackTraces.describe(thrown));
    } else if (!StackTraces.isA(thrown, expected.exception())) {
      unmet.add(
          "expected " + expected.exception() + ", but it threw " + StackTraces.describe(thrown));
    }
  }

  /** A record that validates in its constructor throws before the method can, and that counts. */
  private void refusal(BindException problem) {
    Throwable thrown = problem.refusal().orElse(null);
    if (thrown != null && expected.exception() != null) {
      exception(thrown);
    } else {
      errors.add("the state does not fit: " + problem.getMessage());
    }
  }

  private void answers(Outcome.Answered reply) {
    if (expected.exception() != null) {
      ObjectNode answers = Json.object();
      reply.answers().forEach((question, ruling) -> answers.set(question, ruling.value()));
      unmet.add(
          "expected "
              + expected.exception()
              + ", but nothing was thrown; it answered "
              + JsonWriter.brief(answers));
    }
    each(expected.answers(), reply, this::answer);
    each(expected.statuses(), reply, this::status);
    each(
        expected.safeguards(),
        reply,
        (question, wanted, ruling) -> safeguards(question + ": ", wanted, ruling.safeguards()));
    each(expected.tolerance().byQuestion(), reply, (question, distance, ruling) -> {});
    if (expected.allSafeguards() != null) {
      safeguards("", expected.allSafeguards(), reply.safeguards());
    }
    reply.replay().get().forEach(problem -> unmet.add("the trace does not replay: " + problem));
  }

  private interface Comparison<T> {
    void compare(String question, T wanted, Outcome.Ruling ruling);
  }

  private <T> void each(Map<String, T> wanted, Outcome.Answered reply, Comparison<T> comparison) {
    wanted.forEach(
        (written, value) -> {
          String question = Names.match(written, reply.answers().keySet());
          Map<String, Outcome.Ruling> rulings = question != null ? reply.answers() : reply.whole();
          question = question != null ? question : Names.match(written, rulings.keySet());
          if (question != null) {
            comparison.compare(question, value, requireNonNull(rulings.get(question)));
          } else {
            unknown(written, reply);
          }
        });
  }

  private void unknown(String written, Outcome.Answered reply) {
    String what =
        theCase.query().questions().isEmpty()
            ? "is no question"
            : "is not among the questions in \"ask\"";
    String problem =
        "\"" + written + "\" " + what + Names.advice(written, reply.answers().keySet());
    if (!errors.contains(problem)) {
      errors.add(problem);
    }
  }

  private void answer(String question, JsonNode written, Outcome.Ruling ruling) {
    // A service does not tell whether the word is among its answers.
    boolean abstention =
        "abstain".equals(written.textValue())
            && (served ? ruling.status() == Status.ABSTAIN : subject.abstainsByName(question));
    ValueMatcher.Difference mismatch =
        expected
            .agreement(question)
            .mismatch(abstention ? NullNode.instance : written, ruling.value());
    if (mismatch != null) {
      correct(question, written, ruling.value());
      boolean bare = isWord(mismatch.written()) || isWord(mismatch.actual());
      bare &= canStandBare(mismatch.written()) && canStandBare(mismatch.actual());
      String wanted = abstention ? "abstain" : show(mismatch.written(), bare);
      String got =
          ruling.status() == Status.ABSTAIN
              ? "no answer"
              : show(spelledLike(mismatch.written(), mismatch.actual()), bare);
      unmet.add(
          question + mismatch.path() + ": expected " + wanted + ", got " + got + because(ruling));
    }
  }

  private void correct(String question, JsonNode written, JsonNode actual) {
    corrections.put(
        requireNonNullElse(Names.match(question, expected.answers().keySet()), question),
        spelledLike(written, actual));
  }

  /** Keeps to true and false where the case wrote those. */
  private static JsonNode spelledLike(JsonNode written, JsonNode actual) {
    return written.isBoolean()
            && actual instanceof TypedText text
            && text.source() instanceof Boolean yes
        ? PlainJson.tree(yes)
        : actual;
  }

  private void status(String question, Status wanted, Outcome.Ruling ruling) {
    if (wanted != ruling.status()) {
      unmet.add(
          question
              + ": expected the status "
              + EnumWords.of(wanted)
              + ", got "
              + EnumWords.of(ruling.status())
              + because(ruling));
    }
  }

  private void safeguards(String prefix, Set<Safeguard> wanted, Set<Safeguard> fired) {
    if (!wanted.equals(fired)) {
      unmet.add(
          prefix
              + "expected the safeguards "
              + EnumWords.of(wanted)
              + ", got "
              + EnumWords.of(fired));
    }
  }

  private static String because(Outcome.Ruling ruling) {
    return ruling.reason().isEmpty() ? "" : " (" + ruling.reason() + ")";
  }

  /** Quotes are dropped only where they cannot be the difference, as they are for "5" and 5. */
  private static boolean canStandBare(JsonNode value) {
    return value.isNull() || isWord(value);
  }

  private static boolean isWord(JsonNode value) {
    return value.isTextual() && value.textValue().matches("(?!null$)\\p{L}[\\w -]{0,40}(?<! )");
  }

  private static String show(JsonNode value, boolean bare) {
    if (value.isMissingNode()) {
      return "no such key";
    }
    if (value.isTextual() && value.textValue().length() <= 120) {
      return bare ? value.textValue() : '"' + value.textValue() + '"';
    }
    return JsonWriter.brief(value);
  }
}
