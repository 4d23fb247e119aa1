package dev.solvi.engine.internal.source.csv;

import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.table.CellReader;
import dev.solvi.engine.internal.source.table.HeaderCandidate;
import dev.solvi.engine.internal.source.table.HeaderCriteria;
import dev.solvi.engine.internal.source.table.NoHeaderException;
import dev.solvi.engine.internal.source.table.RowsAboveTheHeader;
import dev.solvi.engine.internal.source.table.TableRow;
import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** Finds the separator and the header together, by trying each separator on the first rows. */
final class CsvHeaderSearch {
  /** How an .xlsx or .ods file starts. */
  private static final String ZIP = "PK\3\4";

  private static final int CHARS = 1 << 20;
  private static final Pattern DECLARATION = Pattern.compile("(?i)\"?sep=([^\"])\"?[,;\t ]*");

  /** A possible header, and how many rows below it have as many cells. */
  private record Candidate(
      char separator,
      HeaderCandidate<CsvRecord> line,
      long rowsOfSameSize,
      List<HeaderCandidate<CsvRecord>> sample) {}

  private static final Comparator<Candidate> LIKELIHOOD =
      Comparator.<Candidate>comparingInt(guess -> guess.line().knownNames())
          .thenComparingLong(Candidate::rowsOfSameSize)
          .thenComparingInt(guess -> guess.line().width());

  private final Path file;
  private final Charset charset;
  private final HeaderCriteria criteria;
  private @Nullable RowException tooLarge;

  /** The first row that is past a limit for headers, and so may be the header all the same. */
  private @Nullable RowException tooWide;

  private CsvHeaderSearch(Path file, Charset charset, HeaderCriteria criteria) {
    this.file = file;
    this.charset = charset;
    this.criteria = criteria;
  }

  static CsvHeader find(Path file, Charset charset, HeaderCriteria criteria) throws IOException {
    try {
      return new CsvHeaderSearch(file, charset, criteria).find();
    } catch (EOFException | ZipException e) {
      throw new RowException(CsvTokenizer.DAMAGED_GZIP);
    }
  }

  private CsvHeader find() throws IOException {
    CsvRecord first;
    try (var tokenizer = new CsvTokenizer(file, charset, new CsvDialect(',', true))) {
      first = tokenizer.next();
    }
    if (first == null) {
      throw new RowException("the file is empty; " + criteria.wanted());
    }
    if (first.text().startsWith(ZIP)) {
      throw new RowException(
          "the file is a workbook or an archive; give a workbook the extension .xlsx, or save the sheet as CSV");
    }
    Matcher declared = DECLARATION.matcher(first.text());
    var candidates = new ArrayList<Candidate>();
    for (char separator : (declared.matches() ? declared.group(1) : ",;\t|").toCharArray()) {
      List<HeaderCandidate<CsvRecord>> lines = sample(new CsvDialect(separator, true));
      HeaderCandidate<CsvRecord> line = HeaderCandidate.best(lines, criteria);
      if (line != null) {
        long alike = lines.stream().filter(l -> l.names().size() == line.names().size()).count();
        candidates.add(new Candidate(separator, line, line.width() > 1 ? alike : 0, lines));
      }
    }
    if (candidates.isEmpty()) {
      throw tooLarge != null ? tooLarge : tooWide != null ? tooWide : noHeader(first);
    }
    Candidate best = Collections.max(candidates, LIKELIHOOD);
    CsvRecord row = best.line().row();
    if (tooWide != null && tooWide.line().orElseThrow() <= row.line()) {
      throw tooWide;
    }
    RowsAboveTheHeader.requireTitles(best.sample(), best.line(), CsvRecord::line);
    char separator = best.separator();
    boolean padded = row.text().contains(separator + " ") || row.text().contains(" " + separator);
    return new CsvHeader(
        file, charset, new CsvDialect(separator, padded), row, best.line().names());
  }

  private RowException noHeader(CsvRecord first) {
    if (first.text().isEmpty() && first.syntaxError() != null) {
      return first.error(first.syntaxError(), ""); // its end was not found
    }
    return first.isDecoded()
        ? new NoHeaderException(criteria.noHeader(), TableRow.excerpt(first.text()))
        : new NoHeaderException(criteria.noHeader() + "; " + CsvRecord.WRONG_ENCODING, "");
  }

  private List<HeaderCandidate<CsvRecord>> sample(CsvDialect dialect) throws IOException {
    var lines = new ArrayList<HeaderCandidate<CsvRecord>>();
    try (var tokenizer = new CsvTokenizer(file, charset, dialect)) {
      for (int rows = 0, chars = 0; rows < HeaderCandidate.ROWS && chars < CHARS; rows++) {
        CsvRecord row = tokenizer.next();
        if (row == null) {
          break;
        }
        chars += row.text().length();
        if (tooWide == null && row.hasTooManyCells()) {
          tooWide = row.error(CsvTokenizer.TOO_MANY_CELLS, "");
        } else if (tooWide == null && lines.isEmpty() && row.text().length() > CHARS) {
          tooWide = row.error("more than 1 MB, which is the limit for a header", "");
        }
        List<String> cells = names(row);
        if (!cells.isEmpty() && !DECLARATION.matcher(row.text()).matches()) {
          lines.add(new HeaderCandidate<>(row, cells, criteria));
        }
      }
    } catch (RowException e) {
      tooLarge = e; // perhaps only because this is the wrong separator
    }
    return lines;
  }

  private static List<String> names(CsvRecord row) {
    return row.syntaxError() != null || row.text().length() > CHARS
        ? List.of()
        : row.cellsEvenIfUndecoded().stream().map(CellReader::strip).toList();
  }
}
