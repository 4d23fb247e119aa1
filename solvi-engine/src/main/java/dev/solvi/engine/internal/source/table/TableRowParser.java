package dev.solvi.engine.internal.source.table;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.source.CellAddressException;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.internal.json.Json;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Puts the cells of a row together as a state, answers and a time. Thread-safe. */
final class TableRowParser {
  private final Table table;
  private final int width;
  private final int usualCells;
  private final List<CellReader> columns = new ArrayList<>();

  TableRowParser(Table table, List<TableColumn> columns, InferredColumnFormats formats) {
    this.table = table;
    this.width = table.width();
    this.usualCells = formats.usualCells();
    for (int i = 0; i < columns.size(); i++) {
      this.columns.add(new CellReader(columns.get(i), formats.columns().get(i)));
    }
  }

  Example parse(TableRow row) {
    ObjectNode state = Json.object();
    ObjectNode answers = Json.object();
    ObjectNode given = Json.object();
    ZonedDateTime time =
        read(
            row,
            role ->
                role == TableColumn.Role.ANSWER
                    ? answers
                    : role == TableColumn.Role.GIVEN ? given : state,
            false);
    return Example.logged(state, answers, time).giving(given);
  }

  /** Returns an object for each role, with the values of its columns. */
  Map<TableColumn.Role, ObjectNode> parts(TableRow row, boolean emptyInputIsNull) {
    var parts = new EnumMap<TableColumn.Role, ObjectNode>(TableColumn.Role.class);
    for (TableColumn.Role role : TableColumn.Role.values()) {
      parts.put(role, Json.object());
    }
    read(row, role -> requireNonNull(parts.get(role)), emptyInputIsNull);
    return parts;
  }

  /** Puts each value into the object for its role, and returns the time. */
  private @Nullable ZonedDateTime read(
      TableRow row, Function<TableColumn.Role, ObjectNode> objects, boolean emptyInputIsNull) {
    List<Cell> cells = row.cells();
    checkSize(row, cells);
    ZonedDateTime time = null;
    for (CellReader reader : columns) {
      TableColumn column = reader.column();
      Cell cell = cells.get(column.index());
      try {
        if (column.role() == TableColumn.Role.TIME) {
          time = reader.time(cell);
          continue;
        }
        JsonNode value = reader.value(cell);
        if (value != null && column.role().isNamedAnswer()) {
          // It asks for one part of an answer, and says nothing of the others.
          objects.apply(column.role()).set(column.dottedPath(), value);
        } else if (column.path().isEmpty()) {
          putAll(objects.apply(column.role()), value);
        } else if (value != null
            || column.role() == TableColumn.Role.ANSWER
            || (emptyInputIsNull && column.role() == TableColumn.Role.INPUT)) {
          put(objects.apply(column.role()), column.path(), value);
        }
      } catch (CellException e) {
        throw error(row, column, e, cell);
      }
    }
    for (CellReader reader : columns) {
      List<String> path = reader.column().path();
      for (int depth = path.size() - 1; depth > 0; depth--) {
        if (!row.hasAnObjectAbove(reader.column().index(), path.size() - depth)) {
          collapse(objects.apply(reader.column().role()), path, depth);
        }
      }
    }
    return time;
  }

  private RowException error(TableRow row, TableColumn column, CellException cause, Cell cell) {
    if (DataRows.looksLikeTotals(row.cells())) {
      return row.error(
          "the row looks like totals, but is not the last or has no column's sum; remove it", "");
    }
    String problem = "in column \"" + column.name() + "\" " + cause.getMessage();
    String detail = TableRow.excerpt(cell.text());
    Optional<String> address = table.addressOf(row, column.index());
    if (address.isPresent()) {
      return new CellAddressException(row.line(), address.get(), problem, detail);
    }
    return cause.needsSetting()
        ? new MissingSettingException(row.line(), row.lastLine(), "the cell " + problem, detail)
        : row.error("the cell " + problem, cell.text());
  }

  private static void putAll(ObjectNode root, @Nullable JsonNode members) {
    if (members instanceof ObjectNode object) {
      root.setAll(object);
    } else if (members != null && !members.isNull()) {
      throw new CellException("is not a JSON object like {\"a\": 1}");
    }
  }

  /** Extra empty cells are fine if most rows have them; in one row they mean shifted cells. */
  private void checkSize(TableRow row, List<Cell> cells) {
    int size = cells.size();

    boolean usual = size == usualCells || (size >= width && size <= table.names().size());
    if (!usual || !InferredColumnFormats.isBlankFrom(width, cells)) {
      String hint = size < width ? "is it cut off?" : "does a cell with a separator lack quotes?";
      throw row.error(
          "the row has %s %s and the header has %s; %s"
              .formatted(size, size == 1 ? "cell" : "cells", width, hint),
          row.text());
    }
  }

  /** Puts a value at its path; null stands for the JSON null. */
  private static void put(ObjectNode root, List<String> path, @Nullable JsonNode value) {
    String name = path.get(0);
    List<String> rest = path.subList(1, path.size());
    if (rest.isEmpty()) {
      root.set(name, value);
    } else if (!rest.get(0).equals(ColumnResolver.EACH)) {
      put(root.get(name) instanceof ObjectNode known ? known : root.putObject(name), rest, value);
    } else if (value != null && !value.isNull()) {
      spread(
          root.get(name) instanceof ArrayNode known ? known : root.putArray(name),
          rest.subList(1, rest.size()),
          value);
    } else if (!root.has(name)) {
      root.putNull(name);
    }
  }

  /** Gives each element of a list one of a cell's values. */
  private static void spread(ArrayNode list, List<String> path, JsonNode values) {
    if (!values.isArray() || (!list.isEmpty() && list.size() != values.size())) {
      throw new CellException(
          "is not a JSON list like [1, 2], with a value for each element of the list");
    }
    boolean nested = path.get(0).equals(ColumnResolver.EACH);
    for (int i = 0; i < values.size(); i++) {
      if (i == list.size()) {
        list.add(nested ? Json.array() : Json.object());
      }
      if (nested) {
        spread((ArrayNode) list.get(i), path.subList(1, path.size()), values.get(i));
      } else {
        put((ObjectNode) list.get(i), path, values.get(i));
      }
    }
  }

  /** Columns can only say that an object is null by saying so of all its members. */
  private static void collapse(ObjectNode root, List<String> path, int depth) {
    JsonNode parent = root;
    for (String name : path.subList(0, depth - 1)) {
      parent = parent.path(name);
    }
    if (parent.path(path.get(depth - 1)) instanceof ObjectNode object) {
      for (JsonNode member : object) {
        if (!member.isNull()) {
          return;
        }
      }
      ((ObjectNode) parent).putNull(path.get(depth - 1));
    }
  }
}
