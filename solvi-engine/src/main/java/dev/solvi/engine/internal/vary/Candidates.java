package dev.solvi.engine.internal.vary;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.internal.json.Agreement;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values for a slot that are worth trying whatever the seed. */
public final class Candidates {
  static final List<BigDecimal> SMALL =
      List.of(BigDecimal.ZERO, BigDecimal.ONE, BigDecimal.ONE.negate());
  private static final int MAX_LIST_EDITS = 12;

  private Candidates() {}

  /** Returns the values that a person would try first, nearest first. */
  public static List<JsonNode> directed(Slot slot, List<Slot> all) {
    var values = new LinkedHashSet<JsonNode>();
    values.add(slot.model());
    if (slot.form() instanceof Axis axis) {
      BigDecimal here = slot.position();
      Stream.of(here.add(axis.step()), here.subtract(axis.step()))
          .map(axis::value)
          .forEach(values::add);
      if (axis.isNumeric()) {
        SMALL.forEach(number -> values.add(axis.value(number)));
        Stream.of("10", "0.1")
            .forEach(factor -> values.add(axis.value(here.multiply(new BigDecimal(factor)))));
      }
    } else if (slot.form() instanceof Form.Choice choice) {
      values.addAll(otherOptions(slot, choice));
    } else if (slot.form() == Form.Free.TEXT) {
      Texts.withoutEachWord(slot.model().asText())
          .forEach(text -> values.add(TextNode.valueOf(text)));
      values.add(TextNode.valueOf(""));
    } else if (slot.form() == Form.Free.LIST) {
      values.addAll(listEdits(slot));
    }
    all.stream()
        .map(other -> borrowed(slot, other))
        .filter(Objects::nonNull)
        .limit(12)
        .forEach(values::add);
    values.addAll(slot.examples());
    values.addAll(slot.nothings());
    values.removeIf(value -> Edit.isSame(value, slot.value()));
    return List.copyOf(values);
  }

  /** Returns the options besides the one that the slot has, in whatever spelling. */
  static List<JsonNode> otherOptions(Slot slot, Form.Choice choice) {
    return choice.options().stream()
        .filter(option -> !nameOf(option).equals(nameOf(slot.value())))
        .toList();
  }

  private static String nameOf(JsonNode option) {
    return Names.key((option.isObject() ? option.path(Agreement.VARIANT) : option).asText());
  }

  static List<JsonNode> listEdits(Slot slot) {
    JsonNode list = slot.model();
    var edits = new ArrayList<JsonNode>();
    for (int i = 0; i < Math.min(list.size(), MAX_LIST_EDITS); i++) {
      edits.add(Place.ROOT.then(i).with(list, MissingNode.getInstance()));
      if (i > 0) {
        edits.add(
            Place.ROOT
                .then(i)
                .with(Place.ROOT.then(i - 1).with(list, list.get(i)), list.get(i - 1)));
      }
    }
    slot.elements()
        .forEach(element -> edits.add(Json.array().addAll((ArrayNode) list).add(element)));
    edits.add(Json.array());
    return edits;
  }

  /** Returns another slot's value as this one's, or null if it is of another sort. */
  static @Nullable JsonNode borrowed(Slot slot, Slot other) {
    if (slot.form() instanceof Axis axis && other.form() instanceof Axis theirs) {
      boolean alike = axis.unit() == theirs.unit() || (axis.isNumeric() && theirs.isNumeric());
      return alike ? axis.value(other.position()) : null;
    }
    return slot.form() == Form.Free.TEXT && other.form() == Form.Free.TEXT ? other.model() : null;
  }
}
