package dev.solvi.engine.internal.model;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.Response;
import dev.solvi.Safeguard;
import dev.solvi.Step;
import dev.solvi.engine.internal.rules.RuleTrace;
import dev.solvi.internal.bind.BindException;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.diff.AnswerValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All that comes out of one decision. */
public sealed interface Outcome {
  /** Returns the answers by question. An exception is the one answer to {@code (throws)}. */
  default Map<String, AnswerValue> answers() {
    return Map.of();
  }

  /**
   * Returns what a case may name besides: first a structured result in one piece, under the name of
   * its method, and then what a void method has left in its arguments.
   */
  default Map<String, AnswerValue> whole() {
    return Map.of();
  }

  /** Returns the decision with its trace, if the subject keeps one. */
  default @Nullable Response response() {
    return null;
  }

  /** Returns how it went through decision tables, if the subject has any. */
  default @Nullable RuleTrace rules() {
    return null;
  }

  /** Returns what the user's code threw, whether in the call or on the way to it. */
  default @Nullable Throwable thrown() {
    return null;
  }

  /** Returns the time stamps and ids that the run made. */
  default FreshValues fresh() {
    return FreshValues.NONE;
  }

  /** Returns this outcome with what its run made afresh, if it has anything to compare. */
  default Outcome with(FreshValues made) {
    return made.isEmpty()
        ? this
        : this instanceof Answered answered
            ? new Answered(
                answered.answers(), answered.whole(), answered.response(), made, answered.rules())
            : this instanceof Threw threw ? new Threw(threw.thrown(), threw.details(), made) : this;
  }

  default boolean isAnswered() {
    return this instanceof Answered;
  }

  default List<Step> steps() {
    Response response = response();
    return response == null ? List.of() : response.trace().steps();
  }

  /** Returns every safeguard that fired. */
  default Set<Safeguard> safeguards() {
    Response response = response();
    return response == null ? Set.of() : response.safeguards();
  }

  /** Returns what went wrong in the steps without failing the decision. */
  default List<String> notes() {
    var notes = new ArrayList<String>(0);
    for (Step step : steps()) {
      step.exception()
          .ifPresent(thrown -> notes.add(step.name() + " threw " + StackTraces.describe(thrown)));
      if (step.outcome() == Step.Outcome.UNAVAILABLE) {
        notes.add(step.name() + " is external and was not called; set it in \"given\"");
      }
    }
    return notes;
  }

  /** The subject answered. */
  record Answered(
      Map<String, AnswerValue> answers,
      Map<String, AnswerValue> whole,
      @Nullable Response response,
      FreshValues fresh,
      @Nullable RuleTrace rules)
      implements Outcome {
    public Answered(
        Map<String, AnswerValue> answers,
        Map<String, AnswerValue> whole,
        @Nullable Response response,
        FreshValues fresh) {
      this(answers, whole, response, fresh, null);
    }

    public Answered(
        Map<String, AnswerValue> answers,
        Map<String, AnswerValue> whole,
        @Nullable Response response) {
      this(answers, whole, response, FreshValues.NONE);
    }

    public static Answered of(Response response) {
      return new Answered(AnswerMaps.of(response), Map.of(), response);
    }

    /**
     * Takes each member of an object for an answer, and any other result for the answer to its
     * name.
     */
    public static Answered of(String name, JsonNode result) {
      Map<String, AnswerValue> members = AnswerMaps.of(result);
      Map<String, AnswerValue> whole = Map.of(name, AnswerValue.of(result));
      return new Answered(members.isEmpty() ? whole : members, whole, null);
    }
  }

  /**
   * A service replied.
   *
   * @param status of HTTP
   * @param body null if it is not JSON
   * @param excerpt the start of the body, or else what it is
   */
  record Served(int status, @Nullable Answered body, String excerpt) implements Outcome {
    public boolean isSuccess() {
      return status / 100 == 2;
    }

    @Override
    public Map<String, AnswerValue> answers() {
      return body == null ? Map.of() : body.answers();
    }

    @Override
    public String toString() {
      return "HTTP " + status + " with " + excerpt;
    }
  }

  /**
   * The subject threw.
   *
   * @param details further answers: the exception's own properties, and changes to the arguments
   */
  record Threw(Throwable thrown, Map<String, AnswerValue> details, FreshValues fresh)
      implements Outcome {
    public Threw(Throwable thrown, Map<String, AnswerValue> details) {
      this(thrown, details, FreshValues.NONE);
    }

    public Threw(Throwable thrown) {
      this(thrown, Map.of());
    }

    @Override
    public Map<String, AnswerValue> answers() {
      Map<String, AnswerValue> answers = AnswerMaps.of(MethodAnswers.thrown(thrown));
      answers.putAll(details);
      return answers;
    }

    /** Lets a case name the exception's properties as it would a result's. */
    @Override
    public Map<String, AnswerValue> whole() {
      AnswerValue properties = details.get(MethodAnswers.EXCEPTION);
      return properties == null ? Map.of() : AnswerMaps.of(properties.value());
    }
  }

  /** The state does not fit the subject's parameters, or a constructor of theirs threw at it. */
  record Refused(BindException problem) implements Outcome {
    @Override
    public @Nullable Throwable thrown() {
      return problem.refusal().orElse(null);
    }

    @Override
    public Map<String, AnswerValue> answers() {
      return problem.refusal().map(thrown -> new Threw(thrown).answers()).orElse(Map.of());
    }
  }

  /**
   * No decision was made, so there is nothing to compare.
   *
   * @param problem for people; it may quote the input, unless the reason is a crash or the time
   */
  record Failed(Reason reason, String problem, @Nullable Throwable thrown) implements Outcome {
    /** Why not. */
    public enum Reason {
      /** This same decision ended an earlier JVM, or outlasted its time limit there. */
      CRASHED,
      /** The code reads a clock, and the query has no time. */
      NO_TIME,
      /** The subject cannot be asked in this way, or its result cannot be read. */
      UNUSABLE,
      /** The result cannot be seen into. The problem names only its type. */
      OPAQUE,
      /** It was about to use a live system. The problem quotes no value, and says what to do. */
      LIVE,
      /** A collaborator has no answer to a call. The problem quotes no recorded value. */
      UNANSWERED,
      /** The stack overflowed, or something else escaped the subject. */
      ERROR
    }
  }
}
