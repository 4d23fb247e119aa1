package dev.solvi.engine.internal.diff.where;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import dev.solvi.Response;
import dev.solvi.engine.internal.calls.GivenKey;
import dev.solvi.engine.internal.edits.Secrets;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.internal.calls.CallEffect;
import dev.solvi.internal.calls.RecordedCall;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.ReservedKeys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the profiles of one system's decisions. A field is an input or a read, or a part of one,
 * whose keys all stand in the code. Thread-safe.
 */
final class DecisionProfiler {
  private static final int MAX_DEPTH = 6;
  private static final int MAX_FIELDS = 5000;
  private static final String SIZE = "size()";

  /**
   * A path. Its number differs from run to run.
   *
   * @param isSecret whether its name suggests a credential
   */
  record Field(int number, String name, int depth, boolean isSecret, Map<String, Field> parts) {}

  final CellScale scale;
  final long mark;

  private final Set<String> externalFacts;
  private final Field root = new Field(-1, "", 0, false, new ConcurrentHashMap<>());
  private final Map<Integer, Field> fields = new ConcurrentHashMap<>();
  private final Set<Integer> withFractions = ConcurrentHashMap.newKeySet();
  private final AtomicInteger nextField = new AtomicInteger();

  DecisionProfiler(CellScale scale, Set<String> externalFacts, long mark) {
    this.scale = scale;
    this.externalFacts = externalFacts;
    this.mark = mark;
  }

  DecisionProfile of(Query query) {
    LongStream.Builder entries = LongStream.builder();
    Query asked = externalFacts.isEmpty() ? query : query.asACase(externalFacts);
    addMembers(root, asked.state(), entries);
    for (Map.Entry<String, JsonNode> given : Json.members(asked.given())) {
      add(read(GivenKey.parse(given.getKey()).call()), given.getValue(), entries);
    }
    Response record = query.recorded();
    if (record != null && record.notes().containsKey(RecordedCall.CALLS)) {
      for (RecordedCall call : RecordedCall.allOf(record)) {
        if (call.effect() != CallEffect.WRITE) {
          add(read(call.name()), call.result(), entries);
        }
      }
    }
    return new DecisionProfile(oneForEachField(entries.build().toArray()), mark);
  }

  private @Nullable Field read(String name) {
    Field field = root;
    for (String key : name.split("\\.", -1)) {
      field = field == null ? null : part(field, key);
    }
    return field;
  }

  private void add(@Nullable Field field, JsonNode value, LongStream.Builder entries) {
    if (field == null || value.isNull() || value.isMissingNode()) {
      return;
    }
    if (value.has(ReservedKeys.VALUE)) {
      add(field, value.path(ReservedKeys.VALUE), entries);
      return;
    }
    entries.add(DecisionProfile.entry(field.number, scale.cellOf(value)));
    if (value.isFloatingPointNumber()
        && !hasFractions(field.number)
        && Json.isFinite(value)
        && !Thresholds.isWhole(value.decimalValue())) {
      withFractions.add(field.number);
    } else if (value.isArray()) {
      add(part(field, SIZE), IntNode.valueOf(value.size()), entries);
    } else if (value.isObject()) {
      addMembers(field, value, entries);
    }
  }

  private void addMembers(Field owner, JsonNode object, LongStream.Builder entries) {
    for (Map.Entry<String, JsonNode> member : Json.members(object)) {
      add(part(owner, member.getKey()), member.getValue(), entries);
    }
  }

  private @Nullable Field part(Field owner, String key) {
    Field part = owner.parts.get(key);
    if (part == null
        && owner.depth < MAX_DEPTH
        && !hasTooManyFields()
        && !key.startsWith("@")
        && (key.equals(SIZE) || scale.hasKey(key))) {
      part = owner.parts.computeIfAbsent(key, unused -> newField(owner, key));
    }
    return part == null || part.isSecret ? null : part;
  }

  private Field newField(Field owner, String key) {
    var field =
        new Field(
            nextField.getAndIncrement(),
            owner.depth == 0 ? key : owner.name + "." + key,
            owner.depth + 1,
            Secrets.mayBeIn(key),
            new ConcurrentHashMap<>());
    fields.put(field.number, field);
    return field;
  }

  private static long[] oneForEachField(long[] entries) {
    Arrays.sort(entries);
    int size = 0;
    for (long entry : entries) {
      int field = DecisionProfile.fieldIn(entry);
      if (size == 0 || DecisionProfile.fieldIn(entries[size - 1]) != field) {
        entries[size++] = entry;
      } else if (entries[size - 1] != entry) {
        entries[size - 1] = DecisionProfile.entry(field, CellScale.UNKNOWN);
      }
    }
    return size == entries.length ? entries : Arrays.copyOf(entries, size);
  }

  ProfileLegend.OfASystem legend() {
    var listed = new ArrayList<ProfileLegend.Field>();
    listParts(root, listed);
    return new ProfileLegend.OfASystem(mark, scale.digestOfThresholds(), listed, scale.constants());
  }

  private void listParts(Field owner, List<ProfileLegend.Field> listed) {
    owner.parts.forEach(
        (key, part) -> {
          listed.add(
              new ProfileLegend.Field(part.number, owner.number, key, hasFractions(part.number)));
          listParts(part, listed);
        });
  }

  /** Learns what another JVM has met. Returns nothing if its cells mean something else. */
  Optional<ProfileTranslation.OfASystem> translationOf(ProfileLegend.OfASystem foreign) {
    if (!foreign.thresholds().equals(scale.digestOfThresholds())) {
      return Optional.empty();
    }
    var numbers = new HashMap<>(Map.of(root.number, root.number));
    for (ProfileLegend.Field each : foreign.fields()) {
      Integer owner = numbers.get(each.owner());
      Field own = owner == null ? null : part(fields.getOrDefault(owner, root), each.key());
      if (own != null) {
        numbers.put(each.number(), own.number);
        if (each.hasFractions()) {
          withFractions.add(own.number);
        }
      }
    }
    var constants = new HashMap<Integer, Integer>();
    foreign.constants().forEach((text, cell) -> constants.put(cell, scale.cellOfConstant(text)));
    return Optional.of(new ProfileTranslation.OfASystem(mark, numbers, constants));
  }

  /** If so, which fields the profiles have depends on the order of the decisions. */
  boolean hasTooManyFields() {
    return nextField.get() > MAX_FIELDS;
  }

  /** Whether a decision has had a number in the field that is not whole. */
  boolean hasFractions(int field) {
    return withFractions.contains(field);
  }

  Field field(int number) {
    return requireNonNull(fields.get(number));
  }
}
