package dev.solvi.engine.internal.source;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Expectation;
import dev.solvi.engine.internal.model.TimeSpellings;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.bind.BeanLayout;
import dev.solvi.internal.bind.BeanProperties;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bind.VariantNames;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.NameIndex;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Spells the values of a log's or an export's row as solvi does, by the types that the code
 * declares for them. A value without exactly one reading stays as it is. Thread-safe.
 */
final class RowSpellings {
  private static final JavaType UNKNOWN = Types.of(Object.class);

  /** Bounds the search of a type that is generic in itself. */
  private static final int MAX_TYPES = 500;

  private record Members(NameIndex names, Map<String, JavaType> types, boolean ownFormat) {
    Members(Map<String, JavaType> types, boolean ownFormat) {
      this(new NameIndex(types.keySet()), types, ownFormat);
    }
  }

  private final Side inputs;
  private final Side reads;
  private final Side answers;
  private final boolean byOwnMapper;

  RowSpellings(SubjectSchema schema) {
    var state = new LinkedHashMap<>(schema.parameters());
    state.putAll(schema.inputs());
    state.putAll(schema.externalFacts());
    this.byOwnMapper =
        schema.hasItsOwnMapper()
            || schema.parameters().values().stream().anyMatch(RowSpellings::saysHowToReadATime);
    this.inputs = new Side(state, false);
    this.reads = new Side(schema.collaborators().results(), false);
    this.answers = new Side(schema.questions(), true);
  }

  private static boolean saysHowToReadATime(JavaType bean) {
    return !Types.isPlatform(bean.getRawClass())
        && BeanLayout.of(bean.getRawClass()).fields().stream()
            .map(BeanLayout.StateField::field)
            .anyMatch(
                field ->
                    field.isAnnotationPresent(JsonFormat.class)
                        || field.isAnnotationPresent(JsonDeserialize.class));
  }

  /** Edits the row's own trees, and returns it with its answers respelt. */
  Example respelt(Example row) {
    inputs.edit(row.query().state());
    reads.edit(row.query().given());
    Map<String, AnswerValue> all = row.expectation().answers();
    Map<String, AnswerValue> edited = null;
    for (Map.Entry<String, AnswerValue> answer : all.entrySet()) {
      JsonNode written = answer.getValue().value();
      if (answers.hasTimes || written.isContainerNode()) {
        JsonNode value = answers.ofTheRoot(answer.getKey(), written);
        if (value != null) {
          edited = edited != null ? edited : new LinkedHashMap<>(all);
          edited.put(answer.getKey(), answer.getValue().withValue(value));
        }
      }
    }
    return edited == null ? row : row.expecting(Expectation.recorded(edited));
  }

  /** The inputs, the reads or the answers. Its methods return null for a value that stays. */
  private final class Side {
    private final Map<JavaType, Members> members = new ConcurrentHashMap<>();
    private final boolean areAnswers;
    private final Members root;
    private final boolean hasTimes;

    Side(Map<String, JavaType> types, boolean areAnswers) {
      var seen = new HashSet<JavaType>();
      this.areAnswers = areAnswers;
      this.root = new Members(types, byOwnMapper);
      this.hasTimes = types.values().stream().anyMatch(type -> mayHoldATime(type, seen));
    }

    private boolean mayHoldATime(JavaType declared, Set<JavaType> seen) {
      JavaType type = Types.withoutOptional(declared);
      if (TimeSpellings.isATime(type.getRawClass()) || seen.size() > MAX_TYPES) {
        return true;
      } else if (type.isEnumType() || !seen.add(type)) {
        return false;
      } else if (type.isContainerType()) {
        return mayHoldATime(type.getContentType(), seen);
      }
      return !Types.isPlatform(type.getRawClass())
          && (type.isAbstract()
              || membersOf(type).types.values().stream().anyMatch(it -> mayHoldATime(it, seen)));
    }

    private Members membersOf(JavaType type) {
      return members.computeIfAbsent(
          type,
          unused -> {
            try {
              return new Members(
                  areAnswers ? BeanProperties.outputs(type) : BeanProperties.inputs(type),
                  saysHowToReadATime(type));
            } catch (IllegalArgumentException reportedWhenItIsBound) {
              return new Members(Map.of(), true);
            }
          });
    }

    void edit(JsonNode object) {
      if (hasTimes || TaggedValues.occurIn(object)) {
        for (Map.Entry<String, JsonNode> member : Json.members(object)) {
          Optional.ofNullable(ofTheRoot(member.getKey(), member.getValue()))
              .ifPresent(member::setValue);
        }
      }
    }

    @Nullable JsonNode ofTheRoot(String key, JsonNode value) {
      return hasTimes || TaggedValues.isTagged(value) || TaggedValues.occurIn(value)
          ? value(value, root.types.getOrDefault(nameOf(key, root), UNKNOWN), root.ownFormat)
          : null;
    }

    private String nameOf(String key, Members known) {
      return requireNonNullElse(known.names.match(key), key);
    }

    /** Where the user has said how to read a time, only what no mapper can read is respelt. */
    private @Nullable JsonNode value(JsonNode value, JavaType declared, boolean ownFormat) {
      JavaType type = Types.withoutOptional(declared);
      if (TimeSpellings.isATime(type.getRawClass())) {
        return time(value, type.getRawClass(), ownFormat);
      } else if (TaggedValues.isTagged(value) && !type.isMapLikeType()) {
        if (areAnswers && value.has("$date")) {
          return null; // today's answer tells what kind of time it is
        }
        JsonNode plain = TaggedValues.unwrapped(value);
        return plain.isObject() ? null : plain;
      } else if (value instanceof ArrayNode array) {
        for (int i = 0; i < array.size(); i++) {
          JsonNode element = value(array.get(i), Types.contentOf(type), ownFormat);
          if (element != null) {
            array.set(i, element);
          }
        }
      } else if (value.isObject()) {
        members(value, VariantNames.typeOf(value, type), ownFormat);
      }
      return null;
    }

    private void members(JsonNode object, JavaType type, boolean ownFormat) {
      Members known = membersOf(type);
      JavaType others = type.isMapLikeType() ? type.getContentType() : UNKNOWN;
      for (Map.Entry<String, JsonNode> member : Json.members(object)) {
        String name = nameOf(member.getKey(), known);
        JsonNode value =
            value(
                member.getValue(),
                known.types.getOrDefault(name, others),
                ownFormat || known.ownFormat);
        if (value != null) {
          member.setValue(value);
        }
      }
    }

    private @Nullable JsonNode time(JsonNode value, Class<?> type, boolean ownFormat) {
      String text = value.isTextual() ? value.textValue() : "";
      boolean usual = value.isNull() || (text.indexOf(' ') < 0 && text.indexOf('-', 1) > 0);
      // An answer without its offset is not one in UTC: the comparison goes by the moment.
      if (usual
          || (ownFormat && !value.isObject() && !text.endsWith(" UTC"))
          || (areAnswers && TimeSpellings.isZoned(type))) {
        return null;
      }
      Object time =
          TimeSpellings.read(value.has("$date") ? value : TaggedValues.unwrapped(value), type);
      return time == null ? null : TimeSpellings.spell(time);
    }
  }
}
