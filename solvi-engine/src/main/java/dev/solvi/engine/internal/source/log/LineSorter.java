package dev.solvi.engine.internal.source.log;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonException;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.NameIndex;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells a log's decisions from its other lines, each by itself. A decision that is skipped would
 * pass unseen, so a line counts as one if it could be one that is damaged or has another shape.
 */
final class LineSorter {
  /** What a line is. */
  enum Kind {
    /** Sound or not. */
    DECISION,
    /** Such as the event of a request's arrival. */
    INPUTS_ALONE,
    OTHER
  }

  /** How deep texts are searched that hold JSON with texts that hold JSON. */
  private static final int TEXTS = 3;

  private final LogShape shape;
  private final List<String> allKeys;
  private final Set<String> stateKeys;
  private final Set<String> answerKeys;
  private final Pattern quotedKey;
  private final Pattern bareStateKey;
  private final Pattern bareAnswerKey;

  LineSorter(LogShape shape) {
    this.shape = shape;
    this.allKeys =
        Stream.concat(
                shape.state().stream(),
                shape.needsAnswers() ? shape.answers().stream() : Stream.empty())
            .filter(key -> !key.matches("\\d+"))
            .map(key -> '"' + key)
            .distinct()
            .toList();
    this.stateKeys = lastKey(shape.state(), shape.inputs());
    this.answerKeys = lastKey(shape.answers(), shape.questions());
    this.quotedKey =
        Pattern.compile("(?:" + anyOf(stateKeys) + "|" + anyOf(answerKeys) + ")\\\\*+[\"']\\s*+:");
    this.bareStateKey =
        Pattern.compile(anyOf(stateKeys) + "\\s*+[:=]\\s*+(?:\\{|[A-Z]\\w*+[\\[({])");
    this.bareAnswerKey = Pattern.compile(anyOf(answerKeys) + "\\s*+[:=]");
  }

  private static Set<String> lastKey(List<String> pointer, NameIndex ofTheWholeLine) {
    return pointer.stream()
        .filter(key -> !key.matches("\\d+"))
        .reduce((outer, inner) -> inner)
        .map(Set::of)
        .orElse(ofTheWholeLine.names());
  }

  private static String anyOf(Set<String> keys) {
    return keys.isEmpty()
        ? "(?!)"
        : keys.stream().map(Pattern::quote).collect(joining("|", "(?<!\\w)(?:", ")"));
  }

  Kind kindOf(String line, boolean isFirst) {
    if (hasEveryKey(line)) {
      return Kind.DECISION; // without parsing it on the one thread that reads
    }
    JsonInText json = JsonInText.of(line);
    if (isDamaged(json)
        || line.indexOf('\0') >= 0
        || isAnotherJsonValue(line)
        || (isFirst && JsonInText.balance(json.rest()) < 0)) {
      return Kind.DECISION;
    }
    var signs = new Signs();
    try {
      for (JsonNode object : json.objects()) {
        if (isAtThePointers(object)) {
          return Kind.DECISION;
        }
        signs.addAll(object, TEXTS);
      }
    } catch (RowException damagedOnTheWay) {
      return Kind.DECISION;
    }
    if (signs.damage || (signs.inputs && shape.mayBeBare())) {
      return Kind.DECISION;
    }
    return ((signs.inputs || signs.state) && signs.answers)
            || (signs.inputs && signs.someAnswer && shape.needsAnswers())
        ? Kind.DECISION
        : signs.inputs ? Kind.INPUTS_ALONE : Kind.OTHER;
  }

  private boolean hasEveryKey(String line) {
    for (String key : allKeys) {
      if (afterKey(line, key) < 0) {
        return false;
      }
    }
    if (shape.needsAnswers()) {
      return !shape.answers().isEmpty() && !allKeys.isEmpty();
    }
    int after = allKeys.isEmpty() ? -1 : afterKey(line, allKeys.get(allKeys.size() - 1));
    Set<String> inputs = shape.inputs().names();
    return after >= 0
        && (line.startsWith("{", after) || line.startsWith(" {", after))
        && (inputs.isEmpty() || inputs.stream().anyMatch(line::contains));
  }

