package dev.solvi.engine.internal.vary;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.solvi.engine.internal.coverage.ComparedValues;
import dev.solvi.engine.internal.subject.InputType;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.ValueMatcher;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Says what can be varied in the states of one subject.
 *
 * @param allNulls whether anything may be null or absent, rather than only what plausibly is
 * @param scales the decimal places of the constants that inputs are compared with
 */
public record InputSpace(
    InputType root,
    ObservedValues examples,
    InputLimits limits,
    boolean allNulls,
    Map<StatePath, Integer> scales) {
  private static final int MAX_SLOTS = 2_000;

  /** Only the start of a long list is varied element by element. */
  private static final int MAX_ELEMENTS = 20;

  public InputSpace(InputType root, ObservedValues examples, InputLimits limits, boolean allNulls) {
    this(root, examples, limits, allNulls, Map.of());
  }

  /** Returns this space with steps as fine as the code's: 500 against 10000.00 moves in cents. */
  public InputSpace refinedBy(JsonNode state, List<ComparedValues> compared) {
    var found = new HashMap<StatePath, Integer>();
    for (InputSlot slot : slots(state)) {
      if (!(slot.form() instanceof NumberAxis)) {
        continue;
      }
      BigDecimal here = slot.position();
      for (ComparedValues operands : compared) {
        BigDecimal left = AxisPositions.of(operands.left());
        BigDecimal right = AxisPositions.of(operands.right());
        if (left != null
            && right != null
            && (left.compareTo(here) == 0 || right.compareTo(here) == 0)) {
          int scale = Math.min(Math.max(left.scale(), right.scale()), ObservedValues.MAX_SCALE);
          found.merge(slot.place(), scale, Math::max);
        }
      }
    }
    return new InputSpace(root, examples, limits, allNulls, found);
  }

  /** Returns the slots of a state: those that it fills, and those that it could. */
  public List<InputSlot> slots(JsonNode state) {
    var slots = new ArrayList<InputSlot>();
    members(StatePath.ROOT, root, state, examples, slots);
    return slots;
  }

  /** Returns a place with a star for each key that the code does not declare. */
  public StatePath declaredPartOf(StatePath place, JsonNode state) {
    StatePath known = StatePath.ROOT;
    InputType input = root;
    JsonNode value = state;
    for (Object step : place.steps()) {
      Map<String, InputType> members = input.members(value);
      String name = step instanceof String key ? Names.match(key, members.keySet()) : null;
      known = known.then(name != null || step instanceof Integer ? step : "*");
      input = name == null ? input.content() : requireNonNull(members.get(name));
      value = StatePath.child(value, step);
    }
    return known;
  }

  private void members(
      StatePath place,
      InputType input,
      JsonNode object,
      ObservedValues known,
      List<InputSlot> slots) {
    Map<String, InputType> declared = input.members(object);
    List<String> names = Json.keys(object);
    var keys = new HashSet<>(names.stream().map(Names::key).toList());
    // The cases' other keys may belong to another class of a sealed type.
    List<String> others = object.has(ValueMatcher.VARIANT) ? List.of() : known.memberNames();
    Stream.concat(others.stream(), declared.keySet().stream())
        .filter(name -> keys.add(Names.key(name)))
        .forEach(names::add);
    names.remove(ValueMatcher.VARIANT);
    for (String name : names) {
      String key = requireNonNullElse(Names.match(name, declared.keySet()), name);
      InputType member = declared.getOrDefault(key, input.content());
      boolean optional = !object.has(ValueMatcher.VARIANT) && known.lacked(name);
      visit(place.then(name), member, object.path(name), known.member(name), optional, slots);
    }
  }

  private void visit(
      StatePath place,
      InputType input,
      JsonNode value,
      ObservedValues known,
      boolean optional,
      List<InputSlot> slots) {
    if (slots.size() >= MAX_SLOTS || limits.isFrozen(place)) {
      return;
    }
    boolean isEmpty = value.isNull() || value.isMissingNode();
    JsonNode basis =
        !isEmpty
            ? value
            : known.values().isEmpty()
                ? new SampleValues().of(input.type())
                : known.values().get(0);
    ValueForm form = ValueForm.of(input.type(), basis);
    if (form instanceof NumberAxis axis) {
      form =
          limits.narrowed(
              place, axis.refined(Math.max(known.scale(), scales.getOrDefault(place, 0))));
    }
    var emptyValues = new ArrayList<JsonNode>();
    if (allNulls || input.nullable() || known.wasNull()) {
      emptyValues.add(NullNode.instance);
    }
    if (allNulls || input.nullable() || optional) {
      emptyValues.add(MissingNode.getInstance());
    }
    emptyValues.remove(value);
    List<JsonNode> others = known.values().stream().filter(it -> !it.equals(value)).toList();
    List<JsonNode> elements =
        basis.isArray() ? elements(input, basis, known) : entries(input, basis);
    slots.add(new InputSlot(place, form, value, basis, emptyValues, others, elements));
    if (value.isObject()) {
      members(place, input, value, known, slots);
    }
    for (int i = 0; value.isArray() && i < Math.min(value.size(), MAX_ELEMENTS); i++) {
      visit(place.then(i), input.content(), value.get(i), known.elements(), false, slots);
    }
  }

  /** Returns a whole state as a slot, to which keys can be added if the code takes it as a map. */
  InputSlot whole(JsonNode state) {
    List<JsonNode> entries = entries(root, state);
    return new InputSlot(
        StatePath.ROOT, ValueForm.Free.OBJECT, state, state, List.of(), List.of(), entries);
  }

  private static List<JsonNode> entries(InputType input, JsonNode object) {
    if (!input.type().isMapLikeType() || !object.isObject()) {
      return List.of();
    }
    return List.of(
        object.isEmpty()
            ? new SampleValues().of(input.content().type())
            : object.elements().next());
  }

  private static List<JsonNode> elements(InputType list, JsonNode value, ObservedValues known) {
    var elements = new ArrayList<>(known.elements().values());
    if (elements.isEmpty()) {
      elements.add(value.isEmpty() ? new SampleValues().of(list.content().type()) : value.get(0));
    }
    if (ValueForm.of(list.content().type(), elements.get(0)) instanceof ValueForm.Choice choice) {
      return choice.options();
    }
    return elements;
  }
}
