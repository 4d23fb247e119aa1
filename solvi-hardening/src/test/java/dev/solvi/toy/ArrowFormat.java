package dev.solvi.toy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.source.BaselineFormat;
import dev.solvi.engine.internal.source.RowSource;
import dev.solvi.engine.internal.source.casefile.CaseFileException;
import dev.solvi.engine.internal.source.casefile.CaseFileHeader;
import dev.solvi.engine.internal.source.casefile.CaseFormat;
import dev.solvi.engine.internal.source.casefile.CaseReader;
import dev.solvi.engine.internal.source.casefile.CaseSource;
import dev.solvi.engine.internal.source.json.JsonMembers;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.ListIterator;
import java.util.Optional;

/**
 * A toy format, for cases and for baselines. A line is "weight=3 -> band=small", and the first of a
 * case file names its subject, as in "bands=parcels.txt".
 */
public final class ArrowFormat implements CaseFormat, BaselineFormat {
  @Override
  public List<String> extensions() {
    return List.of("arrows");
  }

  @Override
  public boolean reads(String fileName) {
    return fileName.endsWith(".arrows");
  }

  @Override
  public Optional<CaseFileHeader> scan(Path file) throws IOException, CaseFileException {
    var header = new JsonMembers(1);
    Json.members(pair(Files.readAllLines(file).get(0)))
        .forEach(key -> header.add(key.getKey(), 1, key.getValue()));
    return Optional.of(CaseFileHeader.of(header));
  }

  @Override
  public CaseSource open(Path file, CaseReader.Typing typing) throws IOException {
    ListIterator<String> lines = Files.readAllLines(file).listIterator(1);
    return new CaseSource() {
      @Override
      public JsonMembers next() {
        if (!lines.hasNext()) {
          return null;
        }
        String[] sides = lines.next().split(" -> ", 2);
        var entry = new JsonMembers(lines.nextIndex());
        entry.add("state", entry.line(), pair(sides[0]));
        entry.add("expected", entry.line(), pair(sides[1]));
        return entry;
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public RowSource open(Path file, SourceSpec settings, SubjectSchema schema, boolean needsAnswers)
      throws IOException {
    ListIterator<String> lines = Files.readAllLines(file).listIterator();
    return new RowSource() {
      @Override
      public Row next() {
        return lines.hasNext() ? new Arrow(lines.next(), lines.nextIndex()) : null;
      }

      @Override
      public void close() {}
    };
  }

  private record Arrow(String text, long line) implements RowSource.Row {
    @Override
    public int length() {
      return text.length();
    }

    @Override
    public Example parse() {
      String[] sides = text.split(" -> ", 2);
      return Example.logged(pair(sides[0]), pair(sides[1]), null);
    }
  }

  private static JsonNode pair(String text) {
    String[] pair = text.split("=", 2);
    return Json.object().put(pair[0], pair[1]);
  }
}
