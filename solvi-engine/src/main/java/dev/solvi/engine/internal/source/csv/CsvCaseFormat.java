package dev.solvi.engine.internal.source.csv;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.casefile.CaseFileException;
import dev.solvi.engine.internal.source.casefile.CaseFileHeader;
import dev.solvi.engine.internal.source.casefile.CaseFormat;
import dev.solvi.engine.internal.source.casefile.CaseReader;
import dev.solvi.engine.internal.source.casefile.CaseSource;
import dev.solvi.engine.internal.source.json.JsonMembers;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonException;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.Names;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Case files in CSV: a row for each case, and the header's keys in rows above. */
public final class CsvCaseFormat implements CaseFormat {

  /** The keys whose value is a text even if it looks like a number or like JSON. */
  private static final List<String> TEXTS = List.of("name", "note", "server", "store");

  @Override
  public List<String> extensions() {
    return List.of("csv", "tsv");
  }

  @Override
  public CaseSource open(Path file, CaseReader.Typing typing)
      throws IOException, CaseFileException {
    return new CsvCases(file, typing);
  }

  @Override
  public void rewrite(Path file, Map<Integer, Map<String, JsonNode>> answers) throws IOException {
    try {
      CellRewriter.rewrite(file, answers);
    } catch (RowException e) {
      throw new IOException(file + " was left as it is: " + e.getMessage(), e);
    }
  }

  @Override
  public String howToName(Path file, String key, String value) {
    return "put the row \"solvi.%s: %s\" above the header".formatted(key, value);
  }

  @Override
  public Optional<CaseFileHeader> scan(Path file) throws IOException, CaseFileException {

    // Only the bare name is one that other tools use.
    boolean bareName = String.valueOf(file.getFileName()).equalsIgnoreCase("cases.csv");
    try {
      CsvCaseTable table = CsvCaseTable.of(file);
      if (bareName && !table.hasSolviMarkers()) {
        return Optional.empty();
      }
      CaseFileHeader header = CaseFileHeader.of(members(table.preamble()));
      try (CsvTokenizer rows = table.rows()) {
        if (rows.next() == null) {
          throw new CaseFileException(table.headerLine(), "the file has no cases");
        }
      }
      return Optional.of(header);
    } catch (RowException e) {
      if (bareName && e instanceof NoHeaderException) {
        return Optional.empty();
      }
      throw CsvCases.fault(e, 1);
    }
  }

  private static JsonMembers members(CsvPreamble preamble) throws CaseFileException {
    var members = new JsonMembers(1);
    var objects = new HashMap<String, ObjectNode>();
    var seen = new HashSet<String>();
    List<String> known =
        Stream.concat(CaseFileHeader.KEYS.stream(), CsvPreamble.FORMAT_KEYS.stream())
            .filter(key -> !key.equals(CaseFileHeader.CASES) && !key.startsWith("$"))
            .toList();
    for (CsvPreamble.Setting setting : preamble.settings()) {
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
      } else if (!CsvPreamble.FORMAT_KEYS.contains(key)) {
        members.add(key, setting.line(), value(key, setting));
      }
    }
    return members;
  }

  private static JsonNode value(String key, CsvPreamble.Setting setting) throws CaseFileException {
    String text = setting.value();
    if (key.equals("rejects")) {
      return CsvCases.words(text);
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

  private static CaseFileException flaw(CsvPreamble.Setting setting, String problem) {
    return new CaseFileException(setting.line(), "solvi." + setting.key() + " " + problem);
  }
}
