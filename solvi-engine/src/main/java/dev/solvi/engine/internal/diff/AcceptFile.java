package dev.solvi.engine.internal.diff;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.source.json.VersionedListFile;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonLayout;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.text.TextFiles;
import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The file in which a module keeps the changes that it has accepted. */
record AcceptFile(ModuleLayout layout) {
  static final String NAME = "solvi-accepted.json";
  private static final String LIST = "accepted";

  /** Returns the entries in a map that may be changed; none if there is no file. */
  Map<Acceptance.Key, Acceptance> read() throws IOException {
    var entries = new LinkedHashMap<Acceptance.Key, Acceptance>();
    VersionedListFile.read(
        layout,
        NAME,
        LIST,
        members -> {
          Acceptance entry = Acceptance.parse(members);
          if (entries.put(entry.key(), entry) != null) {
            throw members.refusal("an earlier entry is for the same change");
          }
        });
    return entries;
  }

  void write(Collection<Acceptance> entries) throws IOException {
    List<? extends JsonNode> sorted =
        entries.stream().map(Acceptance::toJson).sorted(comparing(JsonWriter::spaced)).toList();
    String text =
        JsonLayout.rows(Json.object().put("version", VersionedListFile.VERSION), LIST, sorted);
    TextFiles.replace(layout.base().resolve(NAME), text.getBytes(UTF_8));
  }
}
