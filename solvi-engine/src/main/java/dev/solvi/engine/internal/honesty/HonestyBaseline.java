package dev.solvi.engine.internal.honesty;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.source.json.JsonMembers;
import dev.solvi.engine.internal.source.json.VersionedListFile;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonLayout;
import dev.solvi.internal.text.TextFiles;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The committed file that has each set's accepted figures. */
final class HonestyBaseline {
  private static final String SETS = "sets";

  /**
   * The figures of one set.
   *
   * @param file from the module's folder, with forward slashes
   * @param digest of its inputs and labels
   */
  record Entry(
      String file,
      String digest,
      long cases,
      double risk,
      Map<HonestyMetric, Proportion> metrics) {}

  private HonestyBaseline() {}

  static Path file(ModuleLayout layout) {
    return layout.base().resolve(ModuleLayout.HONESTY_FILE);
  }

  /**
   * Returns the entries by their files; none if there is no baseline.
   *
   * @throws GoalException with the file and the line of the first fault
   */
  static Map<String, Entry> read(ModuleLayout layout) throws IOException {
    var entries = new TreeMap<String, Entry>();
    VersionedListFile.read(
        layout,
        ModuleLayout.HONESTY_FILE,
        VersionedListFile.VERSION,
        SETS,
        members -> {
          Entry entry = entry(members);
          if (entries.put(entry.file(), entry) != null) {
            throw members.refusal(entry.file() + " has two entries; delete one");
          }
        });
    return entries;
  }

  private static Entry entry(JsonMembers members) {
    var keys = new ArrayList<>(List.of("file", "digest", "cases", "risk"));
    Stream.of(HonestyMetric.values()).map(HonestyMetric::key).forEach(keys::add);
    members.refuseAllBut(keys);
    var metrics = new EnumMap<HonestyMetric, Proportion>(HonestyMetric.class);
    for (HonestyMetric metric : HonestyMetric.values()) {
      String wanted =
          "like {\"rate\": 0.05, \"count\": 2, \"of\": 40}, with the rate of those counts";
      JsonNode share =
          metric.isAlwaysMeasured()
              ? members.require(metric.key(), HonestyBaseline::isAShare, wanted)
              : members.find(metric.key(), HonestyBaseline::isAShare, wanted);
      if (share != null) {
        metrics.put(metric, counts(share));
      }
    }
    return new Entry(
        members.require("file", HonestyBaseline::isAPath, "a path").asText(),
        members.require("digest", JsonNode::isTextual, "a text").asText(),
        members.require("cases", JsonNode::isInt, "a whole number").asLong(),
        members.require("risk", HonestyBaseline::isARisk, "a number from 0 to 1").asDouble(),
        metrics);
  }

  private static boolean isAPath(JsonNode value) {
    try {
      return value.isTextual() && !Path.of(value.textValue()).toString().isEmpty();
    } catch (InvalidPathException e) {
      return false;
    }
  }

  private static boolean isARisk(JsonNode value) {
    return value.isNumber() && value.asDouble() >= 0 && value.asDouble() <= 1;
  }

  /** The rate is for the reader of a pull request, so it must be what the gate goes by. */
  private static boolean isAShare(JsonNode json) {
    Proportion share = counts(json);
    return json.path("count").isInt()
        && json.path("of").isInt()
        && share.count() >= 0
        && share.of() >= Math.max(1, share.count())
        && json.path("rate").isNumber()
        && json.path("rate").decimalValue().compareTo(share.rounded()) == 0;
  }

  private static Proportion counts(JsonNode json) {
    return new Proportion(json.path("count").asLong(), json.path("of").asLong());
  }

  /** Replaces the file, whole or not at all. */
  static void write(ModuleLayout layout, Collection<Entry> entries) throws IOException {
    List<ObjectNode> sets =
        entries.stream()
            .sorted(Comparator.comparing(Entry::file))
            .map(HonestyBaseline::toJson)
            .toList();
    ObjectNode header = Json.object().put("version", VersionedListFile.VERSION);
    TextFiles.replace(file(layout), JsonLayout.blocks(header, SETS, sets).getBytes(UTF_8));
  }

  static ObjectNode toJson(Entry entry) {
    ObjectNode json =
        Json.object()
            .put("file", entry.file())
            .put("digest", entry.digest())
            .put("cases", entry.cases())
            .put("risk", entry.risk());
    entry
        .metrics()
        .forEach(
            (metric, share) ->
                json.putObject(metric.key())
                    .put("rate", share.rounded().stripTrailingZeros())
                    .put("count", share.count())
                    .put("of", share.of()));
    return json;
  }
}
