package dev.solvi.engine.internal.vary;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.engine.internal.probe.Operands;
import dev.solvi.internal.json.Json;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the values that bring a comparison in the code to its edge. */
final class Steering {
  private static final int MAX_SECANT_STEPS = 6;
  private static final int MAX_LENGTH = 5_000;

  /** A root with up to this many decimal places is taken for the value that is meant. */
  private static final int TELLING_SCALE = 4;

  /** Runs the state with a value in the slot, and returns what that run compared. */
  interface Attempt {
    List<Operands> with(JsonNode value);
  }

  private Steering() {}

  /** Returns the values to try in a slot whose own value the code compared, without a run. */
  static List<JsonNode> substitutes(Slot slot, Operands operands) {
    var values = new ArrayList<>(substitutes(slot, operands.left(), operands.right()));
    values.addAll(substitutes(slot, operands.right(), operands.left()));
    return values;
  }

  private static List<JsonNode> substitutes(Slot slot, Object seen, Object wanted) {
    BigDecimal here = Positions.of(seen);
    BigDecimal there = Positions.of(wanted);
    if (here != null && there != null) {
      if (slot.form() instanceof Axis axis) {
        return here.compareTo(slot.position()) == 0
            ? around(axis.refined(Math.min(there.scale(), 9)), there)
            : List.of();
      }
      return seen instanceof Long || seen instanceof Integer
          ? byCount(slot, here.longValue(), there.longValue())
          : List.of();
    }
    if (Operands.UNKNOWN.equals(seen)) {
      return slot.form() == Form.Free.TEXT && wanted instanceof String word
          ? List.of(TextNode.valueOf(word))
          : slot.form() instanceof Axis axis && there != null ? around(axis, there) : List.of();
    }
    if (slot.value().isContainerNode()) {
      return wanted instanceof String sought ? added(slot, seen, sought) : List.of();
    }
    if (!(seen instanceof String text)
        || !slot.value().isTextual()
        || !Texts.mayComeFrom(text, slot.value().asText())) {
      return List.of();
    }
    if (slot.form() != Form.Free.TEXT) {
      return slot.form() == Form.Free.OPAQUE && wanted instanceof String word
          ? List.of(TextNode.valueOf(word))
          : List.of();
    }
    return words(wanted).stream()
        .flatMap(word -> Texts.towards(slot.value().asText(), text, word).stream())
        .<JsonNode>map(TextNode::valueOf)
        .toList();
  }

  /** Returns a text as it is, and the literal words of what may be a regular expression. */
  private static List<String> words(Object wanted) {
    if (!(wanted instanceof String || wanted instanceof Pattern)) {
      return List.of();
    }
    String text = wanted.toString();
    return text.matches("(?s).*[|\\\\*\\[].*")
        ? Stream.concat(
                Stream.of(text), Texts.words(text.replaceAll("\\\\.|\\(\\?\\w+\\)", " ")).stream())
            .toList()
        : List.of(text);
  }

  /**
   * In {@code tags.contains("vip")} and {@code extras.get("promo")}, what is there meets what is
   * sought.
   */
  private static List<JsonNode> added(Slot slot, Object seen, String sought) {
    JsonNode container = slot.value();
    boolean searched =
        seen instanceof String there
            ? container.has(there)
                || (container.isArray()
                    && Edit.elements(container).contains(TextNode.valueOf(there)))
            : Operands.NOTHING.equals(seen) && container.isEmpty();
    if (!searched || slot.elements().isEmpty() || container.has(sought)) {
      return List.of();
    }
    return List.of(
        container.isArray()
            ? Json.array().addAll(Edit.elements(container)).add(sought)
            : Place.ROOT.then(sought).with(container, slot.elements().get(0)));
  }

