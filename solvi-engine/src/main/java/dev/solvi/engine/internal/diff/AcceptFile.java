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
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The content of the file in which a module keeps the changes that it has accepted. */
record AcceptFile(Map<Acceptance.Key, Acceptance> entries, List<UnboundAcceptance> unbound) {
  static final String NAME = ModuleLayout.ACCEPT_FILE;
  private static final int VERSION = 2;
  private static final String LIST = "accepted";

  /** Reads either version; without a file there are no entries. */
  static AcceptFile read(ModuleLayout layout) throws IOException {
    var entries = new LinkedHashMap<Acceptance.Key, Acceptance>();
    var unbound = new ArrayList<UnboundAcceptance>();
    VersionedListFile.read(
        layout,
        NAME,
        VERSION,
        LIST,
        members -> {
          if (!members.has("logic") && !members.has("answers")) {
            unbound.add(UnboundAcceptance.parse(members));
            return;
          }
          Acceptance entry = Acceptance.parse(members);
          if (entries.put(entry.key(), entry) != null) {
            throw members.refusal(
                "an earlier entry is for the same change; delete one, and accept again");
          }
        });
    return new AcceptFile(entries, unbound);
  }

  /** Returns the systems that it has entries for. */
  SortedSet<String> systems() {
    return Stream.concat(entries.keySet().stream(), unbound.stream().map(UnboundAcceptance::key))
        .map(Acceptance.Key::system)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** Returns it with other names for the systems of its bound entries. */
  AcceptFile renamed(UnaryOperator<String> today) {
    var renamed = new LinkedHashMap<Acceptance.Key, Acceptance>();
    entries.forEach(
        (old, entry) -> {
          var key =
              new Acceptance.Key(
                  today.apply(old.system()), old.question(), old.before(), old.after());
          renamed.putIfAbsent(
              key,
              new Acceptance(key, entry.count(), entry.causes(), entry.reason(), entry.binding()));
        });
    return new AcceptFile(renamed, unbound);
  }

  void write(ModuleLayout layout) throws IOException {
    List<JsonNode> sorted =
        Stream.concat(
                entries.values().stream().map(Acceptance::toJson),
                unbound.stream().map(UnboundAcceptance::toJson))
            .sorted(comparing(JsonWriter::spaced))
            .toList();
    String text = JsonLayout.rows(Json.object().put("version", VERSION), LIST, sorted);
    TextFiles.replace(layout.base().resolve(NAME), text.getBytes(UTF_8));
  }
}
