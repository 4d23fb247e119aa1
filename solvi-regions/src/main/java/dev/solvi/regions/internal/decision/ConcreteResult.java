package dev.solvi.regions.internal.decision;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.Status;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.TypedText;
import dev.solvi.internal.json.ValueMatcher;

/** The result of executing the code on one input, as opposed to interpreting it. */
public sealed interface ConcreteResult {
  /** Returns the form in which the JSON reports show it. */
  JsonNode json();

  /** Whether a case that expects the one would pass with the other. */
  default boolean agrees(ConcreteResult other) {
    if (this instanceof Answered a && other instanceof Answered b) {
      return a.status() == b.status() && ValueMatcher.EXACT.agree(a.json(), b.json());
    }
    if (this instanceof Threw a && other instanceof Threw b) {
      return a.type().getName().equals(b.type().getName());
    }
    return getClass() == other.getClass() && json().equals(other.json());
  }

  /** The code returned an answer. Files spell a boolean "yes" or "no". */
  record Answered(JsonNode value, Status status) implements ConcreteResult {
    @Override
    public JsonNode json() {
      return TypedText.answer(value);
    }

    @Override
    public String toString() {
      return status == Status.ABSTAIN
          ? "abstain"
          : JsonWriter.brief(value) + (status == Status.FORCED ? " (forced)" : "");
    }
  }

  /** The code threw an exception. */
  record Threw(Class<?> type) implements ConcreteResult {
    @Override
    public JsonNode json() {
      return Json.object().put("throws", type.getSimpleName());
    }

    @Override
    public String toString() {
      return "throws " + type.getSimpleName();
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

  /** The call could not be made, or crashed the JVM. */
  record Failed(String why) implements ConcreteResult {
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
