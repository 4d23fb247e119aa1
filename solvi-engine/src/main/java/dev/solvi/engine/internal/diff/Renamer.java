package dev.solvi.engine.internal.diff;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.Step;
import dev.solvi.engine.internal.compare.DeclaredPaths;
import dev.solvi.engine.internal.diff.Renames.Rename;
import dev.solvi.engine.internal.model.AnswerMaps;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.subject.InputType;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.bind.BeanProperties;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bind.VariantNames;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.MapNode;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.PlainJson;
import dev.solvi.internal.json.ReservedKeys;
import dev.solvi.internal.json.ValuePath;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Gives a state or answers the names that a subject's code has today. A bare name is replaced only
 * where the code has lost it, so that one entry cannot hide a change elsewhere.
 */
record Renamer(Renames renames, SubjectSchema schema) {

  /** Returns a recorded state. An external fact that has been renamed joins its inputs. */
  JsonNode state(Query query) {
    JsonNode state = query.state();
    for (Rename rename : renames.all()) {
      Step fact =
          schema.externalFacts().containsKey(rename.to())
              ? requireNonNull(query.recorded()).trace().step(rename.from()).orElse(null)
              : null;
      if (fact != null && fact.outcome() == Step.Outcome.RETURNED) {
        renames.use(rename);
        state =
            Json.object()
                .<ObjectNode>setAll((ObjectNode) state)
                .set(rename.to(), PlainJson.tree(fact.value()));
      }
    }
    state = moved(state);
    // The parameter in whose name the state wraps a lone argument may be the renamed one.
    for (Rename rename : renames.all()) {
      JsonNode wrapped = Json.object().set(rename.to(), state.path(rename.from()));
      if (ReservedKeys.isOnly(rename.from(), state)
          && schema.typeOf(wrapped).named().containsKey(rename.to())) {
        return renamed(state, schema.typeOf(wrapped));
      }
    }
    return renamed(state, schema.typeOf(state));
  }

  /** Returns the answers that were given to a state, which has today's names already. */
  Map<String, AnswerValue> answers(Map<String, AnswerValue> answers, JsonNode state) {
    var types = new HashMap<String, InputType>();
    schema.questions().forEach((question, type) -> types.put(question, InputType.of(type, true)));
    types.put(MethodAnswers.ARGUMENTS, schema.typeOf(state));
    // A map's keys, and the properties of an interface's classes, are not among the questions.
    boolean open = schema.answersWithAMap() || answers.containsKey(ReservedKeys.VARIANT);
    ObjectNode own = AnswerMaps.toJson(answers, AnswerValue::value);
    ObjectNode effects = new CallRenamer(this).effects(own);
    JsonNode renamed =
        renamed(
            moved(own.without(Json.keys(effects))), open ? InputType.UNKNOWN : InputType.of(types));
    JsonNode values =
        effects.isEmpty()
            ? renamed
            : Json.object().<ObjectNode>setAll((ObjectNode) renamed).setAll(effects);
    var today = new LinkedHashMap<String, AnswerValue>();
    for (Map.Entry<String, JsonNode> member : Json.members(values)) {
      AnswerValue how =
          renames.all().stream()
              .filter(rename -> rename.to().equals(member.getKey()))
              .flatMap(rename -> Stream.ofNullable(answers.get(rename.from())))
              .findFirst()
              .orElse(AnswerValue.of(member.getValue()));
      today.put(
          member.getKey(), answers.getOrDefault(member.getKey(), how).withValue(member.getValue()));
    }
    return today;
  }

  /** Applies the entries that name a path, and so say exactly where they apply. */
  private JsonNode moved(JsonNode tree) {
    JsonNode result = tree;
    for (Rename rename : renames.all()) {
      if ((rename.from() + rename.to()).contains(".") && !isFromBefore(rename)) {
        result =
            RenamedPath.of(rename.from(), rename.to()).applyTo(result, () -> renames.use(rename));
      }
    }
    return result;
  }

  /** Whether this is an earlier build, which has the old path and not the new. */
  private boolean isFromBefore(Rename rename) {
    return declares(rename.from()) && !declares(rename.to());
  }

  private boolean declares(String path) {
    return Stream.of(schema.inputs(), schema.questions())
        .anyMatch(types -> new DeclaredPaths(types).declares(ValuePath.parse(path)));
  }

  JsonNode renamed(JsonNode value, InputType type) {
    if (value.isArray()) {
      return Json.withElements(value, element -> renamed(element, type.content()));
    } else if (value.isTextual()) {
      return constant(value, type.type());
    }
    return value.isObject() ? members(value, type) : value;
  }

  private JsonNode members(JsonNode object, InputType type) {
    ObjectNode result = object instanceof MapNode ? new MapNode() : Json.object();
    for (String key : List.of(ReservedKeys.VARIANT, MethodAnswers.THROWS)) {
      if (object.has(key)) {
        result.set(key, className(object.get(key), type.type()));
      }
    }
    Map<String, InputType> members = type.members(result);
    for (Map.Entry<String, JsonNode> member : Json.members(object)) {
      if (!result.has(member.getKey())) {
        String key = key(member.getKey(), object, type.type(), members.keySet());
        InputType inside =
            members.getOrDefault(
                requireNonNullElse(Names.match(key, members.keySet()), key), type.content());
        result.set(key, renamed(member.getValue(), inside));
      }
    }
    return result;
  }

  private String key(String key, JsonNode object, JavaType type, Set<String> members) {
    for (Rename rename : renames.all()) {
      if (Names.key(rename.from()).equals(Names.key(key))
          && !object.has(rename.to())
          && Names.match(key, members) == null
          && ((members.isEmpty()
                  && (!type.isMapLikeType()
                      || type.getKeyType().isEnumType()
                      || replaces(rename, Types.of(String.class))))
              || Names.match(rename.to(), members) != null
              || BeanProperties.outputs(type).containsKey(rename.to()))) {
        renames.use(rename);
        return rename.to();
      }
    }
    return key;
  }

  JsonNode className(JsonNode name, JavaType declared) {
    JsonNode named = Json.object().set(ReservedKeys.VARIANT, name);
    if (!VariantNames.typeOf(named, declared).equals(declared)
        || schema.createdClasses().stream()
            .anyMatch(type -> VariantNames.means(name.asText(), type))) {
      return name; // the code still has it
    }
    for (Rename rename : renames.all()) {
      String today = rename.inClassName(name.asText());
      if (!today.equals(name.asText())) {
        renames.use(rename);
        return TextNode.valueOf(today);
      }
    }
    return name;
  }

  private JsonNode constant(JsonNode text, JavaType type) {
    for (Rename rename : renames.all()) {
      if (rename.from().equals(text.textValue()) && replaces(rename, type)) {
        renames.use(rename);
        return TextNode.valueOf(rename.to());
      }
    }
    return text;
  }

  /** Whether the code has the new constant in the place of the old, and not beside it. */
  private boolean replaces(Rename rename, JavaType type) {
    Collection<String> known =
        type.isEnumType()
            ? Arrays.stream(type.getRawClass().getEnumConstants())
                .map(constant -> Binder.standard().write(constant).asText())
                .toList()
            : schema.literals();
    boolean typed = type.isEnumType() || type.hasRawClass(String.class);
    return !known.contains(rename.from()) && (known.contains(rename.to()) || !typed);
  }
}
