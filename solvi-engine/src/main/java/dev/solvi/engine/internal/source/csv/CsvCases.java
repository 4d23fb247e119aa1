package dev.solvi.engine.internal.source.csv;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.casefile.CaseFileException;
import dev.solvi.engine.internal.source.casefile.CaseReader;
import dev.solvi.engine.internal.source.casefile.CaseSource;
import dev.solvi.engine.internal.source.json.JsonMembers;
import dev.solvi.internal.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a CSV case file, as the entries that a JSON file would have. Their names are found by
 * reading alone; only the other cells need the subject's types.
 */
final class CsvCases implements CaseSource {
  private static final List<String> LISTS = List.of("ask", "safeguards");

  private final CsvCaseTable table;
  private final CsvTokenizer rows;
  private final CaseReader.Typing typing;
  private final int nameColumn;
  private CsvRecord row;
  private @Nullable CsvRowParser parser;

  CsvCases(Path file, CaseReader.Typing typing) throws IOException, CaseFileException {
    this.typing = typing;
    try {
      table = CsvCaseTable.of(file);
      rows = table.rows();
    } catch (RowException e) {
      throw fault(e, 1);
    }
    row = table.header().row();
    List<String> keys =
        table.header().names().stream().map(name -> CsvCaseHeading.of(name).key()).toList();
    nameColumn = keys.indexOf(CsvCaseHeading.NAME);
  }

  @Override
  public @Nullable JsonMembers next() throws IOException, CaseFileException {
    try {
      CsvRecord next = rows.next();
      if (next == null) {
        return null;
      }
      row = next;
    } catch (RowException e) {
      throw fault(e, line());
    }
    var entry = new JsonMembers(line());
    List<String> cells = nameColumn < 0 ? List.of() : row.cellsOrNone();
    String name =
        nameColumn < 0 || nameColumn >= cells.size() ? "" : CellReader.strip(cells.get(nameColumn));
    if (!name.isEmpty()) {
      entry.add(CsvCaseHeading.NAME, line(), TextNode.valueOf(name));
    }
    return entry;
  }

  @Override
  public void complete(JsonMembers entry) throws IOException, CaseFileException {
    if (parser == null) {
      parser = newParser();
    }
    try {
      Json.members(toCase(parser.parts(row)))
          .forEach(member -> entry.add(member.getKey(), line(), member.getValue()));
    } catch (RowException e) {
      entry.flaw("", describe(e));
    }
  }

  private int line() {
    return (int) row.line();
  }

  /** Works out what the columns mean, and reads the file through to learn how they are written. */
  private CsvRowParser newParser() throws IOException, CaseFileException {
    CsvHeader header = table.header();
    try {
      List<CsvColumn> columns = CsvCaseColumns.of(header.names(), typing.types());
      return new CsvRowParser(
          header, columns, InferredColumnFormats.of(header, columns, table.preamble().format()));
    } catch (RowException e) {
      throw fault(e, table.headerLine());
    }
  }

  /** Returns a row as a JSON case file would have it, but for its name. */
  private static ObjectNode toCase(Map<CsvColumn.Role, ObjectNode> parts) {
    ObjectNode theCase = requireNonNull(parts.get(CsvColumn.Role.CASE));
    theCase.remove(CsvCaseHeading.NAME);
    LISTS.forEach(key -> splitLists(theCase, key));
    theCase.set(CsvCaseHeading.STATE, parts.get(CsvColumn.Role.INPUT));
    theCase.set(CsvCaseHeading.GIVEN, parts.get(CsvColumn.Role.GIVEN));
    theCase.set(CsvCaseHeading.INJECTED, parts.get(CsvColumn.Role.INJECTED));
    return theCase.set(CsvCaseHeading.EXPECTED, parts.get(CsvColumn.Role.EXPECTATION));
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
  static CaseFileException fault(RowException cause, int otherwise) {
    return new CaseFileException((int) cause.line().orElse(otherwise), describe(cause));
  }

  /** Shows the cell, as cases are not production data, and says where a case file has settings. */
  private static String describe(RowException fault) {
    return fault.reason()
        + (fault instanceof CsvSettingException ? ", in a row above the header" : "")
        + (fault.detail().isEmpty() ? "" : " (found: " + fault.detail() + ")");
  }

  @Override
  public void close() throws IOException {
    rows.close();
  }
}
