package dev.solvi.engine.internal.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.Response;
import dev.solvi.engine.internal.rules.RuleTrace;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.PlainJson;
import java.time.ZonedDateTime;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/** Turns answers by question into the forms that files and stores have, and back. */
public final class AnswerMaps {
  private AnswerMaps() {}

  public static Map<String, AnswerValue> of(Response response) {
    var answers = new LinkedHashMap<String, AnswerValue>();
    response.answers().forEach((question, answer) -> answers.put(question, AnswerValue.of(answer)));
    return answers;
  }

  /** Returns the members of an object; none for any other value. */
  public static Map<String, AnswerValue> of(JsonNode object) {
    var answers = new LinkedHashMap<String, AnswerValue>();
    Json.members(object)
        .forEach(member -> answers.put(member.getKey(), AnswerValue.of(member.getValue())));
    return answers;
  }

  public static ObjectNode toJson(
      Map<String, AnswerValue> answers, Function<AnswerValue, JsonNode> spelling) {
    ObjectNode object = Json.object();
    answers.forEach((question, answer) -> object.set(question, spelling.apply(answer)));
    return object;
  }

  /** Returns an outcome that has answers as a decision of the named system, for a store. */
  public static Response toResponse(
      String system, ZonedDateTime time, Query query, Outcome outcome) {
    Response own = outcome.response();
    if (own != null) {
      return own;
    }
    Response decision =
        query.notedIn(
            Response.of(
                system,
                time,
                PlainJson.map(query.state()),
                PlainJson.map(toJson(outcome.answers(), AnswerWords::inFiles))));
    RuleTrace rules = outcome.rules();
    return rules == null ? decision : decision.noted(RuleTrace.NOTE, rules.note());
  }
}
