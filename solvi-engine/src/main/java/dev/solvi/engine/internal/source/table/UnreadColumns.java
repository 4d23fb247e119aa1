package dev.solvi.engine.internal.source.table;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.internal.json.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The columns of a baseline that are no input and no question. They are no part of a decision, but
 * may say whose it was or how it turned out.
 *
 * @param places by the key of a column's name
 */
record UnreadColumns(Map<String, Integer> places, ColumnFormat format) {
  static UnreadColumns of(List<String> names, List<String> unread, ColumnFormat format) {
    var places = new HashMap<String, Integer>();
    unread.forEach(name -> places.putIfAbsent(Names.key(name), names.indexOf(name)));
    return new UnreadColumns(places, format);
  }

  /** Returns a cell as a number, a text or null, and a missing node if there is no such column. */
  JsonNode valueIn(TableRow row, String column) {
    Integer place = places.isEmpty() ? null : places.get(Names.key(column));
    if (place == null) {
      return MissingNode.getInstance();
    }
    List<Cell> cells = row.cells();
    return valueOf(place < cells.size() ? cells.get(place) : Cell.Written.EMPTY, format);
  }

  /** Reads a cell of which nothing is known, and never fails. */
  static JsonNode valueOf(Cell cell, ColumnFormat format) {
    if (cell instanceof Cell.Value typed) {
      return typed.value().isBinary() ? TextNode.valueOf(typed.value().asText()) : typed.value();
    } else if (cell instanceof Cell.Quantity number) {
      return NumberCells.node(number.decimal());
    }
    String text = CellReader.strip(cell.text());
    if (text.isEmpty() || text.equals("NULL") || text.equals("\\N")) {
      return NullNode.instance;
    }
    try {
      return requireNonNullElse(NumberCells.guess(text, format), TextNode.valueOf(text));
    } catch (CellException e) {
      return TextNode.valueOf(text);
    }
  }
}
