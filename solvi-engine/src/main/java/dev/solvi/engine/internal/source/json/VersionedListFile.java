package dev.solvi.engine.internal.source.json;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.internal.json.JsonException;
import dev.solvi.internal.json.JsonWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Reads a committed file of the form <code>{"version": 1, "name": [...]}</code>. */
public final class VersionedListFile {
  public static final int VERSION = 1;

  private VersionedListFile() {}

  /**
   * Passes on each entry; none if there is no such file. The action may throw an entry's refusal.
   *
   * @param newest the latest version that the action can read
   * @throws GoalException with the file and the line of the first fault
   */
  public static void read(
      ModuleLayout layout, String fileName, int newest, String list, Consumer<JsonMembers> action)
      throws IOException {
    Path file = layout.base().resolve(fileName);
    if (!Files.exists(file)) {
      return;
    }
    try (var json = new JsonCursor(file, "an entry")) {
      json.begin();
      json.require(
          json.atObject(), "the file must be an object with \"version\" and \"" + list + "\"");
      for (String key = json.nextKey(); key != null; key = json.nextKey()) {
        if (key.equals("version")) {
          JsonNode version = json.value();
          json.require(
              IntStream.rangeClosed(1, newest).anyMatch(known -> known == version.asDouble()),
              otherVersion(JsonWriter.brief(version), newest));
          continue;
        }
        json.require(
            key.equals(list) && json.atList(),
            "expected \"version\", or \"" + list + "\" with a list, not \"" + key + "\"");
        while (json.nextEntry()) {
          json.require(json.atObject(), "each entry of \"" + list + "\" must be an object");
          action.accept(json.members());
        }
      }
      json.finish("");
    } catch (JsonException e) {
      throw new GoalException(layout.onConsole(file) + ":" + e.line() + "  " + e.getMessage());
    }
  }

  /** Words the refusal of any of our files that has another version than 1. */
  public static String otherVersion(Object version) {
    return otherVersion(version, VERSION);
  }

  private static String otherVersion(Object version, int newest) {
    return "the file has format version " + version + ", and this solvi reads version " + newest;
  }
}
