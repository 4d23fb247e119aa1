package dev.solvi.engine.internal.vary;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.calls.Collaborators;
import dev.solvi.engine.internal.calls.GivenAnswers;
import dev.solvi.engine.internal.calls.GivenKey;
import dev.solvi.engine.internal.subject.InputType;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.calls.RecordedCall;
import dev.solvi.internal.calls.WatchedMethod;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.ReservedKeys;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says what collaborators may plausibly answer, and where a state has those answers. */
public record ReadSlots(Collaborators collaborators, List<WatchedMethod> reads) {

  static final ReadSlots NONE = new ReadSlots(Collaborators.NONE, List.of());

  /**
   * One answer.
   *
   * @param failures the exceptions that its method declares, as {@code given} has them
   */
  record Read(String key, StatePath place, InputType type, List<JsonNode> failures) {}

  /** Whether an answer is an exception, a recorded call, or stands for an object elsewhere. */
  static boolean isNoValue(JsonNode answer) {
    return answer.has(GivenAnswers.THROWS)
        || answer.has(GivenAnswers.CALL)
        || answer.has(ReservedKeys.SAME)
        || answer.has(ReservedKeys.LAZY);
  }

  /** Returns the answers in a state, each turn on its own. */
  List<Read> in(JsonNode state) {
    var found = new ArrayList<Read>(0);
    for (Map.Entry<String, JsonNode> member : Json.members(state.path(StatePath.READS))) {
      String key = member.getKey();
      StatePath place = StatePath.ofRead(key);
      JsonNode turns = member.getValue().path(GivenAnswers.IN_TURN);
      for (int i = 0; i < turns.size(); i++) {
        add(key, place.then(GivenAnswers.IN_TURN).then(i), turns.get(i), found);
      }
      if (turns.isMissingNode() && !key.equals(GivenAnswers.WATCHED)) {
        add(key, place, member.getValue(), found);
      }
    }
    return found;
  }

  private void add(String key, StatePath place, JsonNode answer, List<Read> found) {
    WatchedMethod method = methodOf(key);
    if (!answer.has(GivenAnswers.CALL)) {
      found.add(new Read(key, place, typeOf(key), failuresOf(method)));
    } else if (method != null
        && reads.contains(method)
        && answer.get(GivenAnswers.CALL).has(RecordedCall.RETURNS)) {
      found.add(
          new Read(
              key,
              place.then(GivenAnswers.CALL).then(RecordedCall.RETURNS),
              typeOf(key),
              List.of()));
    }
  }

  private @Nullable WatchedMethod methodOf(String key) {
    String call = GivenKey.parse(key).call();
    return Stream.concat(reads.stream(), collaborators.methods(call).stream())
        .filter(method -> method.name().equals(call))
        .findFirst()
        .orElse(null);
  }

  /** Whether the call with this key gives nothing that could be varied. */
  boolean isVoid(String key) {
    WatchedMethod method = methodOf(key);
    return method != null && method.givesNothing();
  }

  InputType typeOf(String key) {
    WatchedMethod method = methodOf(key);
    if (method == null) {
      JavaType field = collaborators.fieldType(key);
      return field == null ? InputType.UNKNOWN : InputType.of(field, false);
    }
    Method declared = method.method();
    JavaType returned = Types.of(declared.getGenericReturnType());
    boolean nullable =
        Types.isOptional(returned)
            || (!returned.isContainerType() && Types.isOptional(returned.containedTypeOrUnknown(0)))
            || InputType.saysNullable(declared.getAnnotations())
            || InputType.saysNullable(declared.getAnnotatedReturnType().getAnnotations());
    return InputType.of(method.result(), nullable);
  }

  private static List<JsonNode> failuresOf(@Nullable WatchedMethod method) {
    return Stream.ofNullable(method)
        .flatMap(each -> Stream.of(each.method().getExceptionTypes()))
        .filter(type -> !Modifier.isAbstract(type.getModifiers()))
        .<JsonNode>map(type -> Json.object().put(GivenAnswers.THROWS, type.getName()))
        .toList();
  }
}
