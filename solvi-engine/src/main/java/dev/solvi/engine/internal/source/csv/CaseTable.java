package dev.solvi.engine.internal.source.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.casefile.CaseTypes;
import dev.solvi.internal.json.Json;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.Charset;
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

  private final CsvHeader header;
  private final Preamble preamble;

  private CaseTable(CsvHeader header, Preamble preamble) {
    this.header = header;
    this.preamble = preamble;
  }

  /**
   * Finds the header and what stands above it. A {@code solvi.encoding} row is ASCII, so it can be
   * read before the encoding is known.
   */
  public static CaseTable of(Path file) throws IOException {
    CaseTable table = read(file, UTF_8);
    Charset declared = table.preamble.charset();
    try {
      table = declared.equals(UTF_8) ? table : read(file, declared);
    } catch (NoHeaderException e) {
      throw new RowException("the file is not in " + declared + ", which solvi.encoding names");
    }
    table.preamble.requireDecoded();
    return table;
  }

  private static CaseTable read(Path file, Charset charset) throws IOException {
    CsvHeader header = HeaderSearch.find(file, charset, CaseHeading.CRITERIA);
    return new CaseTable(header, Preamble.of(header));
  }

  /** Whether it has a setting or an {@code expected.} column, which other tools' files lack. */
  public boolean hasSolviMarkers() {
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

  CsvHeader header() {
    return header;
  }

  /** Opens the rows below the header. */
  public Cursor rows() throws IOException {
    header.row().requireDecoded();
    return new Cursor(header.data());
  }

  /** Iterates over the rows. */
  public final class Cursor implements Closeable {
    private final CsvTokenizer tokenizer;
    private final int nameColumn =
        header.names().stream()
            .map(name -> CaseHeading.of(name).key())
            .toList()
            .indexOf(CaseHeading.NAME);
    private CsvRecord row = header.row();
    private @Nullable RowParser parser;

    private Cursor(CsvTokenizer tokenizer) {
      this.tokenizer = tokenizer;
    }

    /** Moves to the next row, if there is one. */
    public boolean advance() throws IOException {
      CsvRecord next = tokenizer.next();
      row = requireNonNullElse(next, row);
      return next != null;
    }

    public int line() {
      return (int) row.line();
    }

    /** Returns the row's name; empty if it has none, or cannot be divided into cells. */
    public String name() {
      try {
        List<String> cells = nameColumn < 0 ? List.of() : row.cells();
        return nameColumn < 0 || nameColumn >= cells.size()
            ? ""
            : CellReader.strip(cells.get(nameColumn));
      } catch (RowException e) {
        return ""; // reading the row reports it
      }
    }

    public boolean hasColumnTypes() {
      return parser != null;
    }

    /**
     * Works out what the columns mean, and reads the file through to learn how they are written.
     */
    public void resolveColumns(CaseTypes types) throws IOException {
      List<CsvColumn> columns = CaseColumns.of(header.names(), types);
      parser =
          new RowParser(header, columns, InferredFormats.of(header, columns, preamble.format()));
    }

    /**
     * Returns the row as a JSON case file would have it, but for its name.
     *
     * @throws RowException if this row is at fault
     */
    public ObjectNode read() {
      Map<CsvColumn.Role, ObjectNode> parts = requireNonNull(parser, "types").parts(row);
      ObjectNode theCase = requireNonNull(parts.get(CsvColumn.Role.CASE));
      theCase.remove(CaseHeading.NAME);
      LISTS.forEach(key -> splitLists(theCase, key));
      theCase.set(CaseHeading.STATE, parts.get(CsvColumn.Role.INPUT));
      theCase.set(CaseHeading.GIVEN, parts.get(CsvColumn.Role.GIVEN));
      return theCase.set(CaseHeading.EXPECTED, parts.get(CsvColumn.Role.EXPECTATION));
    }

    @Override
    public void close() throws IOException {
      tokenizer.close();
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
            .map(CellReader::strip)
            .filter(word -> !word.isEmpty())
            .toList());
  }
}
