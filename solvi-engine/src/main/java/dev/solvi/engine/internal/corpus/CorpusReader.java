package dev.solvi.engine.internal.corpus;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.source.casefile.CaseFileException;
import dev.solvi.engine.internal.source.casefile.CorpusHeader;
import dev.solvi.engine.internal.source.json.JsonCursor;
import dev.solvi.engine.internal.source.json.JsonMembers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One pass over a corpus file. */
final class CorpusReader {
  private final JsonCursor json;
  private final CorpusFile.@Nullable Visitor visitor;
  private final CorpusHeader.Builder header = new CorpusHeader.Builder();
  private final List<JsonMembers> perturbations = new ArrayList<>();
  private long endOfEntries;
  private long endOfRows;
  private int rows;

  /** Without a visitor, the rows are only counted. */
  CorpusReader(JsonCursor json, CorpusFile.@Nullable Visitor visitor) {
    this.json = json;
    this.visitor = visitor;
  }

  CorpusFile read(Path file) throws CaseFileException, IOException {
    json.begin();
    json.require(json.atObject(), "a corpus is an object with a subject and \"rows\"");
    var fields = new JsonMembers.Span(0, 0);
    for (String key = json.nextKey(); key != null; key = json.nextKey()) {
      if (key.equals(CorpusHeader.ROWS) && fields.end() == 0) {
        fields = new JsonMembers.Span(json.keyStart(), json.keyStart());
      }
      long start = json.start();
      header.add(key, json.keyLine(), member(key));
      if (key.equals("fields")) {
        fields = new JsonMembers.Span(start, json.end());
      }
    }
    json.finish("");
    return new CorpusFile(file, header.build(), perturbations, rows, endOfRows, fields);
  }

  private @Nullable JsonNode member(String key) throws IOException {
    if (key.equals(CorpusHeader.ROWS)) {
      rows = list(key, visitor);
      endOfRows = endOfEntries;
    } else if (key.equals(CorpusHeader.PERTURBATIONS)) {
      list(key, perturbations::add);
    } else if (CorpusHeader.Builder.knows(key)) {
      return json.value();
    } else {
      json.skip(0);
    }
    return null;
  }

  private int list(String key, CorpusFile.@Nullable Visitor action) throws IOException {
    json.require(json.atList(), "\"" + key + "\" must be a list");
    String notAnObject = "each of the \"" + key + "\" must be an object";
    int count = 0;
    for (endOfEntries = json.start() + 1; json.nextEntry(); count++) {
      json.require(json.atObject(), notAnObject);
      if (action == null) {
        json.skip(1);
      } else {
        action.visit(json.members());
      }
      endOfEntries = json.end();
    }
    return count;
  }
}
