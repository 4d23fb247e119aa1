package dev.solvi.engine.internal.vary;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.calls.GivenAnswers;
import dev.solvi.engine.internal.calls.GivenKey;
import dev.solvi.engine.internal.coverage.ProbedOperands;
import dev.solvi.engine.internal.subject.InputType;
import dev.solvi.internal.bind.OpaqueValues;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.ReservedKeys;
import dev.solvi.internal.json.ValueMatcher;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
    SlotLimits limits,
    boolean allNulls,
    ProjectSubclasses subclasses,
    Map<StatePath, Integer> scales,
    ReadSlots reads) {
  private static final int MAX_SLOTS = 2_000;

  /** Only the start of a long list is varied element by element. */
  private static final int MAX_ELEMENTS = 20;

  private static final Set<String> MARKS =
      Set.of(
          ReservedKeys.VARIANT,
          ReservedKeys.VALUE,
          ReservedKeys.REF,
          ReservedKeys.OPAQUE,
          ReservedKeys.ID,
          StatePath.READS);

  public InputSpace(InputType root, ObservedValues examples, SlotLimits limits, boolean allNulls) {
    this(
        root, examples, limits, allNulls, ProjectSubclasses.sealedOnly(), Map.of(), ReadSlots.NONE);
  }

  /** Returns this space, in which a value may change to another of the project's classes. */
  public InputSpace over(ProjectSubclasses classes) {
    return new InputSpace(root, examples, limits, allNulls, classes, scales, reads);
  }

  /** Returns this space, in which the answers of collaborators vary too. */
  public InputSpace with(ReadSlots answers) {
    return new InputSpace(root, examples, limits, allNulls, subclasses, scales, answers);
  }

  /**
   * Returns an answer for a read that nobody has given: another case's, or one within the ranges.
   */
  public JsonNode sampleOf(String read, JavaType type) {
    List<JsonNode> known = examples.member(StatePath.READS).member(read).values();
    JsonNode state =
        Json.object()
            .set(
                StatePath.READS,
                Json.object()
                    .set(
                        read,
                        known.isEmpty() ? new SampleValues(subclasses).of(type) : known.get(0)));
    for (InputSlot slot : slots(state)) {
      if (slot.place().read() != null
          && slot.value().isValueNode()
          && slot.form() instanceof NumberAxis axis) {
        state = slot.place().with(state, axis.value(slot.position()));
      }
    }
    return StatePath.ofRead(read).in(state);
  }

  /** Returns this space with steps as fine as the code's: 500 against 10000.00 moves in cents. */
  public InputSpace refinedBy(JsonNode state, List<ProbedOperands> compared) {
    var found = new HashMap<StatePath, Integer>();
    for (InputSlot slot : slots(state)) {
      if (!(slot.form() instanceof NumberAxis)) {
        continue;
      }
      BigDecimal here = slot.position();
      for (ProbedOperands operands : compared) {
        BigDecimal left = NumberAxisPositions.of(operands.left());
        BigDecimal right = NumberAxisPositions.of(operands.right());
        if (left != null
            && right != null
            && (left.compareTo(here) == 0 || right.compareTo(here) == 0)) {
          int scale = Math.min(Math.max(left.scale(), right.scale()), ObservedValues.MAX_SCALE);
          found.merge(slot.place(), scale, Math::max);
        }
      }
    }
    return new InputSpace(root, examples, limits, allNulls, subclasses, found, reads);
  }

  /** Returns the slots of a state: those that it fills, and those that it could. */
  public List<InputSlot> slots(JsonNode state) {
    var slots = new ArrayList<InputSlot>();
    if (formOf(root, state) instanceof SlotKind.Choice classes) {
      StatePath answers = StatePath.ROOT.then(StatePath.READS);
      var withReads =
          new SlotKind.Choice(
              classes.options().stream()
                  .map(other -> answers.with(other, answers.in(state)))
                  .toList());
      slots.add(
          new InputSlot(StatePath.ROOT, withReads, state, state, List.of(), List.of(), List.of()));
    }
    members(StatePath.ROOT, root, state, examples, slots);
    reads.in(state).forEach(read -> answer(read, read.place().in(state), slots));
    return slots;
  }

  /** An answer is never absent, and may be an exception that its method declares. */
  private void answer(ReadSlots.Read read, JsonNode value, List<InputSlot> slots) {
    boolean throwing = value.has(GivenAnswers.THROWS);
    if (reads.isVoid(read.key())) {
      if (!read.failures().isEmpty() && !limits.isFrozen(read.place())) {
        var either = new SlotKind.Choice(List.of());
        slots.add(
            new InputSlot(
                read.place(),
                either,
                value,
                NullNode.instance,
                read.failures(),
                List.of(),
                List.of()));
      }
      return;
    }
    int first = slots.size();
    ObservedValues known = examples.member(StatePath.READS).member(read.key());
    visit(
        read.place(),
        read.type(),
        throwing ? MissingNode.getInstance() : value,
        known,
        false,
        slots);
    if (slots.size() > first) {
      InputSlot slot = slots.get(first);
      List<JsonNode> instead =
          Stream.concat(slot.emptyValues().stream(), read.failures().stream())
              .filter(other -> !other.isMissingNode() && !other.equals(value))
              .toList();
      slots.set(
          first,
          new InputSlot(
              slot.place(),
              slot.form(),
              value,
              slot.basis(),
              instead,
              slot.examples(),
              slot.elements()));
    }
  }

  /** Returns a place with a star for each key that the code does not declare. */
  public StatePath declaredPartOf(StatePath place, JsonNode state) {
    StatePath known = StatePath.ROOT;
    InputType input = root;
    JsonNode value = state;
    String read = place.read();
    if (read != null) {
      GivenKey key = GivenKey.parse(read);
      known = StatePath.ofRead(key.arguments() == null ? read : key.call() + "(*)");
      input = reads.typeOf(read);
      value = StatePath.ofRead(read).in(state);
    }
    for (Object step : place.steps().subList(known.steps().size(), place.steps().size())) {
      StatePath here = new StatePath(place.steps().subList(0, known.steps().size() + 1));
      if (read != null && reads.in(state).stream().anyMatch(each -> each.place().isWithin(here))) {
        known = known.then(step);
        value = StatePath.child(value, step);
        continue;
      }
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
    if (object.has(ReservedKeys.VALUE)) {
      wrapped(place, input.concrete(object), object, known, slots);
      return;
    }
    Map<String, InputType> declared = input.members(object);
    List<String> names = Json.keys(object);
    var keys = new HashSet<>(names.stream().map(Names::key).toList());
    // The cases' other keys may belong to another of the type's classes.
    List<String> others = object.has(ValueMatcher.VARIANT) ? List.of() : known.memberNames();
    Stream.concat(others.stream(), declared.keySet().stream())
        .filter(name -> keys.add(Names.key(name)))
        .forEach(names::add);
    names.removeAll(MARKS);
    for (String name : names) {
      String key = requireNonNullElse(Names.match(name, declared.keySet()), name);
      InputType member = declared.getOrDefault(key, input.content());
      boolean optional = !object.has(ValueMatcher.VARIANT) && known.lacked(name);
      visit(place.then(name), member, object.path(name), known.member(name), optional, slots);
    }
  }

  /** Visits a value that stands beside its class's name or its further fields, and those fields. */
  private void wrapped(
      StatePath place,
      JavaType type,
      JsonNode object,
      ObservedValues known,
      List<InputSlot> slots) {
    InputType content =
        type.isEnumType() || type.isContainerType() ? InputType.of(type, false) : InputType.UNKNOWN;
    for (String name : Json.keys(object)) {
      if (!name.equals(ReservedKeys.VARIANT)) {
        InputType member = name.equals(ReservedKeys.VALUE) ? content : InputType.UNKNOWN;
        visit(place.then(name), member, object.get(name), known.member(name), false, slots);
      }
    }
  }

  /** Whether a value is a back reference or a placeholder, which has nothing to vary. */
  static boolean isOnlyAMark(JsonNode value) {
    return ReservedKeys.isOnly(ReservedKeys.REF, value)
        || OpaqueValues.isPlaceholder(value)
        || ReadSlots.isNoValue(value);
  }

  private SlotKind formOf(InputType input, JsonNode value) {
    Class<?> declared = input.type().getRawClass();
    if (!value.isObject()
        || input.type().isContainerType()
        || !subclasses.of(declared).variesFrom(declared)) {
      return SlotKind.of(input.type(), value);
    }
    JavaType own = input.concrete(value);
    return new SlotKind.Choice(
        subclasses.of(declared).named().stream()
            .map(type -> own.hasRawClass(type) ? value : movedTo(type, input, value))
            .toList());
  }

  /** Returns a value of another class, which keeps the members that both classes have. */
  private JsonNode movedTo(Class<?> type, InputType input, JsonNode value) {
    ObjectNode moved = new SampleValues(subclasses).as(type, input.type());
    Map<String, InputType> before = input.members(value);
    input
        .members(moved)
        .forEach(
            (name, member) -> {
              String key = Names.match(name, Json.keys(value));
              if (member.equals(before.get(name))) {
                if (key == null) {
                  moved.remove(name);
                } else {
                  moved.set(name, value.get(key));
                }
              }
            });
    return moved;
  }

  private void visit(
      StatePath place,
      InputType input,
      JsonNode value,
      ObservedValues known,
      boolean optional,
      List<InputSlot> slots) {
    if (slots.size() >= MAX_SLOTS || limits.isFrozen(place) || isOnlyAMark(value)) {
      return;
    }
    boolean isEmpty = value.isNull() || value.isMissingNode();
    JsonNode basis =
        !isEmpty
            ? value
            : known.values().isEmpty()
                ? new SampleValues(subclasses).of(input.type())
                : known.values().get(0);
    SlotKind form = formOf(input, basis);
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
    if (ReservedKeys.VALUE.equals(place.steps().get(place.steps().size() - 1))) {
      emptyValues.clear();
    }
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
    JsonNode inputs = StatePath.ROOT.then(StatePath.READS).with(state, MissingNode.getInstance());
    List<JsonNode> entries = entries(root, inputs);
    return new InputSlot(
        StatePath.ROOT, SlotKind.Free.OBJECT, state, state, List.of(), List.of(), entries);
  }

  private List<JsonNode> entries(InputType input, JsonNode object) {
    if (!input.type().isMapLikeType() || !object.isObject()) {
      return List.of();
    }
    return List.of(
        object.isEmpty()
            ? new SampleValues(subclasses).of(input.content().type())
            : object.elements().next());
  }

  private List<JsonNode> elements(InputType list, JsonNode value, ObservedValues known) {
    var elements = new ArrayList<>(known.elements().values());
    if (elements.isEmpty()) {
      elements.add(
          value.isEmpty() ? new SampleValues(subclasses).of(list.content().type()) : value.get(0));
    }
    if (formOf(list.content(), elements.get(0)) instanceof SlotKind.Choice choice) {
      return choice.options();
    }
    return elements;
  }
}
