package dev.solvi.engine.internal.calls;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.calls.RecordedCall;
import dev.solvi.internal.json.ReservedKeys;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the objects of one record, or one case, by the numbers that refer to them. */
final class NumberedNodes {
  private final Map<Integer, JsonNode> given = new HashMap<>();
  private final Set<Integer> passed = new HashSet<>();
  private final Set<JsonNode> due = Collections.newSetFromMap(new IdentityHashMap<>(0));

  NumberedNodes(List<RecordedCall> calls, JsonNode givenAnswers) {
    var all = new ArrayList<>(calls);
    givenAnswers.findValues(GivenAnswers.CALL).forEach(json -> all.add(new RecordedCall(json)));
    for (RecordedCall call : all) {
      call.arguments().findParents(ReservedKeys.ID).forEach(json -> passed.add(numberOf(json)));
      Stream.of(call.result(), call.sets(), call.json().path(RecordedCall.THROWS))
          .forEach(this::addAllIn);
    }
    for (JsonNode answer : givenAnswers) {
      for (JsonNode turn :
          answer.has(GivenAnswers.IN_TURN) ? answer.get(GivenAnswers.IN_TURN) : List.of(answer)) {
        if (!turn.has(GivenAnswers.CALL)) {
          addAllIn(turn);
        }
      }
    }
  }

  private void addAllIn(JsonNode tree) {
    tree.findParents(ReservedKeys.ID).stream()
        .filter(json -> !json.has(ReservedKeys.SAME)) // it could refer to itself
        .forEach(json -> given.putIfAbsent(numberOf(json), json));
  }

  private static int numberOf(JsonNode json) {
    return json.get(ReservedKeys.ID).asInt();
  }

  /** Returns an object that a collaborator gave; null for one that the code made. */
  @Nullable JsonNode given(int number) {
    return given.get(number);
  }

  /** Whether a list holds an object that the code has yet to make and pass to a collaborator. */
  boolean awaitsAnArgument(JsonNode list, IntPredicate isThere) {
    return !passed.isEmpty()
        && !due.contains(list)
        && list.findValues(ReservedKeys.SAME).stream()
            .mapToInt(JsonNode::asInt)
            .anyMatch(number -> passed.contains(number) && !isThere.test(number));
  }

  void stopWaitingFor(JsonNode list) {
    due.add(list);
  }
}
