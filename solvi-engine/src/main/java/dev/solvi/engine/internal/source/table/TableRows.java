package dev.solvi.engine.internal.source.table;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.RowSource;
import dev.solvi.internal.json.ValuePath;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The rows of a file's tables, one table after the other, as decisions or inputs. */
final class TableRows implements RowSource {
  /** One table, with what its columns mean. */
  record Part(
      Table table,
      TableRowParser parser,
      List<String> ignored,
      Predicate<String> wasAnAnswer,
      List<String> absent,
      List<ValuePath> inputs,
      UnreadColumns unread) {}

  private record PartRow(TableRow row, Part part) implements Row {
    @Override
    public long line() {
      return row.line();
    }

    @Override
    public String sheet() {
      return part.table.sheet();
    }

    @Override
    public int length() {
      return row.length();
    }

    @Override
    public Example parse() {
      return part.parser.parse(row);
    }

    @Override
    public JsonNode unread(String column) {
      return part.unread.valueIn(row, column);
    }
  }

  private final List<Part> parts;
  private final List<String> warnings;
  private int current;
  private DataRows rows;

  TableRows(List<Part> parts, List<String> warnings) throws IOException {
    this.parts = parts;
    this.warnings = new ArrayList<>(warnings);
    this.rows = new DataRows(parts.get(0).table);
  }

  /** Restates a fault of a whole table with its sheet, if it has one. */
  static RowException inSheet(Table table, RowException fault) {
    if (table.sheet().isEmpty()) {
      return fault;
    }
    String row = fault.line().isPresent() ? ", row " + fault.line().getAsLong() : "";
    return new RowException(
        "sheet \"" + table.sheet() + "\"" + row + ": " + fault.reason(), fault.detail());
  }

  @Override
  public @Nullable Row next() throws IOException {
    while (current < parts.size()) {
      Part part = parts.get(current);
      try {
        TableRow row = rows.next();
        if (row != null) {
          return new PartRow(row, part);
        }
      } catch (RowException e) {
        throw inSheet(part.table, e);
      }
      TableRow totals = rows.totals();
      if (totals != null) {
        warnings.add("The totals at " + part.table.placeOf(totals) + " were left out");
      }
      if (++current < parts.size()) {
        rows.close();
        rows = new DataRows(parts.get(current).table);
      }
    }
    return null;
  }

  /** Returns the names in the headers that are neither an input, a question nor the time. */
  @Override
  public List<String> ignoredColumns() {
    return parts.stream().flatMap(part -> part.ignored.stream()).distinct().toList();
  }

  @Override
  public boolean takesForAnAnswer(String column) {
    return parts.stream().anyMatch(part -> part.wasAnAnswer.test(column));
  }

  @Override
  public List<String> absentInputs() {
    return parts.stream().flatMap(part -> part.absent.stream()).distinct().toList();
  }

  @Override
  public String unit() {
    return parts.get(0).table.unit();
  }

  @Override
  public List<ValuePath> inputColumns() {
    return parts.get(0).inputs.stream()
        .filter(input -> parts.stream().allMatch(part -> part.inputs.contains(input)))
        .toList();
  }

  @Override
  public boolean isATable() {
    return true;
  }

  @Override
  public List<String> warnings() {
    return warnings;
  }

  @Override
  public void close() throws IOException {
    rows.close();
  }
}
