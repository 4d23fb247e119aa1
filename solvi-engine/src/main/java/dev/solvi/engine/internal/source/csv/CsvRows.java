package dev.solvi.engine.internal.source.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.RowSource;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows of a CSV file whose columns are named like a subject's inputs and questions. */
public record CsvRows(
    CsvTokenizer tokenizer,
    CsvRowParser parser,
    CsvBaselineColumns columns,
    Map<String, JavaType> inputs,
    UnreadColumns unread)
    implements RowSource {

  /**
   * What a file may leave open. A null or blank setting is not set.
   *
   * @param decimal {@code solvi.decimal}: "." or ","
   * @param dateOrder {@code solvi.dateOrder}: "dmy" or "mdy"
   * @param timeColumn {@code solvi.timeColumn}: the column that says when a row was decided
   * @param encoding {@code solvi.encoding}: that of a file that is neither UTF-8 nor UTF-16
   */
  public record Settings(
      @Nullable String decimal,
      @Nullable String dateOrder,
      @Nullable String timeColumn,
      @Nullable String encoding) {}

  private record CsvRow(CsvRecord row, CsvRowParser parser, UnreadColumns others) implements Row {
    @Override
    public long line() {
      return row.line();
    }

    @Override
    public int length() {
      return row.text().length();
    }

    @Override
    public Example parse() {
      return parser.parse(row);
    }

    @Override
    public JsonNode unread(String column) {
      return others.valueIn(row, column);
    }
  }

  /**
   * Reads the file through to learn how it is written, and opens it at its first row.
   *
   * @param inputs the subject's top-level inputs; empty if it takes a map
   * @param questions the types of its answers; empty for a file of inputs only
   * @throws RowException if a setting or the whole file is at fault
   */
  public static CsvRows open(
      Path file, Map<String, JavaType> inputs, Map<String, JavaType> questions, Settings settings)
      throws IOException {
    return open(file, inputs, questions, CollaboratorColumns.NONE, settings);
  }

  static CsvRows open(
      Path file,
      Map<String, JavaType> inputs,
      Map<String, JavaType> questions,
      CollaboratorColumns collaborators,
      Settings settings)
      throws IOException {
    ColumnFormat configured = ColumnFormat.of(settings.decimal(), settings.dateOrder());
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw new RowException("CSV is read more than once, so it must be in a regular file");
    }
    String time = settings.timeColumn();
    var resolver = new ColumnResolver(inputs, questions);
    CsvHeader header = CsvHeaderSearch.find(file, charset(settings.encoding()), resolver);
    header.row().requireDecoded();
    CsvBaselineColumns columns =
        CsvBaselineColumns.of(
            header.names(), resolver, collaborators, time == null || time.isBlank() ? null : time);
    var parser =
        new CsvRowParser(
            header, columns.read(), InferredColumnFormats.of(header, columns.read(), configured));
    return new CsvRows(
        header.data(),
        parser,
        columns,
        inputs,
        UnreadColumns.of(header.names(), columns.ignored(), configured));
  }

  /** Returns the charset that {@code solvi.encoding} names; UTF-8 if it is not set. */
  static Charset charset(@Nullable String encoding) {
    try {
      return encoding == null || encoding.isBlank() ? UTF_8 : Charset.forName(encoding.strip());
    } catch (IllegalArgumentException e) {
      throw new RowException(
          "solvi.encoding must name an encoding such as windows-1252, not \"" + encoding + "\"");
    }
  }

  /** Returns the names in the header that are neither an input, a question nor the time. */
  @Override
  public List<String> ignoredColumns() {
    return columns.ignored();
  }

  @Override
  public boolean isATable() {
    return true;
  }

  @Override
  public List<String> absentInputs() {
    return columns.absent(inputs);
  }

  @Override
  public @Nullable Row next() throws IOException {
    CsvRecord row = tokenizer.next();
    return row == null ? null : new CsvRow(row, parser, unread);
  }

  @Override
  public void close() throws IOException {
    tokenizer.close();
  }
}
