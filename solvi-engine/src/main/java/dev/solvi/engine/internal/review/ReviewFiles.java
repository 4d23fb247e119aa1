package dev.solvi.engine.internal.review;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.internal.json.JsonException;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.text.TextFiles;
import java.io.EOFException;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipException;

/** Reads and names what a review's files have in common. */
final class ReviewFiles {
  static final int VERSION = 1;

  private static final int MAX_BYTES = 64 << 20;
  private static final int ENVELOPE = 4;

  private ReviewFiles() {}

  /**
   * Reads a file that has a review's id and a list.
   *
   * @param kind what the file is to be, for a message
   */
  static JsonNode read(Path file, String list, String kind) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new GoalException(
          file + (Files.isDirectory(file) ? " is a folder" : " does not exist") + "; name " + kind);
    }
    JsonNode json;
    try {
      json = parse(file);
    } catch (JsonException e) {
      throw new GoalException(file + ":" + e.line() + ": " + e.getMessage() + "; name " + kind);
    }
    JsonNode version = json.path("version");
    if (version.isInt() && version.intValue() != VERSION) {
      throw new GoalException(
          file + " has format version " + version + ", and this solvi reads version " + VERSION);
    }
    if (!version.isInt()
        || !json.path("review").asText().matches("[0-9a-f]{12}")
        || !json.path(list).isArray()) {
      throw new GoalException(
          file + " is not " + kind + ", which has \"version\", \"review\" and \"" + list + "\"");
    }
    return json;
  }

  static JsonNode parse(Path file) throws IOException {
    return JsonReader.parse(text(file), ENVELOPE);
  }

  static String text(Path file) throws IOException {
    if (Files.size(file) > MAX_BYTES) {
      throw new GoalException(file + " is over 64 MB, which is the limit");
    }
    try (Reader reader = TextFiles.open(file, UTF_8)) {
      var text = new StringWriter();
      reader.transferTo(text);
      if (text.getBuffer().indexOf(String.valueOf(TextFiles.UNDECODABLE)) >= 0) {
        throw new GoalException(file + " is not UTF-8 or UTF-16; save it as UTF-8");
      }
      return text.toString();
    } catch (ZipException | EOFException e) {
      throw new GoalException(file + ": " + TextFiles.DAMAGED);
    }
  }
}
