package dev.solvi.engine.internal.source.table;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.casefile.CaseFileException;
import dev.solvi.engine.internal.source.casefile.CaseReader;
import dev.solvi.engine.internal.source.casefile.CaseSource;
import dev.solvi.engine.internal.source.casefile.CaseTypes;
import dev.solvi.engine.internal.source.json.JsonMembers;
import dev.solvi.internal.json.Json;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a case file's tables, as the entries that a JSON file would have. Their names are
 * found by reading alone; only the other cells need the subject's types.
 */
public final class TableCases implements CaseSource {
  private static final List<String> LISTS = List.of("ask", "safeguards");

  private final List<? extends Table> tables;
  private final TablePreamble preamble;
  private final CaseReader.Typing typing;
  private int current = -1;
  private int nameColumn;
  private @Nullable DataRows rows;
  private @Nullable TableRow row;
  private @Nullable TableRowParser parser;
  private @Nullable CaseTypes types;

  public TableCases(
      List<? extends Table> tables, TablePreamble preamble, CaseReader.Typing typing) {
    this.tables = tables;
    this.preamble = preamble;
    this.typing = typing;
  }

  @Override
  public @Nullable JsonMembers next() throws IOException, CaseFileException {
    TableRow next = nextRow();
    if (next == null) {
      return null;
    }
    row = next;
    var entry = new JsonMembers(line());
    List<Cell> cells = nameColumn < 0 ? List.of() : next.cellsOrNone();
    String name =
        nameColumn < 0 || nameColumn >= cells.size()
            ? ""
            : CellReader.strip(cells.get(nameColumn).text());
    if (tables.size() > 1) {
      // A row's number alone would not say where the case is.
      name = table().sheet() + ": " + (name.isEmpty() ? "row " + line() : name);
    }
    if (!name.isEmpty()) {
      entry.add(CaseHeading.NAME, line(), TextNode.valueOf(name));
    }
    return entry;
  }

  private @Nullable TableRow nextRow() throws IOException, CaseFileException {
    try {
      TableRow next = rows == null ? null : rows.next();
      while (next == null && current + 1 < tables.size()) {
        close();
        current++;
        parser = null;
        nameColumn =
            table().names().stream()
                .map(name -> CaseHeading.of(name).key())
                .toList()
                .indexOf(CaseHeading.NAME);
        rows = new DataRows(table());
        next = rows.next();
      }
      return next;
    } catch (RowException e) {
      throw fault(TableRows.inSheet(table(), e), (int) e.line().orElse(line()));
    }
  }

  @Override
  public void complete(JsonMembers entry) throws IOException, CaseFileException {
    if (parser == null) {
      parser = newParser();
    }
    try {
      boolean emptyIsNull = requireNonNull(types).recipient() == CaseTypes.Recipient.MODEL;
      Json.members(toCase(parser.parts(requireNonNull(row), emptyIsNull)))
          .forEach(member -> entry.add(member.getKey(), line(), member.getValue()));
    } catch (RowException e) {
      entry.flaw("", describe(e));
    }
  }

  private Table table() {
    return tables.get(current);
  }

  private int line() {
    return (int) (row == null ? table().headerLine() : row.line());
  }

  /** Works out what the columns mean, and reads the table through to learn how they are written. */
  private TableRowParser newParser() throws IOException, CaseFileException {
    if (types == null) {
      types = typing.types();
    }
    try {
      List<TableColumn> columns = CaseColumns.of(table(), types);
      return new TableRowParser(
          table(), columns, InferredColumnFormats.of(table(), columns, preamble.format()));
    } catch (RowException e) {
      throw fault(TableRows.inSheet(table(), e), (int) table().headerLine());
    }
  }

  /** Returns a row as a JSON case file would have it, but for its name. */
  private static ObjectNode toCase(Map<TableColumn.Role, ObjectNode> parts) {
    ObjectNode theCase = requireNonNull(parts.get(TableColumn.Role.CASE));
    theCase.remove(CaseHeading.NAME);
    LISTS.forEach(key -> splitLists(theCase, key));
    theCase.set(CaseHeading.STATE, parts.get(TableColumn.Role.INPUT));
    theCase.set(CaseHeading.GIVEN, parts.get(TableColumn.Role.GIVEN));
    theCase.set(CaseHeading.INJECTED, parts.get(TableColumn.Role.INJECTED));
    return theCase.set(CaseHeading.EXPECTED, parts.get(TableColumn.Role.EXPECTATION));
  }

  private static void splitLists(ObjectNode parent, String key) {
    JsonNode value = parent.path(key);
    if (value.isTextual()) {
      parent.set(key, words(value.textValue()));
    } else if (value instanceof ObjectNode byQuestion) {
      Json.keys(value).forEach(question -> splitLists(byQuestion, question));
    }
  }

  /** Returns the names in a cell such as {@code a, b} or {@code ["a", "b"]}. */
  static JsonNode words(String cell) {
    Stream<String> words = Stream.of(cell.split("[,;\\[\\]\"]", -1)).map(CellReader::strip);
    return Json.array(words.filter(word -> !word.isEmpty()).toList());
  }

  /** Restates a fault at the line that it names, or else at the given one. */
  public static CaseFileException fault(RowException cause, int otherwise) {
    return new CaseFileException((int) cause.line().orElse(otherwise), describe(cause));
  }

  /** Shows the cell, as cases are not production data, and says where a case file has settings. */
  private static String describe(RowException fault) {
    return fault.reason()
        + (fault instanceof MissingSettingException ? ", in a row above the header" : "")
        + (fault.detail().isEmpty() ? "" : " (found: " + fault.detail() + ")");
  }

  @Override
  public void close() throws IOException {
    if (rows != null) {
      rows.close();
    }
  }
}
