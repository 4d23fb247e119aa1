package dev.solvi.engine.internal.vary;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.ValueMatcher;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values to try in a slot that do not depend on the seed. */
public final class CandidateValues {
  static final List<BigDecimal> SMALL =
      List.of(BigDecimal.ZERO, BigDecimal.ONE, BigDecimal.ONE.negate());
  private static final int MAX_LIST_EDITS = 12;

  private CandidateValues() {}

  /** Returns the values that a person would try first, nearest first. */
  public static List<JsonNode> directed(InputSlot slot, List<InputSlot> all) {
    var values = new LinkedHashSet<JsonNode>();
    values.add(slot.basis());
    if (slot.form() instanceof NumberAxis axis) {
      BigDecimal here = slot.position();
      Stream.of(here.add(axis.step()), here.subtract(axis.step()))
          .map(axis::value)
          .forEach(values::add);
      if (axis.isNumeric()) {
        SMALL.forEach(number -> values.add(axis.value(number)));
        Stream.of("10", "0.1")
            .forEach(factor -> values.add(axis.value(here.multiply(new BigDecimal(factor)))));
      }
    } else if (slot.form() instanceof SlotKind.Choice) {
      values.addAll(otherOptions(slot));
    } else if (slot.form() == SlotKind.Free.TEXT) {
      TextVariants.withoutEachWord(slot.basis().asText())
          .forEach(text -> values.add(TextNode.valueOf(text)));
      values.add(TextNode.valueOf(""));
    } else if (slot.form() == SlotKind.Free.LIST) {
      values.addAll(listEdits(slot));
    }
    all.stream()
        .map(other -> borrowed(slot, other))
        .filter(Objects::nonNull)
        .limit(12)
        .forEach(values::add);
    values.addAll(slot.examples());
    values.addAll(slot.emptyValues());
    values.removeIf(value -> StateEdit.isSame(value, slot.value()));
    return List.copyOf(values);
  }

  /** Returns the options besides the one that the slot has, in whatever spelling. */
  static List<JsonNode> otherOptions(InputSlot slot) {
    List<JsonNode> options = slot.form() instanceof SlotKind.Choice it ? it.options() : List.of();
    return options.stream().filter(option -> !nameOf(option).equals(nameOf(slot.value()))).toList();
  }

  /** Returns the ways in which a collaborator may plausibly give no answer. */
  static List<JsonNode> failures(InputSlot slot) {
    return slot.place().read() == null ? List.of() : slot.emptyValues();
  }

  private static String nameOf(JsonNode option) {
    return Names.key((option.isObject() ? option.path(ValueMatcher.VARIANT) : option).asText());
  }

  static List<JsonNode> listEdits(InputSlot slot) {
    JsonNode list = slot.basis();
    var edits = new ArrayList<JsonNode>();
    for (int i = 0; i < Math.min(list.size(), MAX_LIST_EDITS); i++) {
      edits.add(StatePath.ROOT.then(i).with(list, MissingNode.getInstance()));
      if (i > 0) {
        ArrayNode swapped = Json.array().addAll((ArrayNode) list);
        swapped.insert(i - 1, swapped.remove(i));
        edits.add(swapped);
      }
    }
    slot.elements()
        .forEach(element -> edits.add(Json.array().addAll((ArrayNode) list).add(element)));
    edits.add(Json.array());
    return edits;
  }

  /** Returns another slot's value as this one's, or null if it is of another sort. */
  static @Nullable JsonNode borrowed(InputSlot slot, InputSlot other) {
    if (slot.form() instanceof NumberAxis axis && other.form() instanceof NumberAxis theirs) {
      boolean alike = axis.unit() == theirs.unit() || (axis.isNumeric() && theirs.isNumeric());
      return alike ? axis.value(other.position()) : null;
    }
    return slot.form() == SlotKind.Free.TEXT && other.form() == SlotKind.Free.TEXT
        ? other.basis()
        : null;
  }
}
