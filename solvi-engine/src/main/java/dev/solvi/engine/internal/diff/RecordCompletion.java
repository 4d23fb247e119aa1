package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.Response;
import dev.solvi.engine.internal.model.AnswerMaps;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.bind.VariantNames;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.diff.CallNotes;
import dev.solvi.internal.json.BeanNode;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.MapNode;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.ReservedKeys;
import dev.solvi.internal.json.SetNode;
import dev.solvi.internal.json.ValueMatcher;
import dev.solvi.internal.json.ValuePath;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Fills in the parts of an outcome that a log, or a record from before they were seen, cannot have:
 * classes, fields without a getter, an exception's properties and changes to the arguments. Each is
 * taken from another outcome, and its path is noted.
 */
final class RecordCompletion {
  private final Response recorded;
  private final Predicate<Class<?>> hasSubclasses;
  private final Map<String, AnswerValue> answers;
  private final Set<ValuePath> taken = new LinkedHashSet<>();

  /** The predicate tells the classes whose objects might have been of another without any sign. */
  RecordCompletion(Example example, Outcome source, Predicate<Class<?>> hasSubclasses) {
    this.recorded = requireNonNull(example.query().recorded());
    this.hasSubclasses = hasSubclasses;
    this.answers = new LinkedHashMap<>(example.expectation().answers());
    if (answers.containsKey(MethodAnswers.THROWS)
        == source.answers().containsKey(MethodAnswers.THROWS)) {
      completeResult(source);
      if (!CallNotes.isWhole(recorded)) {
        completeCall(source);
      }
    }
  }

  Map<String, AnswerValue> answers() {
    return answers;
  }

  /** Returns the paths of what the record lacked. */
  Set<ValuePath> taken() {
    return taken;
  }

  private void completeResult(Outcome source) {
    JsonNode result =
        source.thrown() != null
            ? NullNode.instance
            : source.whole().values().stream()
                .findFirst()
                .map(AnswerValue::value)
                .orElse(NullNode.instance);
    JsonNode then = AnswerMaps.toJson(answers, AnswerValue::value);
    JsonNode now =
        result instanceof BeanNode
            ? result
            : AnswerMaps.toJson(source.answers(), AnswerValue::value);
    String only = answers.size() == 1 ? answers.keySet().iterator().next() : "";
    // A log may have the result in one piece, and a record has it so if it was a single value.
    boolean inOnePiece =
        !now.has(only) && (only.equals(MethodAnswers.RESULT) || source.whole().containsKey(only));
    JsonNode values =
        completed(
            inOnePiece && result instanceof BeanNode ? then.get(only) : then, now, ValuePath.ROOT);
    if (!values.isObject()) {
      return;
    }
    answers.keySet().retainAll(Json.keys(values));
    for (Map.Entry<String, JsonNode> member : Json.members(values)) {
      AnswerValue how = answers.getOrDefault(member.getKey(), AnswerValue.of(member.getValue()));
      answers.put(member.getKey(), how.withValue(member.getValue()));
    }
  }

  private void completeCall(Outcome source) {
    List<String> arguments =
        source.thrown() != null
            ? List.of()
            : source.whole().keySet().stream().skip(1).toList(); // of a void method
    // The log of a void method may have what it left in its arguments as its answers.
    if (answers.keySet().stream().anyMatch(key -> Names.match(key, arguments) != null)) {
      source.answers().forEach(answers::putIfAbsent);
      return;
    }
    for (String question :
        List.of(
            MethodAnswers.EXCEPTION,
            MethodAnswers.ARGUMENTS,
            MethodAnswers.WRITES,
            MethodAnswers.CHANGED)) {
      AnswerValue answer = source.answers().get(question);
      if (answer != null && answers.putIfAbsent(question, answer) == null) {
        taken.add(ValuePath.of(question));
      }
    }
    if (!arguments.isEmpty() && !answers.containsKey(MethodAnswers.ARGUMENTS)) {
      taken.add(ValuePath.of(MethodAnswers.ARGUMENTS));
    }
  }

  private JsonNode completed(JsonNode then, JsonNode now, ValuePath place) {
    if (then.isArray() && now.isArray()) {
      return elements(then, now, place);
    } else if (then.has(ReservedKeys.VALUE)
        && now.isValueNode()
        && !CallNotes.hasEveryClass(recorded)) {
      return then.get(ReservedKeys.VALUE); // its class was recorded, and the code allows only one
    } else if (now.has(ReservedKeys.VALUE)
        && !then.has(ReservedKeys.VALUE)
        && !then.isNull()
        && !CallNotes.hasEveryClass(recorded)) {
      return members(Json.object().set(ReservedKeys.VALUE, then), now, place);
    }
    return then.isObject() && now.isObject() ? members(then, now, place) : then;
  }

  private JsonNode members(JsonNode then, JsonNode now, ValuePath place) {
    ObjectNode result = then instanceof MapNode ? new MapNode() : Json.object();
    for (Map.Entry<String, JsonNode> member : Json.members(then)) {
      String key =
          now instanceof MapNode ? member.getKey() : Names.match(member.getKey(), Json.keys(now));
      JsonNode value = member.getValue();
      result.set(
          member.getKey(),
          key == null ? value : completed(value, now.path(key), place.member(now, key)));
    }
    if (now instanceof BeanNode bean) {
      for (String key : bean.addedKeys()) {
        boolean had =
            key.equals(ReservedKeys.VARIANT)
                ? CallNotes.hasEveryClass(recorded)
                : CallNotes.isWhole(recorded);
        if (!had && Names.match(key, Json.keys(then)) == null) {
          result.set(key, bean.get(key));
          taken.add(place.member(bean, key));
        }
      }
      if (!bean.has(ReservedKeys.VARIANT)) {
        ofTheDeclaredClass(result, bean, place);
      }
    }
    return result;
  }

  /**
   * Such an object goes without its name, which a record may have all the same, or lack for
   * another's.
   */
  private void ofTheDeclaredClass(ObjectNode then, BeanNode now, ValuePath place) {
    JsonNode name = then.get(ReservedKeys.VARIANT);
    if (name != null && VariantNames.means(name.asText(), now.source())) {
      then.remove(ReservedKeys.VARIANT);
    } else if (name == null
        && !CallNotes.isWhole(recorded)
        && hasSubclasses.test(now.source())
        && !VariantNames.isNamedByJackson(now.source())) {
      taken.add(place.member(now, ReservedKeys.VARIANT));
    }
  }

  /** An element of a set is completed from the first one that it then agrees with. */
  private JsonNode elements(JsonNode then, JsonNode now, ValuePath place) {
    var left = new ArrayDeque<JsonNode>();
    now.forEach(left::add);
    return Json.withElements(
        then,
        element -> {
          for (int tried = 0;
              now instanceof SetNode
                  && tried < left.size()
                  && !ValueMatcher.EXACT.agree(
                      completed(element, left.getFirst(), place), left.getFirst());
              tried++) {
            left.addLast(left.removeFirst());
          }
          return left.isEmpty() ? element : completed(element, left.removeFirst(), place);
        });
  }
}
