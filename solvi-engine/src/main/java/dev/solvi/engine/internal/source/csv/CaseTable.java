package dev.solvi.engine.internal.source.csv;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.internal.json.Json;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A case file in CSV. Its header and the names of its cases are found by reading alone; only the
 * cells need the subject's types. Faults of the whole file are {@link RowException}s.
 */
public final class CaseTable {
  private static final List<String> LISTS = List.of("ask", "safeguards");

  private final Header header;
  private final Preamble preamble;

  private CaseTable(Header header, Preamble preamble) {
    this.header = header;
    this.preamble = preamble;
  }

  /** Finds the header and what stands above it. */
  public static CaseTable of(Path file) throws IOException {
    Header header = HeaderSearch.find(file, CaseHeading.LEXICON);
    return new CaseTable(header, Preamble.of(header));
  }

  /** Whether it has anything that the table of a parameterized test would not. */
  public boolean isUnmistakable() {
    return !preamble.settings().isEmpty()
        || header.names().stream().anyMatch(CaseHeading::expectsByName);
  }

  public Preamble preamble() {
    return preamble;
  }

  /** Returns the line at which the header ends. */
  public int headerLine() {
    return (int) header.lastLine();
  }

  Header header() {
    return header;
  }

  /** Opens the rows below the header. */
  public Cursor rows() throws IOException {
    return new Cursor(header.data());
  }

  /** Stands on one row at a time. */
  public final class Cursor implements Closeable {
    private final Records records;
    private final int nameColumn =
        header.names().stream()
            .map(name -> CaseHeading.of(name).key())
            .toList()
            .indexOf(CaseHeading.NAME);
    private Records.Raw row = new Records.Raw(0, 0, "", null);
    private @Nullable RowParser parser;

    private Cursor(Records records) {
      this.records = records;
    }

    /** Moves to the next row, if there is one. */
    public boolean advance() throws IOException {
      Records.Raw next = records.next();
      row = requireNonNullElse(next, row);
      return next != null;
    }

    public int line() {
      return (int) row.line();
    }

    /** Returns the row's name; empty if it has none, or cannot be divided into cells. */
    public String name() {
      try {
        List<String> cells = nameColumn < 0 ? List.of() : header.dialect().cells(row);
        return nameColumn < 0 || nameColumn >= cells.size()
            ? ""
            : Cells.strip(cells.get(nameColumn));
      } catch (RowException e) {
        return ""; // reading the row reports it
      }
    }

    public boolean knowsTypes() {
      return parser != null;
    }

    /** Settles what the columns mean, and reads the file through to learn how they are written. */
    public void learn(CaseTypes types) throws IOException {
      List<Column> columns = CaseColumns.of(header.names(), types);
      parser = new RowParser(header, columns, Survey.of(header, columns, preamble.habits()));
    }

    /**
     * Returns the row as a JSON case file would have it, but for its name.
     *
     * @throws RowException if this row is at fault
     */
    public ObjectNode read() {
      Map<Column.Role, ObjectNode> parts = requireNonNull(parser, "types").parts(row);
      ObjectNode theCase = requireNonNull(parts.get(Column.Role.CASE));
      theCase.remove(CaseHeading.NAME);
      LISTS.forEach(key -> splitLists(theCase, key));
      theCase.set(CaseHeading.STATE, parts.get(Column.Role.INPUT));
      theCase.set(CaseHeading.GIVEN, parts.get(Column.Role.GIVEN));
      return theCase.set(CaseHeading.EXPECTED, parts.get(Column.Role.EXPECTATION));
    }

    @Override
    public void close() throws IOException {
      records.close();
    }
  }

  private static void splitLists(ObjectNode parent, String key) {
    JsonNode value = parent.path(key);
    if (value.isTextual()) {
      parent.set(key, words(value.textValue()));
    } else if (value instanceof ObjectNode byQuestion) {
      Json.members(value.deepCopy()).forEach(member -> splitLists(byQuestion, member.getKey()));
    }
  }

  /** Returns the names in a cell such as {@code a, b} or {@code ["a", "b"]}. */
  public static JsonNode words(String cell) {
    return Json.array(
        Stream.of(cell.split("[,;\\[\\]\"]", -1))
            .map(Cells::strip)
            .filter(word -> !word.isEmpty())
            .toList());
  }
}
