package dev.solvi.engine.internal.diff.where;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.internal.diff.CodeVocabulary;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.Sha256;
import dev.solvi.internal.text.TimeParser;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Reduces a value to a cell: its place among the code's numbers or dates, or the constant that it
 * equals. The numbers of the latter cells differ from run to run. Thread-safe.
 */
final class CellScale {
  /** Of a field that is null, or that a decision lacks. */
  static final int ABSENT = 0;

  /** Of an object or a list, and of a read that gave several answers. */
  static final int UNKNOWN = 1;

  static final int OTHER_TEXT = 2;
  private static final int FALSE = 3;
  private static final int TRUE = 4;

  final Thresholds numbers;
  final Thresholds dates;

  private final Set<String> texts;
  private final CodeVocabulary words;
  private final Map<String, Integer> cells = new ConcurrentHashMap<>();
  private final Map<Integer, String> spellings =
      new ConcurrentHashMap<>(Map.of(FALSE, "false", TRUE, "true"));
  private final AtomicInteger nextCell;

  CellScale(CodeConstants constants, CodeVocabulary words) {
    this.numbers = new Thresholds(constants.numbers, TRUE + 1);
    this.dates = new Thresholds(constants.dates, numbers.end);
    this.texts = constants.texts;
    this.words = words;
    this.nextCell = new AtomicInteger(dates.end);
  }

  int cellOf(JsonNode value) {
    if (value.isBoolean()) {
      return value.booleanValue() ? TRUE : FALSE;
    } else if (Json.isFinite(value)) {
      return numbers.cellOf(value.decimalValue());
    } else if (!value.isTextual()) {
      return UNKNOWN;
    }
    String text = value.textValue();
    LocalDate date = TimeParser.plainDate(text);
    if (date != null) {
      return dates.cellOf(BigDecimal.valueOf(date.toEpochDay()));
    }
    String constant = texts.contains(text) ? text : enumConstant(value);
    return constant == null ? OTHER_TEXT : cellOfConstant(constant);
  }

  int cellOfConstant(String constant) {
    return cells.computeIfAbsent(constant, this::newCell);
  }

  /** Returns the cell of each text so far. */
  Map<String, Integer> constants() {
    return Map.copyOf(cells);
  }

  /** Returns the same for two scales only if their numbers and dates have the same cells. */
  String digestOfThresholds() {
    return Sha256.of(numbers.values() + " " + dates.values());
  }

  /** A log may spell a constant in its own style, and a library may declare it. */
  private @Nullable String enumConstant(JsonNode value) {
    String spelt = words.spell(value);
    return spelt != null && CodeConstants.mayBeShown(spelt) ? spelt : null;
  }

  private int newCell(String constant) {
    int cell = nextCell.getAndIncrement();
    spellings.put(cell, JsonWriter.compact(TextNode.valueOf(constant)));
    return cell;
  }

  /** Whether a cell stands for one text or one boolean. */
  boolean isConstant(int cell) {
    return cell == FALSE || cell == TRUE || cell >= dates.end;
  }

  String spelling(int constant) {
    return requireNonNull(spellings.get(constant));
  }

  /** Whether a key stands in the code. */
  boolean hasKey(String key) {
    return texts.contains(key) || words.hasKey(key);
  }
}
