package dev.solvi.engine.internal.source.workbook;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.casefile.CaseFileException;
import dev.solvi.engine.internal.source.casefile.CaseFileHeader;
import dev.solvi.engine.internal.source.casefile.CaseFormat;
import dev.solvi.engine.internal.source.casefile.CaseReader;
import dev.solvi.engine.internal.source.casefile.CaseSource;
import dev.solvi.engine.internal.source.casefile.CaseTypes;
import dev.solvi.engine.internal.source.casefile.UnwritableFormatException;
import dev.solvi.engine.internal.source.table.CaseHeading;
import dev.solvi.engine.internal.source.table.DataRows;
import dev.solvi.engine.internal.source.table.TableCases;
import dev.solvi.engine.internal.source.table.TablePreamble;
import dev.solvi.engine.internal.source.table.TableRow;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.Names;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Case files in a workbook: each sheet whose header names an expectation is a table of cases. */
public final class WorkbookCaseFormat implements CaseFormat {
  private static final int SHOWN_ANSWERS = 10;

  /** The tables, and the settings of all sheets, which are those of the file. */
  private record Contents(List<SheetTable> tables, TablePreamble preamble) {
    CaseSource cases(CaseReader.Typing typing) {
      return new TableCases(tables, preamble, typing);
    }
  }

  @Override
  public List<String> extensions() {
    return List.of("xlsx", "xlsm", "xls", "xlsb", "ods");
  }

  @Override
  public Optional<CaseFileHeader> scan(Path file) throws IOException, CaseFileException {
    Contents contents = read(file);
    boolean marked =
        !contents.preamble.settings().isEmpty()
            || contents.tables.stream()
                .flatMap(table -> table.names().stream())
                .anyMatch(CaseHeading::expectsByName);
    // Only the bare name is one that other tools use.
    if (!marked && String.valueOf(file.getFileName()).equalsIgnoreCase("cases.xlsx")) {
      return Optional.empty();
    } else if (contents.tables.isEmpty()) {
      throw new CaseFileException(1, "in every sheet, " + CaseHeading.CRITERIA.noHeader());
    }
    CaseFileHeader header = contents.preamble.header();
    try (CaseSource cases = contents.cases(() -> CaseTypes.UNKNOWN)) {
      if (cases.next() == null) {
        throw new CaseFileException(
            (int) contents.tables.get(0).headerLine(), "the file has no cases");
      }
    }
    return Optional.of(header);
  }

  @Override
  public CaseSource open(Path file, CaseReader.Typing typing)
      throws IOException, CaseFileException {
    return read(file).cases(typing);
  }

  @Override
  public String howToName(Path file, String key, String value) {
    return "put \"solvi.%s: %s\" in a cell above the header".formatted(key, value);
  }

  /** Writes nothing, since formulas, styles and charts would be at risk, and says what to enter. */
  @Override
  public void rewrite(Path file, Map<Integer, Map<String, JsonNode>> answers) throws IOException {
    var edits = new ArrayList<String>();
    int index = 0;
    try {
      for (SheetTable table : read(file).tables) {
        try (var rows = new DataRows(table)) {
          for (TableRow row; (row = rows.next()) != null; ) {
            for (var answer : answers.getOrDefault(index++, Map.of()).entrySet()) {
              edits.add(
                  cellOf(answer.getKey(), table, row)
                      + " = "
                      + JsonWriter.brief(answer.getValue()));
            }
          }
        }
      }
    } catch (CaseFileException | RowException e) {
      throw new IOException(file + " was left as it is: " + e.getMessage(), e);
    }
    throw new UnwritableFormatException(
        "solvi never writes a workbook. To accept the new answers, enter "
            + edits.stream().limit(SHOWN_ANSWERS).collect(Collectors.joining(", "))
            + (edits.size() > SHOWN_ANSWERS
                ? " and " + (edits.size() - SHOWN_ANSWERS) + " more"
                : ""));
  }

  private static String cellOf(String question, SheetTable table, TableRow row) {
    for (int i = 0; i < table.width(); i++) {
      CaseHeading heading = CaseHeading.of(table.names().get(i));
      if (heading.key().equals(CaseHeading.EXPECTED)
          && (heading.rest().isEmpty() || Names.key(heading.rest()).equals(Names.key(question)))) {
        return Sheet.address(table.sheet(), row.line(), i);
      }
    }
    return question + " in " + table.placeOf(row);
  }

  private static Contents read(Path file) throws IOException, CaseFileException {
    var tables = new ArrayList<SheetTable>();
    var others = new ArrayList<SheetHead>();
    var settings = new LinkedHashMap<String, TablePreamble.Setting>();
    try {
      for (SheetHead head : Workbook.heads(file)) {
        SheetTable table = head.table(CaseHeading.CRITERIA);
        addSettings(head, table, settings);
        head.requireNoDataAboveTheHeader(CaseHeading.CRITERIA);
        if (table == null) {
          others.add(head);
        } else {
          tables.add(table);
        }
      }
    } catch (RowException e) {
      throw TableCases.fault(e, 1);
    }
    for (SheetHead other : others) {
      for (SheetTable table : tables) {
        OptionalInt alike = other.rowWithMostOf(table.ownNames());
        if (alike.isPresent()) {
          throw fault(
              other,
              alike.getAsInt(),
              "it has columns of the sheet \"%s\", but none like expected.<question>, so it would not be checked; add one, or start the sheet's name with #"
                  .formatted(table.sheet()));
        }
      }
    }
    return new Contents(tables, new TablePreamble(List.copyOf(settings.values())));
  }

  private static void addSettings(
      SheetHead head, @Nullable SheetTable table, Map<String, TablePreamble.Setting> settings)
      throws CaseFileException {
    try {
      for (TablePreamble.Setting setting :
          TablePreamble.of(head.titles(table), ",", table == null ? 0 : table.headerLine())
              .settings()) {
        TablePreamble.Setting first = settings.putIfAbsent(Names.key(setting.key()), setting);
        if (first != null && !first.value().equals(setting.value())) {
          throw fault(
              head,
              setting.line(),
              "solvi."
                  + setting.key()
                  + " has another value than before. It holds for all sheets, so give this one a workbook of its own");
        }
      }
    } catch (RowException e) {
      throw fault(head, (int) e.line().orElse(1), e.reason());
    }
  }

  private static CaseFileException fault(SheetHead sheet, int row, String problem) {
    return new CaseFileException(row, "sheet \"" + sheet.name() + "\": " + problem);
  }
}
