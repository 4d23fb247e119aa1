package dev.solvi.engine.internal.source.table;

import dev.solvi.engine.internal.source.RowException;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;

/** Keeps rows of data from passing for titles, as after a sort or where parts were joined. */
public final class RowsAboveTheHeader {
  private static final Pattern NUMBER = Pattern.compile("[-+]?\\d+([.,]\\d+)?%?");
  private static final Pattern LABEL = Pattern.compile("(?s)#.*|solvi\\..*|.*:");

  private enum Content {
    NOTHING,
    NUMBER,
    DIGITS,
    WORDS
  }

  private RowsAboveTheHeader() {}

  /**
   * Checks a table's first rows, one of which is its header.
   *
   * @throws RowException if those above it are no titles
   */
  public static <R> void requireTitles(
      List<HeaderCandidate<R>> rows, HeaderCandidate<R> header, ToLongFunction<R> lines) {
    int at = rows.indexOf(header);
    long headerLine = lines.applyAsLong(header.row());
    for (int i = 0; i < at; i++) {
      HeaderCandidate<R> row = rows.get(i);
      long line = lines.applyAsLong(row.row());
      if (row.knownNames() > 1 && i + 1 < at && !isLabelled(rows.get(i + 1))) {
        throw new RowException(
            line,
            line,
            "this row looks like a header, and so does line %d; give each table a file of its own, or a sheet"
                .formatted(headerLine),
            "");
      } else if (line + 1 == headerLine && isLikeOneOf(row, rows.subList(at + 1, rows.size()))) {
        throw new RowException(
            line,
            line,
            "this row looks like data, but stands above the header; move it below, or if it is a title, start it with #",
            "");
      }
    }
  }

  private static <R> boolean isLikeOneOf(HeaderCandidate<R> row, List<HeaderCandidate<R>> data) {
    List<Content> contents = contentsOf(row);
    return contents.size() > 1
        && contents.contains(Content.NUMBER)
        && !isLabelled(row)
        && !DataRows.looksLikeTotals(row.names().stream().<Cell>map(Cell.Written::new).toList())
        && data.stream().anyMatch(other -> contentsOf(other).equals(contents));
  }

  private static boolean isLabelled(HeaderCandidate<?> row) {
    return row.width() > 0 && LABEL.matcher(row.names().get(0)).matches();
  }

  private static List<Content> contentsOf(HeaderCandidate<?> row) {
    return row.names().stream().limit(row.width()).map(RowsAboveTheHeader::contentOf).toList();
  }

  private static Content contentOf(String cell) {
    if (cell.isEmpty()) {
      return Content.NOTHING;
    } else if (NUMBER.matcher(cell).matches()) {
      return Content.NUMBER;
    }
    return HeaderCandidate.couldBeName(cell) ? Content.WORDS : Content.DIGITS;
  }
}
