package dev.solvi.engine.internal.vary;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.internal.json.Json;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * Draws values far from a slot's own as well as near it: numbers of any size, long lists and fresh
 * texts. They reach what no branch leads to, as a cap on a stream or a rounding. Not thread-safe.
 */
public final class WideValues {

  private static final int MAX_ITEMS = 128;
  private static final int MAX_LETTERS = 64;
  private static final int USUAL_DIGITS = 5;
  private static final int ALL_DIGITS = 18;
  private static final int MAX_PLACES = 4;
  private static final List<String> ALPHABETS =
      List.of(
          "abc", "0123456789", "aAbBeEzZ", "abcdefghijklmnopqrstuvwxyzAEIOUXYZ0123456789 .,-_@/");

  private final RandomGenerator random;
  private final RandomValues near;
  private boolean extremes;

  public WideValues(RandomGenerator random) {
    this.random = random;
    this.near = new RandomValues(random, "");
  }

  /** Draws huge numbers from now on. As a size or an exponent, one can stall the JDK's code. */
  public void allowExtremes() {
    extremes = true;
  }

  public JsonNode any(InputSlot slot, List<InputSlot> all) {
    JsonNode value = random.nextInt(3) == 0 ? far(slot) : near.any(slot, all);
    boolean huge =
        value.isNumber()
            && slot.form() instanceof NumberAxis axis
            && (value.equals(axis.value(axis.min())) || value.equals(axis.value(axis.max())))
            && value.decimalValue().precision() - value.decimalValue().scale() > USUAL_DIGITS;
    return huge && !extremes ? far(slot) : value;
  }

  /** Returns a state in which about every other value is drawn anew, also in the new lists. */
  public JsonNode scrambled(InputSpace space, JsonNode state) {
    JsonNode changed = state;
    for (InputSlot slot : space.slots(state)) {
      if (slot.form() == SlotKind.Free.LIST && slot.place().in(changed).isArray()) {
        changed = slot.place().with(changed, random.nextBoolean() ? far(slot) : slot.value());
      }
    }
    for (InputSlot slot : space.slots(changed)) {
      if (slot.value().isValueNode() && random.nextBoolean()) {
        changed = slot.place().with(changed, far(slot));
      }
    }
    return changed;
  }

  private JsonNode far(InputSlot slot) {
    if (slot.form() instanceof NumberAxis axis && axis.isNumeric()) {
      int places = axis.unit() == NumberAxis.Unit.WHOLE ? 0 : random.nextInt(MAX_PLACES + 1);
      return axis.refined(places).value(number(places));
    } else if (slot.form() == SlotKind.Free.TEXT) {
      return TextNode.valueOf(text());
    } else if (slot.form() == SlotKind.Free.LIST && !slot.elements().isEmpty()) {
      ArrayNode list = Json.array();
      for (int i = length(MAX_ITEMS); i > 0; i--) {
        list.add(slot.elements().get(random.nextInt(slot.elements().size())));
      }
      return list;
    }
    return near.nearby(slot);
  }

  /** Each order of magnitude is as likely as any other, and one number in three is round. */
  private BigDecimal number(int places) {
    int digits = 1 + random.nextInt(extremes ? ALL_DIGITS : USUAL_DIGITS + places);
    long bound = BigDecimal.ONE.movePointRight(digits).longValueExact();
    BigDecimal number = BigDecimal.valueOf(random.nextLong(bound), places);
    BigDecimal shown = random.nextInt(3) == 0 ? number.round(new MathContext(2)) : number;
    return random.nextInt(6) == 0 ? shown.negate() : shown;
  }

  private String text() {
    String letters = ALPHABETS.get(random.nextInt(ALPHABETS.size()));
    var text = new StringBuilder();
    for (int i = length(MAX_LETTERS); i > 0; i--) {
      text.append(letters.charAt(random.nextInt(letters.length())));
    }
    return text.toString();
  }

  /** Short ones are the most likely. */
  private int length(int most) {
    return (int) StrictMath.pow(most + 1, random.nextDouble());
  }
}
