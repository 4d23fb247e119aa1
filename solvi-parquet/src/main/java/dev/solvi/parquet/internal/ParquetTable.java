package dev.solvi.parquet.internal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.table.Cell;
import dev.solvi.engine.internal.source.table.Table;
import dev.solvi.engine.internal.source.table.TableRow;
import dev.solvi.internal.json.JsonReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** A Parquet file as a table. One row group is in memory at a time, still compressed. */
record ParquetTable(Path file, MessageType schema, List<Column> columns, List<String> names)
    implements Table {
  /**
   * A field that is no struct.
   *
   * @param places its own and those of the structs around it, the outermost first
   */
  record Column(String name, List<Integer> places, Type type) {}

  /**
   * A row with the values of its cells.
   *
   * @param missing for each column, how many of the structs around it are null
   */
  private record ParquetRow(
      long line, List<Cell> cells, List<Column> columns, List<Integer> missing)
      implements TableRow {
    @Override
    public int length() {
      int length = 0;
      for (Cell cell : cells) {
        length += cell instanceof Cell.Value typed ? weight(typed.value()) : 1;
      }
      return length;
    }

    private static int weight(JsonNode value) {
      int weight = value.isTextual() || value.isBinary() ? value.asText().length() : 8;
      for (JsonNode part : value) {
        weight += weight(part);
      }
      return weight;
    }

    @Override
    public boolean hasAnObjectAbove(int column, int levels) {
      return levels < columns.get(column).places().size() && levels > missing.get(column);
    }
  }

  static ParquetTable of(Path file) throws IOException {
    try (ParquetFileReader reader = open(file)) {
      if (reader.getRowGroups().stream()
          .flatMap(group -> group.getColumns().stream())
          .anyMatch(ColumnChunkMetaData::isEncrypted)) {
        throw ParquetTables.encrypted();
      }
      MessageType schema = reader.getFileMetaData().getSchema();
      if (schema.getPaths().stream().anyMatch(path -> path.length > JsonReader.MAX_DEPTH)) {
        throw new RowException(
            "a column is nested more than " + JsonReader.MAX_DEPTH + " deep, which is the limit");
      }
      var columns = new ArrayList<Column>();
      addColumns(schema, "", List.of(), columns);
      return new ParquetTable(file, schema, columns, columns.stream().map(Column::name).toList());
    }
  }

  private static ParquetFileReader open(Path file) throws IOException {
    return ParquetFileReader.open(
        new LocalInputFile(file),
        ParquetReadOptions.builder(new PlainParquetConfiguration())
            .withCodecFactory(new JavaCodecs())
            .usePageChecksumVerification(true)
            .build());
  }

  private static void addColumns(
      GroupType struct, String prefix, List<Integer> around, List<Column> columns) {
    for (int i = 0; i < struct.getFieldCount(); i++) {
      Type field = struct.getType(i);
      List<Integer> places = Stream.concat(around.stream(), Stream.of(i)).toList();
      if (ParquetValues.isAStruct(field)) {
        addColumns(field.asGroupType(), prefix + field.getName() + ".", places, columns);
      } else {
        columns.add(new Column(prefix + field.getName(), places, field));
      }
    }
  }

  @Override
  public long headerLine() {
    return 0;
  }

  @Override
  public boolean hasASchema() {
    return true;
  }

  @Override
  public boolean mayHoldText(int column) {
    Type type = columns.get(column).type();
    return type.isPrimitive()
        && type.asPrimitiveType().getPrimitiveTypeName() == PrimitiveType.PrimitiveTypeName.BINARY
        && !(type.getLogicalTypeAnnotation()
            instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation);
  }

  @Override
  public Cursor rows() throws IOException {
    return new Rows(open(file));
  }

  private TableRow row(long number, Group record) {
    var cells = new ArrayList<Cell>(columns.size());
    var missing = new ArrayList<Integer>(columns.size());
    for (Column column : columns) {
      List<Integer> places = column.places();
      Group holder = record;
      int depth = 0;
      while (depth < places.size() - 1 && holder.getFieldRepetitionCount(places.get(depth)) > 0) {
        holder = holder.getGroup(places.get(depth++), 0);
      }
      int absent = places.size() - 1 - depth;
      missing.add(absent);
      cells.add(
          absent > 0
              ? new Cell.Value(NullNode.instance)
              : ParquetValues.cell(holder, places.get(depth)));
    }
    return new ParquetRow(number, cells, columns, missing);
  }

  private final class Rows implements Cursor {
    private final ParquetFileReader reader;
    private @Nullable RecordReader<Group> records;
    private int groups;
    private long left;
    private long number;

    Rows(ParquetFileReader reader) {
      this.reader = reader;
    }

    @Override
    public @Nullable TableRow next() {
      try {
        while (left <= 0) {
          records = null;
          // The library refuses a row group without rows, which some programs write.
          while (groups < reader.getRowGroups().size()
              && reader.getRowGroups().get(groups++).getRowCount() == 0) {
            reader.skipNextRowGroup();
          }
          PageReadStore group = reader.readNextRowGroup();
          if (group == null) {
            return null;
          }
          left = group.getRowCount();
          records =
              new ColumnIOFactory(reader.getFileMetaData().getCreatedBy())
                  .getColumnIO(schema)
                  .getRecordReader(group, new GroupRecordConverter(schema));
        }
        left--;
        return row(++number, requireNonNull(records).read());
      } catch (IOException | RuntimeException | OutOfMemoryError e) {
        records = null;
        throw ParquetTables.unreadable(e);
      }
    }

    @Override
    public void close() throws IOException {
      reader.close();
    }
  }
}
