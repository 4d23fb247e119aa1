package dev.solvi.engine.internal.calls;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.Response;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.bind.WriteCondition;
import dev.solvi.internal.calls.CallEffect;
import dev.solvi.internal.calls.RecordedCall;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.ReservedKeys;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The answer {@code (writes)}: by collaborator and method, a list with the arguments of each call.
 * A record has only the calls, so that what counts as a write can be said afterwards.
 */
public final class Writes {
  private final Collaborators collaborators;
  private final ObjectNode json = Json.object();

  Writes(Collaborators collaborators) {
    this.collaborators = collaborators;
  }

  public static boolean isCompared(CallEffect effect) {
    return effect != CallEffect.READ && effect != CallEffect.NONE;
  }

  /** Adds a call. A lone argument stands for itself, and several stand by name. */
  void add(String call, JsonNode arguments) {
    ObjectNode named = Json.object();
    List<String> names =
        arguments.size() < 2 ? List.of() : collaborators.parameterNames(call, arguments.size());
    for (int i = 0; i < names.size(); i++) {
      named.set(names.get(i), arguments.get(i));
    }
    callsOf(call).add(arguments.size() == 1 ? arguments.get(0) : named);
  }

  /** Returns the list for a method, which is there from now on. */
  ArrayNode callsOf(String call) {
    int dot = call.lastIndexOf('.');
    String name = call.substring(0, Math.max(0, dot));
    ObjectNode methods = json.get(name) instanceof ObjectNode known ? known : json.putObject(name);
    String method = call.substring(dot + 1);
    return methods.get(method) instanceof ArrayNode calls ? calls : methods.putArray(method);
  }

  ObjectNode json() {
    return json;
  }

  /**
   * Returns a live decision's answers with its writes. Where today's run has writes or changes that
   * it had not, it gets empty lists for them, so that each is a change at its own path.
   */
  public static Map<String, AnswerValue> withThoseOf(
      Response decision,
      Map<String, AnswerValue> recorded,
      Map<String, AnswerValue> today,
      ReplaySetup setup) {
    var writes = new Writes(setup.collaborators());
    for (RecordedCall call : RecordedCall.allOf(decision)) {
      if (isCompared(setup.effectOf(call.name(), call.effect()))) {
        writes.add(call.name(), withoutNumbers(call.arguments()));
      }
    }
    var answers = new LinkedHashMap<>(recorded);
    if (!writes.json.isEmpty()) {
      answers.put(MethodAnswers.WRITES, AnswerValue.of(writes.json));
    }
    for (String question : List.of(MethodAnswers.WRITES, MethodAnswers.CHANGED)) {
      AnswerValue now = today.get(question);
      AnswerValue then = answers.get(question);
      if (now != null) {
        JsonNode known = then == null ? Json.object() : then.value();
        answers.put(question, AnswerValue.of(withTheListsOf(now.value(), known)));
      }
    }
    return answers;
  }

  /** Returns a tree of lists, with an empty one wherever only the model has one. */
  static JsonNode withTheListsOf(JsonNode model, JsonNode lists) {
    if (model.isTextual()) {
      return TextNode.valueOf(WriteCondition.AS_RECORDED.text());
    } else if (!model.isObject()) {
      return lists.isMissingNode() ? Json.array() : lists;
    }
    ObjectNode all = lists instanceof ObjectNode some ? Json.object().setAll(some) : Json.object();
    Json.members(model)
        .forEach(
            each ->
                all.set(each.getKey(), withTheListsOf(each.getValue(), all.path(each.getKey()))));
    return all;
  }

  static JsonNode withoutNumbers(JsonNode arguments) {
    if (arguments.findValue(ReservedKeys.ID) == null) {
      return arguments;
    }
    JsonNode copy = arguments.deepCopy();
    copy.findParents(ReservedKeys.ID).forEach(json -> ((ObjectNode) json).remove(ReservedKeys.ID));
    return copy;
  }
}