  /** Takes a whole number for a text's or a list's length, or for a character's code. */
  private static List<JsonNode> byCount(Slot slot, long seen, long wanted) {
    String text = slot.value().asText();
    if (wanted < 0 || wanted > Character.MAX_VALUE) {
      return List.of();
    }
    var values = new ArrayList<JsonNode>();
    boolean textual = slot.form() == Form.Free.TEXT || slot.form() == Form.Free.CHARACTER;
    if (textual
        && wanted >= ' '
        && !Character.isSurrogate((char) wanted)
        && seen == (char) seen
        && text.indexOf((char) seen) >= 0) {
      values.add(
          TextNode.valueOf(
              text.replaceFirst(
                  Pattern.quote(String.valueOf((char) seen)),
                  Matcher.quoteReplacement(String.valueOf((char) wanted)))));
    }
    for (int length = (int) Math.max(wanted - 1, 0);
        length <= wanted + 1 && wanted < MAX_LENGTH;
        length++) {
      if (slot.form() == Form.Free.TEXT && text.length() == seen) {
        values.add(TextNode.valueOf((text + "x".repeat(length)).substring(0, length)));
      } else if (slot.value().isArray()
          && slot.value().size() == seen
          && slot.form() == Form.Free.LIST) {
        ArrayNode list = Json.array();
        while (list.size() < length) {
          list.add(
              slot.value().has(list.size())
                  ? slot.value().get(list.size())
                  : slot.elements().get(list.size() % slot.elements().size()));
        }
        values.add(list);
      }
    }
    return values;
  }

  private static List<JsonNode> around(Axis axis, BigDecimal position) {
    return Stream.of(position, position.add(axis.step()), position.subtract(axis.step()))
        .map(axis::value)
        .toList();
  }

  /**
   * Finds out which comparisons depend on a number or a date, through whatever arithmetic, and
   * closes each one's gap by the secant method.
   */
  static void solve(Slot slot, Axis axis, List<Operands> open, Attempt attempt) {
    BigDecimal start = slot.position();
    Map<Long, BigDecimal> gaps = gaps(open);
    // A long stride moves what is rounded or counted in years, where one step would not.
    BigDecimal stride =
        axis.isNumeric()
            ? start.abs().movePointLeft(1).max(axis.step().movePointRight(1))
            : BigDecimal.valueOf(
                axis.unit() == Axis.Unit.DAY || axis.unit() == Axis.Unit.MONTH ? 731 : 172_800);
    for (BigDecimal nudge : List.of(axis.step(), stride, stride.negate())) {
      BigDecimal nudged = axis.snap(start.add(nudge));
      Map<Long, BigDecimal> moved =
          gaps.isEmpty() ? Map.of() : gaps(attempt.with(axis.value(nudged)));
      for (var gap : List.copyOf(gaps.entrySet())) {
        BigDecimal now = moved.get(gap.getKey());
        if (now != null && now.compareTo(gap.getValue()) != 0) {
          close(
              axis,
              gap.getKey(),
              new Point(start, gap.getValue()),
              new Point(nudged, now),
              attempt);
          gaps.remove(gap.getKey());
        } else if (now != null && nudge.compareTo(stride) == 0) {
          gaps.remove(gap.getKey());
        }
      }
    }
  }

  private record Point(BigDecimal position, BigDecimal gap) {}

  private static void close(Axis axis, long key, Point first, Point second, Attempt attempt) {
    Point earlier = first;
    Point later = second;
    Axis fine = axis;
    for (int i = 0;
        i < MAX_SECANT_STEPS
            && later.gap().signum() != 0
            && later.gap().compareTo(earlier.gap()) != 0;
        i++) {
      BigDecimal root =
          later
              .position()
              .subtract(
                  later
                      .gap()
                      .multiply(later.position().subtract(earlier.position()))
                      .divide(later.gap().subtract(earlier.gap()), MathContext.DECIMAL128));
      int places = root.setScale(9, RoundingMode.HALF_UP).stripTrailingZeros().scale();
      fine = places <= TELLING_SCALE ? axis.refined(places) : axis;
      BigDecimal gap = gaps(attempt.with(fine.value(root))).get(key);
      earlier = later;
      later = new Point(fine.snap(root), requireNonNullElse(gap, BigDecimal.ZERO));
    }
    around(fine, later.position()).forEach(attempt::with);
  }

  static Map<Long, BigDecimal> gaps(List<Operands> all) {
    var gaps = new LinkedHashMap<Long, BigDecimal>();
    for (Operands operands : all) {
      BigDecimal left = Positions.of(operands.left());
      BigDecimal right = Positions.of(operands.right());
      if (left != null && right != null) {
        gaps.put(operands.key(), left.subtract(right, MathContext.DECIMAL128));
      }
    }
    return gaps;
  }
}
