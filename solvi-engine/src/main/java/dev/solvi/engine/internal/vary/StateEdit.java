package dev.solvi.engine.internal.vary;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.ValueMatcher;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One difference between two states. A missing node stands for an absent value. */
public record StateEdit(StatePath place, JsonNode from, JsonNode to) {
  /** Returns the differences. A list that has another length or order is one. */
  public static List<StateEdit> between(JsonNode before, JsonNode after) {
    var edits = new ArrayList<StateEdit>();
    collect(StatePath.ROOT, before, after, edits);
    return edits;
  }

  private static void collect(
      StatePath place, JsonNode before, JsonNode after, List<StateEdit> edits) {
    if (isSame(before, after)) {
      return;
    }
    if (place.steps().equals(List.of(StatePath.READS)) && before.isObject() != after.isObject()) {
      collect(
          place,
          before.isObject() ? before : Json.object(),
          after.isObject() ? after : Json.object(),
          edits);
      return;
    }
    if (before.isObject()
        && after.isObject()
        && !InputSpace.isOnlyAMark(before)
        && !InputSpace.isOnlyAMark(after)
        && before.path(ValueMatcher.VARIANT).equals(after.path(ValueMatcher.VARIANT))) {
      var keys = new LinkedHashSet<>(Json.keys(before));
      keys.addAll(Json.keys(after));
      keys.forEach(key -> collect(place.then(key), before.path(key), after.path(key), edits));
    } else if (before.isArray()
        && after.isArray()
        && before.size() == after.size()
        && !isReordered(before, after)) {
      for (int i = 0; i < before.size(); i++) {
        collect(place.then(i), before.get(i), after.get(i), edits);
      }
    } else {
      edits.add(new StateEdit(place, before, after));
    }
  }

  private static boolean isReordered(JsonNode before, JsonNode after) {
    return new HashSet<>(elements(before)).equals(new HashSet<>(elements(after)));
  }

  /** Compares numbers by value, where Jackson takes 5 and 5.0 for different. */
  static boolean isSame(JsonNode one, JsonNode other) {
    return (Json.isFinite(one) && Json.isFinite(other))
        ? one.decimalValue().compareTo(other.decimalValue()) == 0
        : one.equals(other);
  }

  static List<JsonNode> elements(JsonNode list) {
    var elements = new ArrayList<JsonNode>();
    list.forEach(elements::add);
    return elements;
  }

  static List<Integer> characters(String text) {
    return text.codePoints().boxed().toList();
  }

  /** Returns the axis on which both values lie, with steps fine enough for both; else null. */
  @Nullable NumberAxis axis(List<InputSlot> slots) {
    for (InputSlot slot : slots) {
      if (slot.place().equals(place) && slot.form() instanceof NumberAxis axis) {
        BigDecimal start = axis.position(from);
        BigDecimal end = axis.position(to);
        return start == null || end == null
            ? null
            : axis.refined(Math.max(start.scale(), end.scale()));
      }
    }
    return null;
  }

  /** Counts the steps, days, characters or elements that it changes; any other change is one. */
  public double size(List<InputSlot> slots) {
    NumberAxis axis = axis(slots);
    if (axis != null) {
      return distance(axis).abs().movePointRight(axis.scale()).doubleValue();
    } else if (isOfText(slots)) {
      return Math.max(1, changedLetters(from.asText(), to.asText()));
    }
    // Taking a value away, or bringing one in, is more than a step.
    return from.isArray() && to.isArray()
        ? changed(elements(from), elements(to))
        : from.getNodeType() == to.getNodeType() ? 1 : 2;
  }

  boolean isOfText(List<InputSlot> slots) {
    return from.isTextual()
        && to.isTextual()
        && slots.stream()
            .anyMatch(slot -> slot.place().equals(place) && slot.form() == SlotKind.Free.TEXT);
  }

  /** Spaces are free, so that words are not run together to save one. */
  static long changedLetters(String before, String after) {
    return changed(characters(before.replace(" ", "")), characters(after.replace(" ", "")));
  }

  /** Counts changed elements. Each further run of them costs extra, to favour one whole word. */
  static <T> long changed(List<T> before, List<T> after) {
    long size = 0;
    boolean inAStretch = false;
    for (StateListAlignment.Line<T> line : StateListAlignment.between(before, after)) {
      boolean changed = line.kind() != StateListAlignment.Kind.KEPT;
      size += !changed ? 0 : (inAStretch || size == 0) ? 1 : 3;
      inAStretch = changed;
    }
    return size;
  }

  /** Returns 1 if a number or a date goes up, -1 if it goes down, and 0 for any other change. */
  public int direction(List<InputSlot> slots) {
    NumberAxis axis = axis(slots);
    return axis == null ? 0 : distance(axis).signum();
  }

  private BigDecimal distance(NumberAxis axis) {
    return requireNonNull(axis.position(to)).subtract(requireNonNull(axis.position(from)));
  }

  /** Returns the value one step short of the new one, for a number or a date; else null. */
  public @Nullable JsonNode lastBefore(List<InputSlot> slots) {
    NumberAxis axis = axis(slots);
    if (axis == null) {
      return null;
    }
    BigDecimal end = requireNonNull(axis.position(to));
    return axis.value(
        distance(axis).signum() > 0 ? end.subtract(axis.step()) : end.add(axis.step()));
  }
}
