package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.engine.internal.calls.Collaborators;
import dev.solvi.engine.internal.calls.GivenKey;
import dev.solvi.engine.internal.calls.UnansweredCall;
import dev.solvi.engine.internal.compare.PathAdvice;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.subject.InputType;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.bind.BeanLayout;
import dev.solvi.internal.bind.OpaqueValues;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonException;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.ReservedKeys;
import dev.solvi.internal.json.ValuePath;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * The values that {@code solvi.defaults} gives the inputs and reads that a decision lacks.
 * Thread-safe.
 */
final class InputDefaults {
  /** The text is empty for an input that is to stay absent. */
  private record Default(String name, ValuePath path, String text) {}

  /** A state with its defaults, and the paths of those that it needed. */
  record Filled(JsonNode state, List<String> used) {}

  private final List<Default> defaults = new ArrayList<>();
  private final Set<List<String>> vouched = new HashSet<>();
  private final Set<Default> known = ConcurrentHashMap.newKeySet();

  /** Takes the pieces between commas, of which a JSON value may span several. */
  InputDefaults(List<String> pieces) {
    String entry = "";
    for (String piece : pieces) {
      entry = entry.isEmpty() ? piece : entry + "," + piece;
      String[] parts = entry.split("=", 2);
      if (parts.length < 2 || parts[0].isBlank()) {
        throw refusal(entry);
      }
      String text = parts[1].strip();
      if (parts[0].strip().startsWith(UnseenCodeGuard.PREFIX)) {
        vouched.add(List.of(parts[0].strip(), text));
        entry = "";
      } else if (!text.matches("(?s)[\\[{\"].*") || json(text) != null) {
        defaults.add(new Default(parts[0].strip(), ValuePath.parse(parts[0].strip()), text));
        entry = "";
      }
    }
    if (!entry.isEmpty()) {
      throw refusal(entry);
    }
  }

  private static GoalException refusal(String entry) {
    return new GoalException(
        "solvi.defaults has \""
            + entry
            + "\"; write path=value, where the value is JSON or a bare text");
  }

  private static @Nullable JsonNode json(String text) {
    try {
      return JsonReader.parse(text);
    } catch (JsonException e) {
      return null;
    }
  }

  boolean isEmpty() {
    return defaults.isEmpty();
  }

  /** Whether the user vouches for a class's code with this digest. */
  boolean has(String code, String digest) {
    return vouched.contains(List.of(code, digest));
  }

  boolean leavesAbsent(ValuePath input) {
    return defaults.stream().anyMatch(each -> each.text.isEmpty() && each.path.covers(input));
  }

  Filled fill(JsonNode state, SubjectSchema schema) {
    JsonNode filled = state;
    var used = new ArrayList<String>(0);
    for (Default each : defaults) {
      InputType type = typeAt(each.path, filled, schema);
      Collaborators collaborators = schema.collaborators();
      if (collaborators.calls().contains(GivenKey.parse(each.name).call())
          || collaborators.fieldType(each.name) != null) {
        known.add(each);
      } else if (type != null) {
        known.add(each);
        int last = each.path.segments().size() - 1;
        String name = each.path.segments().get(last).name();
        var lacked = new AtomicBoolean();
        filled =
            each.path
                .first(last)
                .replace(filled, holder -> with(holder, name, value(each, type), lacked));
        if (lacked.get()) {
          used.add(each.path.toString());
        }
      }
    }
    return new Filled(filled, used);
  }

  /**
   * Returns a query with the default for the read that an outcome has lacked, and notes it as used.
   * Returns null if there is none that has not been tried.
   */
  @Nullable Query supplying(Outcome outcome, Query query, List<String> used) {
    UnansweredCall.Wanted wanted = UnansweredCall.wantedBy(outcome);
    if (wanted == null || used.contains(wanted.key())) {
      return null;
    }
    ObjectNode given = Json.object().setAll((ObjectNode) query.given());
    for (Default each : defaults) {
      if (GivenKey.parse(each.name).call().equals(wanted.key())) {
        known.add(each);
        given.set(each.name, Json.orNull(value(each, InputType.of(wanted.type(), true))));
      }
    }
    if (given.size() == query.given().size()) {
      return null;
    }
    used.add(wanted.key());
    return query.giving(given);
  }

  private static JsonNode with(JsonNode holder, String name, JsonNode value, AtomicBoolean lacked) {
    if (holder.isArray()) {
      return Json.withElements(holder, element -> with(element, name, value, lacked));
    }
    String key = requireNonNullElse(Names.match(name, Json.keys(holder)), name);
    if (!holder.isObject()
        || holder.has(ReservedKeys.REF)
        || (holder.has(key) && !OpaqueValues.isPlaceholder(holder.get(key)))) {
      return holder;
    }
    lacked.set(true);
    return value.isMissingNode()
        ? holder
        : Json.object().<ObjectNode>setAll((ObjectNode) holder).set(key, value);
  }

  private static JsonNode value(Default entry, InputType type) {
    if (entry.text.isEmpty()) {
      return MissingNode.getInstance();
    }
    JsonNode json = json(entry.text);
    return json == null
            || (type.type().hasRawClass(String.class) && !json.isNull() && !json.isTextual())
        ? TextNode.valueOf(entry.text)
        : json;
  }

  /** Returns the type of the input at a path; null if the subject has none there. */
  private static @Nullable InputType typeAt(ValuePath path, JsonNode state, SubjectSchema schema) {
    InputType type = schema.typeOf(state);
    for (int depth = 0; depth < path.segments().size() && type != null; depth++) {
      while (type.type().isCollectionLikeType() || type.type().isArrayType()) {
        type = type.content();
      }
      JsonNode holder =
          path.first(depth).select(state).stream().findFirst().orElse(MissingNode.getInstance());
      type =
          memberOf(
              type, holder.isArray() ? holder.path(0) : holder, path.segments().get(depth).name());
    }
    return type;
  }

  private static @Nullable InputType memberOf(InputType type, JsonNode holder, String written) {
    Map<String, InputType> members = type.members(holder);
    String name = Names.match(written, members.keySet());
    BeanLayout.StateField field = BeanLayout.of(type.type().getRawClass()).field(written);
    if (name != null) {
      return members.get(name);
    } else if (field != null) {
      return InputType.of(field.typeIn(type.type()), true);
    } else if (written.equals(ReservedKeys.VARIANT)) {
      return InputType.of(Types.of(String.class), false);
    }
    return members.isEmpty() && !Types.isImmutable(type.type()) ? type.content() : null;
  }

  boolean allAreInputs() {
    return known.containsAll(defaults);
  }

  /** Returns the paths that have been an input of no decision. */
  List<UnmatchedName> unmatched(PathAdvice inputs) {
    return defaults.stream()
        .filter(each -> !known.contains(each))
        .map(
            each ->
                new UnmatchedName(
                    "defaults",
                    each.path.toString(),
                    "which is no input" + inputs.about(each.path.toString())))
        .toList();
  }
}
