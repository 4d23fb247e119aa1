package dev.solvi.engine.internal.source.csv;

import dev.solvi.engine.internal.source.RowException;
import dev.solvi.internal.json.Names;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The rows above the header of a case file that start with {@code solvi.}. They hold what a JSON
 * case file has beside its cases, and how the cells are written. Other rows there are titles.
 */
public record Preamble(List<Setting> settings) {
  private static final Pattern SETTING =
      Pattern.compile("(?is)#?\\s*solvi\\.([^\\s:=]+)\\s*[:=]?\\s*(.*)");
  private static final Pattern WITHOUT_PREFIX =
      Pattern.compile(
          "(?i)#?\\s*(method|task|system|instance|mapper)\\W+(\\w+\\.)+[A-Z][\\w$]*(#.*)?");

  /** One row, with its key as written after {@code solvi.}. */
  public record Setting(String key, String value, int line) {}

  static Preamble of(Header header) throws IOException {
    var settings = new ArrayList<Setting>();
    Records.Raw earlierHeader = null;
    try (var records = new Records(header.file(), header.charset(), header.dialect())) {
      for (Records.Raw row = records.next();
          row != null && row.lastLine() < header.lastLine();
          row = records.next()) {
        String text = text(header.dialect(), row);
        Matcher setting = SETTING.matcher(text);
        Matcher slip = WITHOUT_PREFIX.matcher(text);
        if (setting.matches()) {
          settings.add(
              new Setting(setting.group(1), Cells.strip(setting.group(2)), (int) row.line()));
        } else if (slip.matches()) {
          throw row.fault(
              "this row would be taken for a title; start it with solvi."
                  + slip.group(1).toLowerCase(Locale.ROOT),
              "");
        } else if (earlierHeader != null) {
          throw earlierHeader.fault(
              "this row looks like a header, and so does line %d; give each table a file of its own"
                  .formatted(header.lastLine()),
              "");
        } else if (looksLikeAHeader(header.dialect(), row)) {
          earlierHeader = row;
        }
      }
    }
    return new Preamble(List.copyOf(settings));
  }

  /** A row that captions groups of columns, such as "Inputs" and "Expected", has gaps. */
  private static boolean looksLikeAHeader(Dialect dialect, Records.Raw row) {
    List<String> cells = filledCells(dialect, row);
    return cells.size() > 1
        && cells.stream().noneMatch(String::isBlank)
        && cells.stream().anyMatch(CaseHeading.LEXICON::isEssential);
  }

  /** Returns a row as one text, whether its value has a cell of its own or spills over several. */
  private static String text(Dialect dialect, Records.Raw row) {
    List<String> filled = filledCells(dialect, row);
    if (filled.isEmpty()) {
      return "";
    }
    String first = Cells.strip(filled.get(0));
    String separator = String.valueOf(dialect.separator());
    String rest = String.join(separator, filled.subList(1, filled.size()));
    boolean keyAlone = first.matches("#?\\s*[\\w.$-]+\\s*[:=]?");
    return rest.isEmpty() ? first : first + (keyAlone ? " " : separator) + rest;
  }

  /** Returns the cells from the first to the last that is not blank. A title need not be CSV. */
  private static List<String> filledCells(Dialect dialect, Records.Raw row) {
    try {
      List<String> cells = dialect.cells(row);
      return cells.subList(0, Dialect.extent(cells)).stream().dropWhile(String::isBlank).toList();
    } catch (RowException e) {
      if (row.text().contains("solvi.")) {
        throw e;
      }
      return List.of();
    }
  }

  /** Whether a setting is about the cells, and so is not a key of the file. */
  public static boolean isAboutCells(Setting setting) {
    return Names.match(setting.key(), List.of("decimal", "dateOrder")) != null;
  }

  /** Returns what the settings say of numbers and dates. */
  Habits habits() {
    return Habits.of(value("decimal"), value("dateOrder"));
  }

  private @Nullable String value(String key) {
    return settings.stream()
        .filter(setting -> Names.key(setting.key()).equals(Names.key(key)))
        .map(Setting::value)
        .findFirst()
        .orElse(null);
  }
}
