package dev.solvi.regions.internal.decision;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.Status;
import dev.solvi.engine.internal.model.AnswerMaps;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.bind.WriteCondition;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.TypedText;
import dev.solvi.internal.json.ValueMatcher;
import java.util.ArrayList;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** The result of executing the code on one input, as opposed to interpreting it. */
public sealed interface ConcreteResult {
  /** Returns the form in which the JSON reports show it. */
  JsonNode json();

  /** Returns the exception's properties, the writes and the changes, each if there are any. */
  default ObjectNode details() {
    return Json.object();
  }

  static ObjectNode detailsOf(Outcome outcome) {
    return AnswerMaps.toJson(outcome.answers(), AnswerValue::value)
        .retain(
            MethodAnswers.EXCEPTION,
            MethodAnswers.ARGUMENTS,
            MethodAnswers.WRITES,
            MethodAnswers.CHANGED);
  }

  private static String describe(ObjectNode details) {
    JsonNode properties = details.get(MethodAnswers.EXCEPTION);
    return (properties == null ? "" : " " + JsonWriter.brief(properties))
        + effects(details).map(effect -> "; " + effect).collect(joining());
  }

  private static Stream<String> effects(ObjectNode details) {
    var effects = new ArrayList<String>();
    if (details.has(MethodAnswers.ARGUMENTS)) {
      effects.add("sets " + JsonWriter.brief(details.get(MethodAnswers.ARGUMENTS)));
    }
    if (details.has(MethodAnswers.CHANGED)) {
      effects.add("changes " + JsonWriter.brief(details.get(MethodAnswers.CHANGED)));
    }
    for (Map.Entry<String, JsonNode> collaborator :
        Json.members(details.path(MethodAnswers.WRITES))) {
      for (Map.Entry<String, JsonNode> method : Json.members(collaborator.getValue())) {
        for (JsonNode arguments : method.getValue()) {
          effects.add(
              "calls %s.%s(%s)"
                  .formatted(collaborator.getKey(), method.getKey(), JsonWriter.brief(arguments)));
        }
      }
    }
    if (details.has(WriteCondition.ORDER)) {
      var order = new StringJoiner(", ", "in the order ", "");
      details.get(WriteCondition.ORDER).forEach(call -> order.add(call.asText()));
      effects.add(order.toString());
    }
    return effects.stream();
  }

  /** Returns it without what went to collaborators and their objects. */
  default ConcreteResult withoutWrites() {
    ObjectNode rest = details().deepCopy().retain(MethodAnswers.EXCEPTION, MethodAnswers.ARGUMENTS);
    if (this instanceof Answered answered) {
      return new Answered(answered.value(), answered.status(), rest);
    }
    return this instanceof Threw threw ? new Threw(threw.type(), rest) : this;
  }

  /**
   * Whether two builds that give these differ. A call that could not be made tells nothing, but one
   * that overflows the stack or never ends differs from any answer or exception.
   */
  default boolean differsFrom(ConcreteResult other) {
    if (this instanceof Failed failed) {
      return failed.endless() && (other instanceof Answered || other instanceof Threw);
    }
    return other instanceof Failed ? other.differsFrom(this) : !agrees(other);
  }

  /** Whether a case that expects the one would pass with the other. */
  default boolean agrees(ConcreteResult other) {
    if (!ValueMatcher.EXACT.agree(details(), other.details())) {
      return false;
    }
    if (this instanceof Answered a && other instanceof Answered b) {
      return a.status() == b.status() && ValueMatcher.EXACT.agree(a.json(), b.json());
    }
    if (this instanceof Threw a && other instanceof Threw b) {
      return a.type().getName().equals(b.type().getName());
    }
    return getClass() == other.getClass() && json().equals(other.json());
  }

  /** The code returned an answer. Files spell a boolean "yes" or "no". */
  record Answered(JsonNode value, Status status, ObjectNode details) implements ConcreteResult {
    /** Returns the value as files spell it. */
    public JsonNode answer() {
      return TypedText.answer(value);
    }

    @Override
    public JsonNode json() {
      JsonNode answer = answer();
      return details.isEmpty()
          ? answer
          : Json.object().<ObjectNode>set(MethodAnswers.RESULT, answer).setAll(details);
    }

    @Override
    public String toString() {
      if (value.isNull() && !details.isEmpty()) {
        return effects(details).collect(joining("; "));
      }
      return status == Status.ABSTAIN
          ? "abstain"
          : JsonWriter.brief(value)
              + (status == Status.FORCED ? " (forced)" : "")
              + describe(details);
    }
  }

  /** The code threw an exception. */
  record Threw(Class<?> type, ObjectNode details) implements ConcreteResult {
    @Override
    public JsonNode json() {
      return Json.object().put("throws", type.getSimpleName()).setAll(details);
    }

    @Override
    public String toString() {
      return "throws " + type.getSimpleName() + describe(details);
    }
  }

  /** The input does not fit its types. */
  record Refused(String why) implements ConcreteResult {
    @Override
    public JsonNode json() {
      return Json.object().put("refused", true);
    }

    @Override
    public String toString() {
      return "refused (" + why + ")";
    }
  }

  /**
   * The call could not be made, or crashed the JVM.
   *
   * @param endless whether it overflowed the stack, or had to be stopped as it went on and on
   */
  record Failed(String why, boolean endless) implements ConcreteResult {
    public Failed(String why) {
      this(why, false);
    }

    @Override
    public JsonNode json() {
      return Json.object().put("error", why);
    }

    @Override
    public String toString() {
      return why;
    }
  }
}
