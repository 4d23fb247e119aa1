package dev.solvi.engine.internal.source.casefile;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.files.CaseFiles;
import dev.solvi.engine.internal.source.json.JsonCursor;
import dev.solvi.engine.internal.source.json.JsonMembers;
import dev.solvi.engine.internal.source.json.JsonSplicer;
import dev.solvi.internal.text.StagedFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Case files in JSON: a list of cases, or a header with one. */
public final class JsonCaseFormat implements CaseFormat {
  @Override
  public List<String> extensions() {
    return List.of("json");
  }

  @Override
  public Optional<CaseFileHeader> scan(Path file) throws IOException, CaseFileException {
    try (var json = new JsonCursor(file, "a case")) {
      return new JsonCaseScan(file, json).run();
    }
  }

  @Override
  public CaseSource open(Path file, CaseReader.Typing typing) throws IOException {
    JsonCursor json = atTheCases(file);
    return new CaseSource() {
      @Override
      public @Nullable JsonMembers next() {
        if (!json.nextEntry()) {
          return null;
        }
        if (json.atObject()) {
          return json.members();
        }
        var entry = new JsonMembers(json.line());
        entry.flaw("", "a case is an object with \"state\" and \"expected\"");
        json.skip(0);
        return entry;
      }

      @Override
      public void close() throws IOException {
        json.close();
      }
    };
  }

  @Override
  public void rewrite(Path file, Map<Integer, Map<String, JsonNode>> answers) throws IOException {
    try (var staged = new StagedFile(file)) {
      try (JsonCursor json = atTheCases(file);
          var splicer = new JsonSplicer(file, staged.path())) {
        for (int index = 0; json.nextEntry(); index++) {
          Map<String, JsonNode> replacements = answers.get(index);
          if (replacements == null) {
            json.skip(1);
          } else {
            replace(replacements, json, splicer);
          }
        }
      }
      staged.replace();
    }
  }

  private static void replace(
      Map<String, JsonNode> answers, JsonCursor theCase, JsonSplicer splicer) throws IOException {
    for (String key = theCase.nextKey(); key != null; key = theCase.nextKey()) {
      if (key.equals("expected") && theCase.atObject()) {
        splicer.set(theCase.members(), answers);
      } else {
        theCase.skip(0);
      }
    }
  }

  @Override
  public String howToName(Path file, String key, String value) {
    return "write {\"%s\": \"%s\", \"%s\": [...]}"
        .formatted(key, value, CaseFiles.isCorpus(file) ? CorpusHeader.ROWS : CaseFileHeader.CASES);
  }

  private static JsonCursor atTheCases(Path file) throws IOException {
    var json = new JsonCursor(file, "a case");
    json.begin();
    if (json.atObject()) {
      for (String key = json.nextKey();
          key != null && !key.equals(CaseFileHeader.CASES);
          key = json.nextKey()) {
        json.skip(0);
      }
    }
    return json;
  }
}
