package dev.solvi.engine.internal.source.csv;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.table.CaseHeading;
import dev.solvi.engine.internal.source.table.CellReader;
import dev.solvi.engine.internal.source.table.CellType;
import dev.solvi.engine.internal.source.table.ColumnFormat;
import dev.solvi.engine.internal.source.table.DataRows;
import dev.solvi.engine.internal.source.table.DecimalMark;
import dev.solvi.engine.internal.source.table.FormulaEscape;
import dev.solvi.engine.internal.source.table.InferredColumnFormats;
import dev.solvi.engine.internal.source.table.TableColumn;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.text.TextFiles;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Replaces expected answers in a CSV case file, and leaves every other byte as it was. */
final class CellRewriter {
  private static final Pattern LINE_BREAK = Pattern.compile("\r\n|\r|\n");

  private final CsvHeader header;
  private final List<ColumnFormat> formats;

  private CellRewriter(CsvCaseTable table) throws IOException {
    this.header = table.header();
    List<TableColumn> asNumbers =
        IntStream.range(0, header.width())
            .mapToObj(
                i -> new TableColumn(i, "", TableColumn.Role.INPUT, List.of(), CellType.DECIMAL))
            .toList();
    this.formats = InferredColumnFormats.of(header, asNumbers, table.preamble().format()).columns();
  }

  /**
   * Rewrites the file, whole or not at all. The answers are by the row's index and the question.
   *
   * @throws RowException if no cell can hold one of them
   */
  static void rewrite(Path file, Map<Integer, Map<String, JsonNode>> answers) throws IOException {
    var rewriter = new CellRewriter(CsvCaseTable.of(file));
    byte[] bytes = Files.readAllBytes(file);
    Charset charset = TextFiles.charsetOf(bytes, rewriter.header.charset());
    String text = new String(bytes, charset);
    if (!Arrays.equals(text.getBytes(charset), bytes)) {
      throw new RowException(CsvRecord.WRONG_ENCODING);
    }
    String rewritten = rewriter.rewrite(text, answers);
    if (!charset.newEncoder().canEncode(rewritten)) {
      throw new RowException(
          "an answer cannot be written in "
              + charset
              + "; save the file as UTF-8, and remove solvi.encoding");
    }
    TextFiles.replace(file, rewritten.getBytes(charset));
  }

  private String rewrite(String text, Map<Integer, Map<String, JsonNode>> answers)
      throws IOException {
    int[] lineEnds = LINE_BREAK.matcher(text).results().mapToInt(MatchResult::end).toArray();
    var out = new StringBuilder();
    int copied = 0;
    try (var rows = new DataRows(header)) {
      int index = 0;
      while (rows.next() instanceof CsvRecord row) {
        Map<String, JsonNode> replacements = answers.get(index++);
        if (replacements != null) {
          int start = text.indexOf(row.text(), lineEnds[(int) row.line() - 2]);
          List<String> cells = row.cellsAsWritten();
          for (int i = 0; i < header.width(); i++) {
            replace(row, cells, i, replacements);
          }
          out.append(text, copied, start)
              .append(String.join(String.valueOf(header.dialect().separator()), cells));
          copied = start + row.text().length();
        }
      }
    }
    return out.append(text, copied, text.length()).toString();
  }

  private void replace(
      CsvRecord row, List<String> cells, int column, Map<String, JsonNode> replacements) {
    CaseHeading heading = CaseHeading.of(header.names().get(column));
    JsonNode answer =
        heading.key().equals(CaseHeading.EXPECTED) ? answer(heading.rest(), replacements) : null;
    String old = CellReader.strip(row.cells().get(column).text());
    if (answer == null || (old.isEmpty() && answer.isNull())) {
      return;
    }
    if (answer.isTextual() && answer.textValue().matches("|NULL|\\\\N")) {
      throw row.error(
          "no cell can hold the answer " + JsonWriter.brief(answer) + "; move the case to JSON",
          "");
    }
    String cell = spelt(answer, old, column);
    if (!cell.equals(old)) {
      boolean padded = header.dialect().padded() && cells.get(column).startsWith(" ");
      cells.set(column, (padded ? " " : "") + quoted(cell));
    }
  }

  /** Returns what a column has to hold, or null if its question is not among the replacements. */
  private static @Nullable JsonNode answer(String name, Map<String, JsonNode> replacements) {
    String whole = Names.match(name, replacements.keySet());
    return name.isEmpty()
        ? replacements.values().iterator().next()
        : whole == null ? null : replacements.get(whole);
  }

  /** Keeps to the column's decimal mark, and to the cell's words for true and false. */
  private String spelt(JsonNode answer, String old, int column) {
    if (answer.isNull()) {
      return "NULL";
    } else if (answer.isBoolean()) {
      boolean yes = answer.booleanValue();
      String word = old.matches("(?i)yes|no") ? (yes ? "yes" : "no") : Boolean.toString(yes);
      return old.matches("[A-Z]+") ? word.toUpperCase(Locale.ROOT) : word;
    } else if (answer.isNumber()) {
      DecimalMark own = formats.get(column).mark();
      boolean comma =
          own == DecimalMark.COMMA
              || (own == null && formats.stream().anyMatch(any -> any.mark() == DecimalMark.COMMA));
      String number = JsonWriter.compact(answer).replace("\"", "");
      // A further zero keeps 1,250 from being read as thousands.
      boolean twoReadings =
          !formats.get(column).markIsSet() && (comma || !formats.get(column).plainFile());
      number += twoReadings && number.matches("-?[1-9]\\d{0,2}\\.\\d{3}") ? "0" : "";
      return comma ? number.replace('.', ',') : number;
    }
    return answer.isTextual() ? FormulaEscape.added(answer.textValue()) : JsonWriter.spaced(answer);
  }

  private String quoted(String cell) {
    boolean plain =
        cell.equals(CellReader.strip(cell))
            && cell.chars()
                .noneMatch(c -> c == header.dialect().separator() || c == '"' || c < ' ');
    return plain ? cell : '"' + cell.replace("\"", "\"\"") + '"';
  }
}
