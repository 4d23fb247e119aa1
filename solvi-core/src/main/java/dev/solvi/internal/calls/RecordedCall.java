package dev.solvi.internal.calls;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.Response;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.PlainJson;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One call in the record of a decision, as {@code docs/formats.md} specifies it. */
public record RecordedCall(JsonNode json) {
  /** The note that lists a decision's calls. */
  public static final String CALLS = "solvi.calls";

  /** The note that has the type of each collaborator that was watched, by its name. */
  public static final String WATCHED = "solvi.watched";

  /** The note that says why a decision's calls are not all there. */
  public static final String INCOMPLETE = "solvi.callsIncomplete";

  public static final String WITH = "with";
  public static final String RETURNS = "returns";
  public static final String THROWS = "throws";

  /**
   * Has the fields that the collaborator has set, by the numbers of their objects, and what it has
   * put into the arguments.
   */
  public static final String SETS = "sets";

  /** Lists the keys that the recorder has left out of the maps in a result. */
  public static final String LEFT_OUT = "leftOut";

  /** Stands in that list for keys that are data themselves. */
  public static final String ANY_KEY = "*";

  public static final String UNRECORDED = "unrecorded";
  static final String LATER = "later";
  static final String THREAD = "thread";
  static final String CHANGES_BEFORE = "changesBefore";

  private static final String CALL = "call";
  private static final String TYPES = "types";
  private static final String EFFECT = "effect";
  private static final String DECLARATION = "declaration";

  /** Returns the record of a call that has yet to end. */
  static ObjectNode begun(WatchedMethod method) {
    ObjectNode json = Json.object().put(CALL, method.name()).put(TYPES, method.overload());
    if (method.effect() != CallEffect.READ) {
      json.put(EFFECT, Names.word(method.effect()));
    }
    return method.declaration().isEmpty() ? json : json.put(DECLARATION, method.declaration());
  }

  /** Returns the calls of a decision, in the order in which they began. */
  public static List<RecordedCall> allOf(Response decision) {
    var calls = new ArrayList<RecordedCall>(0);
    PlainJson.tree(decision.notes().get(CALLS)).forEach(json -> calls.add(new RecordedCall(json)));
    return calls;
  }

  /** Returns the full name of each watched collaborator's type, by that collaborator's name. */
  public static Map<String, String> watchedIn(Response decision) {
    var types = new LinkedHashMap<String, String>(0);
    Json.members(PlainJson.tree(decision.notes().get(WATCHED)))
        .forEach(member -> types.put(member.getKey(), member.getValue().asText()));
    return types;
  }

  /** Returns a name such as {@code bureau.score}. */
  public String name() {
    return json.path(CALL).asText();
  }

  public String overload() {
    return json.path(TYPES).asText();
  }

  public String declaration() {
    return json.path(DECLARATION).asText();
  }

  /** Returns what the call was taken for when it was recorded. */
  public CallEffect effect() {
    String word = json.path(EFFECT).asText();
    return word.isEmpty()
        ? CallEffect.READ
        : Stream.of(CallEffect.values())
            .filter(effect -> Names.word(effect).equals(word))
            .findFirst()
            .orElse(CallEffect.READ_AND_WRITE);
  }

  /** Returns the list of its arguments; a missing node if they could not be recorded. */
  public JsonNode arguments() {
    return json.path(WITH);
  }

  /** Returns its result, which is a missing node if it had none. */
  public JsonNode result() {
    return json.path(RETURNS);
  }

  public @Nullable JsonNode exception() {
    return json.get(THROWS);
  }

  /** Whether its result or exception came through the future that it returned. */
  public boolean endedLater() {
    return json.path(LATER).asBoolean();
  }

  /** Returns 0 for the decision's own thread, and a further number for each other. */
  public int thread() {
    return json.path(THREAD).asInt();
  }

  /** Returns how many fields of its store's entities had been changed, if it was a query. */
  public OptionalInt changesBefore() {
    JsonNode count = json.path(CHANGES_BEFORE);
    return count.isInt() ? OptionalInt.of(count.intValue()) : OptionalInt.empty();
  }

  public JsonNode sets() {
    return json.path(SETS);
  }

  /** Says why its arguments or its result are not in the record; null if they are. */
  public @Nullable String unrecorded() {
    return json.path(UNRECORDED).textValue();
  }
}
