package dev.solvi.engine.internal.source.csv;

import dev.solvi.engine.internal.source.RowException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** Finds the separator and the header together, by trying each separator on the first rows. */
final class HeaderSearch {
  /** How an .xlsx or .ods file starts. */
  private static final String ZIP = "PK\3\4";

  private static final int ROWS = 100;
  private static final int CHARS = 1 << 20;
  private static final Pattern DECLARATION = Pattern.compile("(?i)\"?sep=([^\"])\"?[,;\t ]*");

  /** A row as one separator divides it, and how many of its cells are names from the code. */
  private record Line(Records.Raw raw, List<String> cells, int known) {
    int extent() {
      return Dialect.extent(cells);
    }
  }

  /** A possible header, and how many rows below it have as many cells. */
  private record Guess(char separator, Line line, long support) {}

  private static final Comparator<Guess> LIKELIHOOD =
      Comparator.<Guess>comparingInt(guess -> guess.line().known())
          .thenComparingLong(Guess::support)
          .thenComparingInt(guess -> guess.line().extent());

  private final Path file;
  private final Charset charset;
  private final Lexicon lexicon;
  private @Nullable RowException tooLarge;

  private HeaderSearch(Path file, Charset charset, Lexicon lexicon) {
    this.file = file;
    this.charset = charset;
    this.lexicon = lexicon;
  }

  static Header find(Path file, Lexicon lexicon) throws IOException {
    try {
      return new HeaderSearch(file, Encoding.of(file), lexicon).find();
    } catch (EOFException | ZipException e) {
      throw new RowException("the gzip data is cut off or damaged");
    }
  }

  private Header find() throws IOException {
    Records.Raw first;
    try (var records = new Records(file, charset, new Dialect(',', true))) {
      first = records.next();
    }
    if (first == null) {
      throw new RowException("the file is empty; " + lexicon.wanted());
    }
    if (first.text().startsWith(ZIP)) {
      throw new RowException("the file is a workbook or an archive; save the sheet as CSV");
    }
    Matcher declared = DECLARATION.matcher(first.text());
    var guesses = new ArrayList<Guess>();
    for (char separator : (declared.matches() ? declared.group(1) : ",;\t|").toCharArray()) {
      List<Line> lines = sample(new Dialect(separator, true));
      Line line = pick(lines);
      if (line != null) {
        long alike = lines.stream().filter(l -> l.cells().size() == line.cells().size()).count();
        guesses.add(new Guess(separator, line, line.extent() > 1 ? alike : 0));
      }
    }
    if (guesses.isEmpty()) {
      throw tooLarge != null
          ? tooLarge
          : first.flaw() != null
              ? first.fault(first.flaw(), "")
              : new NoHeaderException(lexicon.noHeader(), first.fault("", first.text()).detail());
    }
    Guess best = Collections.max(guesses, LIKELIHOOD);
    Records.Raw raw = best.line().raw();
    char separator = best.separator();
    boolean padded = raw.text().contains(separator + " ") || raw.text().contains(" " + separator);
    return new Header(
        file, charset, new Dialect(separator, padded), best.line().cells(), raw.lastLine());
  }

  private List<Line> sample(Dialect dialect) throws IOException {
    var lines = new ArrayList<Line>();
    try (var records = new Records(file, charset, dialect)) {
      for (int rows = 0, chars = 0; rows < ROWS && chars < CHARS; rows++) {
        Records.Raw raw = records.next();
        if (raw == null) {
          break;
        }
        chars += raw.text().length();
        List<String> cells = names(dialect, raw);
        if (!cells.isEmpty() && !DECLARATION.matcher(raw.text()).matches()) {
          lines.add(new Line(raw, cells, (int) cells.stream().filter(lexicon::knows).count()));
        }
      }
    } catch (RowException e) {
      tooLarge = e; // perhaps only because this is the wrong separator
    }
    return lines;
  }

  private static List<String> names(Dialect dialect, Records.Raw raw) {
    try {
      return raw.text().length() > CHARS
          ? List.of()
          : dialect.cells(raw).stream().map(Cells::strip).toList();
    } catch (RowException e) {
      return List.of();
    }
  }

  /** Picks the row with the most known names, or else the first row of words as wide as most. */
  private @Nullable Line pick(List<Line> lines) {
    Optional<Line> named =
        lines.stream()
            .filter(line -> line.known() > 0)
            .filter(line -> line.cells().stream().anyMatch(lexicon::isEssential))
            .max(Comparator.comparingInt(Line::known).thenComparingInt(Line::extent));
    if (named.isPresent() || !lexicon.isOpen() || lines.isEmpty()) {
      return named.orElse(null);
    }
    int usual = lines.stream().map(Line::extent).sorted().toList().get(lines.size() / 2);
    return lines.stream()
        .filter(line -> line.extent() >= usual)
        .findFirst()
        .filter(line -> line.cells().stream().allMatch(HeaderSearch::couldBeName))
        .orElse(null);
  }

  private static boolean couldBeName(String cell) {
    return cell.isEmpty() || cell.chars().anyMatch(Character::isLetter);
  }
}