  /** Returns the place after a key's colon, or -1. In JSON text, its quotes have backslashes. */
  private static int afterKey(String line, String quoteAndKey) {
    for (int at = line.indexOf(quoteAndKey); at >= 0; at = line.indexOf(quoteAndKey, at + 1)) {
      int end = at + quoteAndKey.length();
      while (line.startsWith("\\", end)) {
        end++;
      }
      if (line.startsWith("\":", end)) {
        return end + 2;
      }
    }
    return -1;
  }

  /** A list or a null is what a serialiser gave in the place of a decision. */
  private static boolean isAnotherJsonValue(String line) {
    String text = line.strip();
    try {
      return text.equals("null")
          || text.equals("{}")
          || (text.startsWith("[") && text.endsWith("]") && JsonReader.parse(text).isArray());
    } catch (JsonException plainText) {
      return false;
    }
  }

  /** Whether an object has a state or answers where a decision has them. */
  boolean isAtThePointers(JsonNode object) {
    var line = new LogLine(object, "", this);
    if (shape.couldBeAState(line.at(shape.state()))
        || (shape.mayBeBare() && shape.couldBeAState(object))) {
      return true;
    }
    JsonNode answers = line.at(shape.answers());
    return shape.answers().isEmpty()
        ? LogShape.hasMost(shape.questions(), answers)
        : !answers.isMissingNode();
  }

  private boolean isDamaged(JsonInText json) {
    return json.isCutOff() || namesADecision(json.rest());
  }

  /** Whether text that is no JSON has the keys of a decision. */
  private boolean namesADecision(String text) {
    return !text.isEmpty()
        && (quotedKey.matcher(text).find()
            || (bareStateKey.matcher(text).find() && bareAnswerKey.matcher(text).find()));
  }

  /**
   * Returns a text's one object that is wanted, or a missing node.
   *
   * @throws RowException if there are several, or the text around them may be a damaged decision
   */
  JsonNode theOnly(JsonInText json, Predicate<JsonNode> wanted) {
    if (isDamaged(json)) {
      throw json.damage();
    }
    JsonNode found = MissingNode.getInstance();
    for (JsonNode object : json.objects()) {
      if (wanted.test(object)) {
        if (!found.isMissingNode()) {
          throw new RowException(
              "the line has more than one decision; jq -c . puts each on a line of its own");
        }
        found = object;
      }
    }
    return found;
  }

  /** What a line has of a decision, at whatever depth. */
  private final class Signs {
    private boolean state;
    private boolean inputs;
    private boolean answers;
    private boolean damage;

    /** Too little to tell a decision by itself, but enough beside its inputs. */
    private boolean someAnswer;

    private void addKeysOf(JsonNode object) {
      ObjectNode flattened = Json.object();
      for (Map.Entry<String, JsonNode> member : Json.members(object)) {
        String key = member.getKey().substring(member.getKey().lastIndexOf('.') + 1);
        String word = key.toLowerCase(Locale.ROOT);
        flattened.set(key, member.getValue());
        state |= member.getValue().isArray() && LogWords.STATE.contains(word);
        someAnswer |=
            !member.getValue().isNull()
                && shape.inputs().match(key) == null
                && (LogWords.ANSWER.contains(word)
                    || (shape.questions().match(key) != null && !LogWords.OTHER.contains(word)));
      }
      inputs |= LogShape.hasMost(shape.inputs(), flattened);
    }

    void addAll(JsonNode value, int texts) {
      if (value.isObject()) {
        addKeysOf(value);
        inputs |= LogShape.hasMost(shape.inputs(), value);
        answers |= LogShape.hasMost(shape.questions(), value);
        state |= stateKeys.stream().anyMatch(key -> value.path(key).isObject());
        answers |= !shape.answers().isEmpty() && answerKeys.stream().anyMatch(value::has);
      } else if (value.isTextual() && texts > 0 && value.textValue().indexOf('{') >= 0) {
        JsonInText json = JsonInText.of(value.textValue());
        damage |= namesADecision(json.rest());
        json.objects().forEach(object -> addAll(object, texts - 1));
      }
      value.forEach(child -> addAll(child, texts));
    }
  }
}
