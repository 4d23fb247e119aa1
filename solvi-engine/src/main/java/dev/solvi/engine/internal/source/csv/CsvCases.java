package dev.solvi.engine.internal.source.csv;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.casefile.CaseFileException;
import dev.solvi.engine.internal.source.casefile.CaseReader;
import dev.solvi.engine.internal.source.casefile.CaseSource;
import dev.solvi.engine.internal.source.json.JsonMembers;
import dev.solvi.internal.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The rows of a CSV case file, as the entries that a JSON file would have. */
public final class CsvCases implements CaseSource {
  private final CaseTable table;
  private final CaseTable.Cursor rows;
  private final CaseReader.Typing typing;

  CsvCases(Path file, CaseReader.Typing typing) throws IOException, CaseFileException {
    this.typing = typing;
    try {
      table = CaseTable.of(file);
      rows = table.rows();
    } catch (RowException e) {
      throw fault(e, 1);
    }
  }

  @Override
  public @Nullable JsonMembers next() throws IOException, CaseFileException {
    try {
      if (!rows.advance()) {
        return null;
      }
    } catch (RowException e) {
      throw fault(e, rows.line());
    }
    var entry = new JsonMembers(rows.line());
    String name = rows.name();
    if (!name.isEmpty()) {
      entry.add("name", rows.line(), TextNode.valueOf(name));
    }
    return entry;
  }

  @Override
  public void complete(JsonMembers entry) throws IOException, CaseFileException {
    try {
      if (!rows.hasColumnTypes()) {
        rows.resolveColumns(typing.types());
      }
    } catch (RowException e) {
      throw fault(e, table.headerLine());
    }
    try {
      Json.members(rows.read())
          .forEach(cell -> entry.add(cell.getKey(), rows.line(), cell.getValue()));
    } catch (RowException e) {
      entry.flaw("", describe(e));
    }
  }

  /** Restates a fault at the line that it names, or else at the given one. */
  static CaseFileException fault(RowException cause, int otherwise) {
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
    rows.close();
  }
}
