package dev.solvi.engine.internal.diff.impact;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.ValuePath;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One entry of {@code solvi.by}: a field, and how its values fall into segments. */
final class SegmentField {
  static final String NONE = "(none)";

  private static final List<String> PERIODS = List.of("year", "quarter", "month", "day");
  private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d(?![^T ])");
  private static final int MAX_TEXT = 80;

  final String name;
  final ValuePath path;

  /** The bands in their order; empty unless the user has cut them. */
  private final List<String> bands = new ArrayList<>();

  private final List<BigDecimal> cuts = new ArrayList<>();
  private final @Nullable String period;
  private final boolean ofDates;

  /**
   * Reads {@code country}, {@code amount:1000:5000}, {@code born:1990-01-01} or {@code time:month}.
   */
  SegmentField(String written) {
    List<String> parts = Stream.of(written.split(":", -1)).map(String::strip).toList();
    List<String> rest = parts.subList(1, parts.size());
    name = parts.get(0);
    path = ValuePath.parse(name);
    period = rest.size() == 1 && PERIODS.contains(rest.get(0)) ? rest.get(0) : null;
    ofDates = !rest.isEmpty() && date(rest.get(0)) != null;
    for (int i = 0; period == null && i < rest.size(); i++) {
      BigDecimal cut = position(TextNode.valueOf(rest.get(i)));
      if (cut == null || (i > 0 && cut.compareTo(cuts.get(i - 1)) <= 0)) {
        throw new GoalException(
            "solvi.by: cannot read the bands of "
                + written
                + "; write rising numbers or dates, as in amount:1000:5000 or born:1990-01-01, or one of "
                + Names.list(PERIODS));
      }
      cuts.add(cut);
      bands.add(
          i == 0
              ? (ofDates ? "before " : "under ") + rest.get(0)
              : rest.get(i - 1) + (ofDates ? " to before " : " to under ") + rest.get(i));
    }
    if (!cuts.isEmpty()) {
      bands.add(rest.get(rest.size() - 1) + (ofDates ? " or later" : " or more"));
    }
  }

  /** Returns the segment of a value; null if it is not of the sort that the bands are for. */
  @Nullable String segmentOf(JsonNode value) {
    if (value.isArray()) {
      var all = new HashSet<@Nullable String>();
      value.forEach(element -> all.add(segmentOf(element)));
      return all.contains(null)
          ? null
          : all.size() > 1 ? "(several)" : all.isEmpty() ? NONE : all.iterator().next();
    } else if (value.isNull() || value.isMissingNode()) {
      return NONE;
    } else if (!cuts.isEmpty()) {
      BigDecimal position = position(value.has("amount") ? value.get("amount") : value);
      if (position == null) {
        return null;
      }
      int found = Collections.binarySearch(cuts, position);
      return bands.get(found >= 0 ? found + 1 : -found - 1);
    } else if (period != null) {
      LocalDate date = date(value.asText());
      return date == null ? null : periodOf(date, period);
    } else if (value.isObject()) {
      return null;
    }
    BigDecimal number = value.isNumber() ? Amounts.number(value) : null;
    return shortened(number == null ? value.asText() : number.stripTrailingZeros().toPlainString());
  }

  /** Whether its segments have an order of their own, rather than that of their size. */
  boolean isBanded() {
    return period != null || !cuts.isEmpty();
  }

  Comparator<String> order() {
    return Comparator.<String>comparingInt(bands::indexOf).thenComparing(Comparator.naturalOrder());
  }

  /** Says what a value must be to fall into a segment. */
  String expects() {
    return period != null || ofDates
        ? "date like 2026-12-31"
        : cuts.isEmpty() ? "single value" : "number";
  }

  /** Bounds the length of a text, and keeps different ones apart. */
  static String shortened(String text) {
    return text.length() <= MAX_TEXT
        ? text
        : text.substring(0, MAX_TEXT) + "... #" + Integer.toHexString(text.hashCode());
  }

  private @Nullable BigDecimal position(JsonNode value) {
    if (!ofDates) {
      return Amounts.number(value);
    }
    LocalDate date = date(value.asText());
    return date == null ? null : BigDecimal.valueOf(date.toEpochDay());
  }

  private static String periodOf(LocalDate date, String period) {
    return switch (period) {
      case "year" -> Integer.toString(date.getYear());
      case "quarter" -> date.getYear() + "-Q" + ((date.getMonthValue() + 2) / 3);
      case "month" -> date.toString().substring(0, 7);
      default -> date.toString();
    };
  }

  /** Returns the day that a date or a time starts with. */
  private static @Nullable LocalDate date(String text) {
    try {
      return DATE.matcher(text).lookingAt()
          ? LocalDate.of(
              Integer.parseInt(text, 0, 4, 10),
              Integer.parseInt(text, 5, 7, 10),
              Integer.parseInt(text, 8, 10, 10))
          : null;
    } catch (DateTimeException e) {
      return null;
    }
  }
}
