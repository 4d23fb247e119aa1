package dev.solvi.engine.internal.source.casefile;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.solvi.engine.internal.files.CaseFiles;
import dev.solvi.internal.json.JsonException;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.Names;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A first pass over a case file that holds no case in memory. Before any class is run, it checks
 * the syntax and the limits, reads the header wherever its keys stand, and tells our files from
 * those of other tools.
 */
public final class CaseFileScanner {
  static final String URL = "url";

  private static final List<String> SUBJECTS =
      Stream.concat(CaseFileHeader.SUBJECT_KEYS.stream(), Stream.of(URL)).toList();

  /** Keys of a header that say nothing of whose file it is. */
  private static final List<String> COMMON_KEYS = List.of("name", ClassifierSpecReader.MODEL);

  private final Path file;
  private final SizeLimitedInput input;
  private final JsonParser parser;
  private final JsonMembers members = new JsonMembers(1);
  private boolean hasCaseList;
  private int entries;
  private int entryLine = 1;
  private boolean sawACase;

  private CaseFileScanner(Path file, SizeLimitedInput input, JsonParser parser) {
    this.file = file;
    this.input = input;
    this.parser = parser;
  }

  /** Returns the file's header, or nothing if the file is another tool's. */
  public static Optional<CaseFileHeader> of(Path file) throws CaseFileException {
    try {
      return CaseFiles.isCsv(file) ? CsvCaseFormat.of(file) : ofJson(file);
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  private static Optional<CaseFileHeader> ofJson(Path file) throws IOException, CaseFileException {
    try (var input = new SizeLimitedInput(Files.newInputStream(file));
        JsonParser parser = JsonReader.FACTORY.createParser(input)) {
      return new CaseFileScanner(file, input, parser).run();
    }
  }

  static CaseFileException unreadable(IOException cause) {
    String why =
        cause instanceof NoSuchFileException
            ? "it does not exist"
            : cause instanceof AccessDeniedException ? "permission denied" : cause.getMessage();
    return new CaseFileException(1, "the file cannot be read: " + why);
  }

  private Optional<CaseFileHeader> run() throws CaseFileException {
    try {
      scan();
    } catch (SizeLimitedInput.TooLarge e) {
      throw new CaseFileException(entryLine, String.valueOf(e.getMessage()));
    } catch (IOException e) {
      JsonException restated = JsonException.of(e, parser.currentLocation().getLineNr());
      throw new CaseFileException(restated.line(), restated.getMessage());
    } catch (JsonException e) {
      throw new CaseFileException(e.line(), e.getMessage());
    }
    if (isForeign()) {
      return Optional.empty();
    }
    if (members.has(CaseEntries.STATE)) {
      throw new CaseFileException(1, "this is one case; put it in a list: [ ... ]");
    }
    CaseFileHeader header = CaseFileHeader.of(members);
    if (!hasCaseList || entries == 0) {
      String why =
          hasCaseList ? "the file has no cases" : "the file needs \"cases\", with a list of them";
      throw new CaseFileException(members.line(CaseFileHeader.CASES), why);
    }
    return Optional.of(header);
  }

  /** A file is ours if any entry has a state, or if it has no entries and looks like a header. */
  private boolean isForeign() {
    if (sawACase || members.has(CaseEntries.STATE)) {
      return false;
    }
    boolean namesASubject = SUBJECTS.stream().anyMatch(members::has);
    if (hasCaseList) {
      // Only the bare name is one that other tools use.
      return entries > 0 && !(namesASubject && file.toString().endsWith(".cases.json"));
    }
    return members.keys().stream()
        .anyMatch(
            key ->
                (COMMON_KEYS.contains(key) || !CaseFileHeader.KEYS.contains(key))
                    && !(namesASubject && Names.nearest(key, CaseFileHeader.KEYS) != null));
  }

  private void scan() throws IOException {
    JsonToken first = parser.nextToken();
    if (first == JsonToken.START_ARRAY) {
      hasCaseList = true;
      entries = scanList();
    } else if (first == JsonToken.START_OBJECT) {
      scanHeader();
    } else {
      throw new JsonException(
          first == null
              ? "the file is empty"
              : "a case file holds a list of cases, or an object with \"cases\"",
          1);
    }
    if (parser.nextToken() != null) {
      throw new JsonException(
          "more text follows the end of the JSON; cases belong in one list",
          JsonReader.line(parser));
    }
  }

  private void scanHeader() throws IOException {
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String key = parser.currentName();
      int line = JsonReader.line(parser);
      boolean list = parser.nextToken() == JsonToken.START_ARRAY;
      input.restart();
      entryLine = line;
      if (CaseFileHeader.KEYS.contains(key) && !key.equals(CaseFileHeader.CASES)) {
        members.add(key, line, JsonReader.read(parser));
        continue;
      }
      members.note(key, line);
      if (!list) {
        skipValue();
      } else if (key.equals(CaseFileHeader.CASES)) {
        hasCaseList = true;
        entries = scanList();
      } else {
        scanList();
      }
    }
  }

  private int scanList() throws IOException {
    int count = 0;
    for (; parser.nextToken() != JsonToken.END_ARRAY; count++) {
      input.restart();
      entryLine = JsonReader.line(parser);
      if (parser.currentToken() == JsonToken.START_OBJECT) {
        scanEntry();
      } else {
        skipValue();
      }
    }
    return count;
  }

  /** An entry that expects something and has a key like "state" is ours too, with a slip. */
  private void scanEntry() throws IOException {
    boolean expects = false;
    boolean nearState = false;
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      if (!sawACase) {
        String key = parser.currentName();
        expects |= key.equals("expected");
        nearState |= CaseEntries.STATE.equals(Names.nearest(key, CaseEntries.KEYS));
        sawACase = key.equals(CaseEntries.STATE) || (expects && nearState);
      }
      parser.nextToken();
      skipValue();
    }
  }

  private void skipValue() throws IOException {
    int depth = 0;
    for (JsonToken token = parser.currentToken(); ; token = parser.nextToken()) {
      if (token.isStructStart() && ++depth > JsonReader.MAX_DEPTH) {
        throw JsonReader.tooDeep(JsonReader.line(parser));
      }
      depth -= token.isStructEnd() ? 1 : 0;
      if (depth == 0) {
        return;
      }
    }
  }
}
