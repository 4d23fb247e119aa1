package dev.solvi.xlsx.internal;

import static java.util.Objects.requireNonNullElse;

import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.workbook.Sheet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.dhatim.fastexcel.reader.CellAddress;
import org.dhatim.fastexcel.reader.CellRangeAddress;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a sheet for its merged cells, which stand last, and formulas that have no result.
 */
final class SheetSurvey {
  private static final int MAX_ROWS = 1 << 20;
  private static final int MAX_COLUMNS = 1 << 14;
  private static final int MAX_ROW_CHARS = 16 << 20;

  private final int index;
  private final String name;
  private final List<Sheet.Merge> merges = new ArrayList<>();
  private final Map<Integer, BitSet> withoutAResult = new HashMap<>();
  private final IntStream.Builder seen = IntStream.builder();
  private final int[] rowNumbers;
  private int row;
  private int column;
  private long chars;

  /**
   * Reads a sheet through.
   *
   * @param index its place among the workbook's sheets
   * @param uncalculated whether the workbook asks to be calculated when it is opened. A program
   *     that writes one puts 0 for each result
   */
  SheetSurvey(int index, String name, XMLStreamReader xml, boolean uncalculated)
      throws XMLStreamException {
    this.index = index;
    this.name = name;
    while (xml.hasNext()) {
      if (xml.next() == XMLStreamConstants.START_ELEMENT) {
        switch (xml.getLocalName()) {
          case "row" -> startRow(xml.getAttributeValue(null, "r"));
          case "c" -> cell(xml, uncalculated);
          case "mergeCell" -> merge(CellRangeAddress.valueOf(xml.getAttributeValue(null, "ref")));
          default -> {}
        }
      }
    }
    merges.sort(Comparator.comparingInt(Sheet.Merge::firstRow));
    rowNumbers = seen.build().toArray();
  }

  int index() {
    return index;
  }

  String name() {
    return name;
  }

  List<Sheet.Merge> merges() {
    return merges;
  }

  /** Returns the number of the row that the file has in this place. Not all files write it. */
  int rowNumber(int place) {
    return rowNumbers[place];
  }

  boolean lacksAResult(int row, int column) {
    BitSet rows = withoutAResult.isEmpty() ? null : withoutAResult.get(column);
    return rows != null && rows.get(row);
  }

  private void startRow(@Nullable String written) throws XMLStreamException {
    int number = written == null ? row + 1 : Integer.parseInt(written);
    if (number <= row || number > MAX_ROWS) {
      throw new XMLStreamException("a row is out of place");
    }
    row = number;
    column = -1;
    chars = 0;
    seen.add(number);
  }

  private void cell(XMLStreamReader xml, boolean uncalculated) throws XMLStreamException {
    String address = xml.getAttributeValue(null, "r");
    String type = requireNonNullElse(xml.getAttributeValue(null, "t"), "n");
    int next = address == null ? column + 1 : new CellAddress(address).getColumn();
    if (next <= column || next >= MAX_COLUMNS) {
      throw new XMLStreamException("a cell is out of place");
    }
    column = next;
    if (type.equals("d")) {
      throw new RowException(
          "the cell "
              + Sheet.address(name, row, column)
              + " has a date in ISO form, which Excel does not write; open the workbook in a spreadsheet, and save it again");
    }
    boolean formula = false;
    String result = null;
    String element = "";
    for (int depth = 1; depth > 0; ) {
      int event = xml.next();
      if (event == XMLStreamConstants.START_ELEMENT) {
        depth++;
        element = xml.getLocalName();
        formula |= element.equals("f");
        result = element.equals("v") || element.equals("is") ? "" : result;
      } else if (event == XMLStreamConstants.END_ELEMENT) {
        depth--;
        element = "";
      } else if (xml.hasText()) {
        chars += xml.getTextLength();
        if (chars > MAX_ROW_CHARS) {
          throw new RowException(
              "sheet \"" + name + "\", row " + row + " is larger than 16 MB, which is the limit");
        }
        result = formula && element.equals("v") ? xml.getText() : result;
      }
    }
    if (formula
        && (result == null
            || (type.equals("n") && (result.isEmpty() || (uncalculated && result.equals("0")))))) {
      withoutAResult.computeIfAbsent(column, unused -> new BitSet()).set(row);
    }
  }

  private void merge(CellRangeAddress range) throws XMLStreamException {
    if (range.getFirstColumn() < 0
        || range.getLastColumn() >= MAX_COLUMNS
        || merges.size() == MAX_ROWS) {
      throw new XMLStreamException("merged cells are out of place");
    }
    merges.add(
        new Sheet.Merge(
            range.getFirstRow() + 1,
            range.getLastRow() + 1,
            range.getFirstColumn(),
            range.getLastColumn()));
  }
}
