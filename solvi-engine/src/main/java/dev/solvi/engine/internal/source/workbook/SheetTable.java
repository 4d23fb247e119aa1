package dev.solvi.engine.internal.source.workbook;

import dev.solvi.engine.internal.source.table.Cell;
import dev.solvi.engine.internal.source.table.Table;
import dev.solvi.engine.internal.source.table.TableRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The table in a sheet. Cells to the right of its header are notes, and no part of it.
 *
 * @param ownNames the names without any caption
 * @param captions those above each column, the nearest first
 */
record SheetTable(
    Sheet source,
    long headerLine,
    List<String> names,
    List<String> ownNames,
    List<List<String>> captions)
    implements Table {
  private record SheetRow(long line, List<Cell> cells) implements TableRow {
    @Override
    public int length() {
      int length = 0;
      for (Cell cell : cells) {
        length += cell instanceof Cell.Label ? cell.text().length() + 1 : 8;
      }
      return length;
    }
  }

  /**
   * Returns each name with as many of its captions before it as make a difference.
   *
   * @param under takes captions with dots between them and a name, and joins them or not
   */
  static List<String> captioned(
      List<String> names, List<List<String>> captions, BinaryOperator<String> under) {
    var joined = new ArrayList<>(names);
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      String caption = "";
      for (String above : name.isEmpty() ? List.<String>of() : captions.get(i)) {
        caption = caption.isEmpty() ? above : above + "." + caption;
        String longer = under.apply(caption, name);
        if (!longer.equals(name)) {
          joined.set(i, longer);
        }
      }
    }
    return joined;
  }

  @Override
  public List<String> names(Predicate<String> known) {
    List<String> fuller =
        captioned(
            ownNames,
            captions,
            (caption, name) -> known.test(caption + "." + name) ? caption + "." + name : name);
    return IntStream.range(0, names.size())
        .mapToObj(i -> (fuller.get(i).equals(ownNames.get(i)) ? names : fuller).get(i))
        .toList();
  }

  @Override
  public String sheet() {
    return source.name();
  }

  @Override
  public Optional<String> addressOf(TableRow row, int column) {
    return Optional.of(Sheet.address(sheet(), row.line(), column));
  }

  @Override
  public Cursor rows() throws IOException {
    Sheet.Lines lines = source.lines();
    var merged = new MergedCells(source.merges());
    int width = width();
    int[] named = IntStream.range(0, width).filter(i -> !names.get(i).isEmpty()).toArray();
    return new Cursor() {
      @Override
      public @Nullable TableRow next() throws IOException {
        for (Sheet.Line line; (line = lines.next()) != null; ) {
          List<Cell> cells = merged.of(line, width);
          if (line.number() > headerLine
              && hasAny(line, named)
              && !merged.spans(named[0], width - 1)) {
            return new SheetRow(line.number(), cells);
          }
        }
        return null;
      }

      @Override
      public void close() throws IOException {
        lines.close();
      }
    };
  }

  private static boolean hasAny(Sheet.Line line, int[] columns) {
    for (int column : columns) {
      if (!line.cell(column).isBlank()) {
        return true;
      }
    }
    return false;
  }
}
