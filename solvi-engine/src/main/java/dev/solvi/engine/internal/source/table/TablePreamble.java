package dev.solvi.engine.internal.source.table;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.casefile.CaseFileException;
import dev.solvi.engine.internal.source.casefile.CaseFileHeader;
import dev.solvi.engine.internal.source.json.JsonMembers;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonException;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows above the header of a case file that start with {@code solvi.}. They hold what a JSON
 * case file has beside its cases, and how the cells are written. Other rows there are titles.
 */
public record TablePreamble(List<Setting> settings) {
  /** The settings that say how the file is written, which a JSON case file does not have. */
  static final List<String> FORMAT_KEYS = List.of("decimal", "dateOrder", "encoding");

  /** The keys whose value is a text even if it looks like a number or like JSON. */
  private static final List<String> TEXTS = List.of("name", "note", "server", "store");

  private static final Pattern SETTING =
      Pattern.compile("(?is)#?\\s*solvi\\.([^\\s:=]+)\\s*[:=]?\\s*(.*)");
  private static final Pattern WITHOUT_PREFIX =
      Pattern.compile(
          "(?i)#?\\s*(method|task|system|instance|mapper)\\W+(\\w+\\.)+[A-Z][\\w$]*(#.*)?");

  /** One row, with its key as written after {@code solvi.}. */
  public record Setting(String key, String value, int line) {}

  /** One row above the header, from its first to its last cell that is not blank. */
  public record Title(int line, List<String> cells) {
    public Title {
      cells = cells.subList(0, Cell.width(cells)).stream().dropWhile(String::isBlank).toList();
    }
  }

  /**
   * Reads the rows above a header.
   *
   * @param separator stands between the cells over which one value has spilt
   * @throws RowException if one is more than a title, and would be lost
   */
  public static TablePreamble of(List<Title> rows, String separator, long headerLine) {
    var settings = new ArrayList<Setting>();
    Title earlierHeader = null;
    for (Title row : rows) {
      String text = text(row.cells(), separator);
      Matcher setting = SETTING.matcher(text);
      Matcher unprefixed = WITHOUT_PREFIX.matcher(text);
      if (setting.matches()) {
        settings.add(new Setting(setting.group(1), CellReader.strip(setting.group(2)), row.line()));
      } else if (unprefixed.matches()) {
        throw new RowException(
            row.line(),
            row.line(),
            "this row would be taken for a title; start it with solvi."
                + unprefixed.group(1).toLowerCase(Locale.ROOT),
            "");
      } else if (earlierHeader != null) {
        throw new RowException(
            earlierHeader.line(),
            earlierHeader.line(),
            "this row looks like a header, and so does line %d; give each table a file of its own, or a sheet"
                .formatted(headerLine),
            "");
      } else if (looksLikeAHeader(row.cells())) {
        earlierHeader = row;
      }
    }
    return new TablePreamble(List.copyOf(settings));
  }

  /** Returns what the file says beside its cases. */
  public CaseFileHeader header() throws CaseFileException {
    return CaseFileHeader.of(members());
  }

  /** A row that captions groups of columns, such as "Inputs" and "Expected", has gaps. */
  private static boolean looksLikeAHeader(List<String> cells) {
    return cells.size() > 1
        && cells.stream().noneMatch(String::isBlank)
        && cells.stream().anyMatch(CaseHeading.CRITERIA::isRequiredKind);
  }

  /** Returns a row as one text, whether its value has a cell of its own or spills over several. */
  private static String text(List<String> filled, String separator) {
    if (filled.isEmpty()) {
      return "";
    }
    String first = CellReader.strip(filled.get(0));

    String rest = String.join(separator, filled.subList(1, filled.size()));
    boolean keyAlone = first.matches("#?\\s*[\\w.$-]+\\s*[:=]?");
    return rest.isEmpty() ? first : first + (keyAlone ? " " : separator) + rest;
  }

  /** Returns what the settings say of numbers and dates. */
  public ColumnFormat format() {
    return ColumnFormat.of(value("decimal"), value("dateOrder"));
  }

  private JsonMembers members() throws CaseFileException {
    var members = new JsonMembers(1);
    var objects = new HashMap<String, ObjectNode>();
    var seen = new HashSet<String>();
    List<String> known =
        Stream.concat(CaseFileHeader.KEYS.stream(), FORMAT_KEYS.stream())
            .filter(key -> !key.equals(CaseFileHeader.CASES) && !key.startsWith("$"))
            .toList();
    for (Setting setting : settings) {
      String[] path = setting.key().split("\\.", 2);
      String key = Names.match(path[0], known);
      if (key == null) {
        throw flaw(setting, "is no setting" + Names.advice(path[0], known));
      } else if (!seen.add(Names.key(setting.key()))) {
        throw flaw(setting, "appears twice");
      } else if (setting.value().isEmpty()) {
        throw flaw(setting, "has no value; a separator as the value needs quotes");
      }
      if (path.length > 1) {
        if (objects.putIfAbsent(key, Json.object()) == null) {
          members.add(key, setting.line(), objects.get(key));
        }
        requireNonNull(objects.get(key)).set(path[1], value(key, setting));
      } else if (!FORMAT_KEYS.contains(key)) {
        members.add(key, setting.line(), value(key, setting));
      }
    }
    return members;
  }

  private static JsonNode value(String key, Setting setting) throws CaseFileException {
    String text = setting.value();
    if (key.equals("rejects")) {
      return TableCases.words(text);
    } else if (TEXTS.contains(key) || (key.equals("headers") && setting.key().contains("."))) {
      return TextNode.valueOf(text);
    }
    try {
      return text.matches("\\d+([.,]\\d+)?([eE]-?\\d+)?")
          ? JsonReader.parse(text.replace(',', '.'))
          : text.matches("(?s)[\\[{].*") ? JsonReader.parse(text) : TextNode.valueOf(text);
    } catch (JsonException e) {
      throw flaw(setting, "is not JSON: " + e.getMessage());
    }
  }

  private static CaseFileException flaw(Setting setting, String problem) {
    return new CaseFileException(setting.line(), "solvi." + setting.key() + " " + problem);
  }

  /** Returns the value of a setting, if the file has it. */
  public @Nullable String value(String key) {
    return settings.stream()
        .filter(setting -> Names.key(setting.key()).equals(Names.key(key)))
        .map(Setting::value)
        .findFirst()
        .orElse(null);
  }
}
