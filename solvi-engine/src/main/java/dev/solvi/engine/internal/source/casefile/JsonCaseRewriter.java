package dev.solvi.engine.internal.source.casefile;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.files.CaseFiles;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.csv.CellRewriter;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.text.TextFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Replaces expected answers in a case file, and leaves every other byte as it was. */
public final class JsonCaseRewriter {
  private final String text;
  private final JsonParser parser;
  private final Map<Integer, Map<String, JsonNode>> answers;
  private final StringBuilder out = new StringBuilder();
  private int copied;

  private JsonCaseRewriter(
      String text, JsonParser parser, Map<Integer, Map<String, JsonNode>> answers) {
    this.text = text;
    this.parser = parser;
    this.answers = answers;
  }

  /**
   * Rewrites the file, whole or not at all. The answers are by the case's index and the key as
   * written.
   */
  public static void rewrite(Path file, Map<Integer, Map<String, JsonNode>> answers)
      throws IOException {
    if (CaseFiles.isCsv(file)) {
      try {
        CellRewriter.rewrite(file, answers);
        return;
      } catch (RowException e) {
        throw new IOException(file + " was left as it is: " + e.getMessage(), e);
      }
    }
    byte[] bytes = Files.readAllBytes(file);
    Charset charset = TextFiles.charsetOf(bytes, UTF_8);
    String text = charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    // A blank in the place of a byte-order mark keeps the offsets.
    try (JsonParser parser =
        JsonReader.FACTORY.createParser(text.replaceFirst("^\uFEFF", " ").toCharArray())) {
      TextFiles.replace(
          file, new JsonCaseRewriter(text, parser, answers).rewrite().getBytes(charset));
    }
  }

  private String rewrite() throws IOException {
    JsonCases.seekTheList(parser);
    for (int index = 0; parser.nextToken() != JsonToken.END_ARRAY; index++) {
      Map<String, JsonNode> replacements = answers.get(index);
      if (replacements == null) {
        parser.skipChildren();
        continue;
      }
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        if (parser.nextToken() == JsonToken.START_OBJECT && key.equals("expected")) {
          replace(replacements);
        } else {
          parser.skipChildren();
        }
      }
    }
    return out.append(text, copied, text.length()).toString();
  }

  private void replace(Map<String, JsonNode> replacements) throws IOException {
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      parser.nextToken();
      int start = (int) parser.currentTokenLocation().getCharOffset();
      parser.skipChildren().finishToken();
      JsonNode answer = replacements.get(key);
      if (answer != null) {
        out.append(text, copied, start).append(JsonWriter.spaced(answer));
        copied = (int) parser.currentLocation().getCharOffset();
      }
    }
  }
}
