package dev.solvi.engine.internal.diff;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.protocol.Layout;
import dev.solvi.engine.internal.report.Disclosure;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonException;
import dev.solvi.internal.json.JsonLayout;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.text.TextFiles;
import java.io.CharConversionException;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A module's accept file, and how much of each entry's bound a diff has used. */
final class Acceptances {
  static final String FILE = "solvi-accepted.json";

  private static final int VERSION = 1;

  private static final class Use {
    long count;
    BigDecimal shift = BigDecimal.ZERO;

    /**
     * The file is committed, so the shift of a few decisions goes into it only by its first digit.
     */
    BigDecimal bound() {
      return count >= Disclosure.SMALLEST_CROWD
          ? shift
          : new BigDecimal(shift.round(new MathContext(1, RoundingMode.UP)).toPlainString());
    }

    boolean isWithin(Acceptance entry) {
      return count <= entry.maxCount() && shift.compareTo(entry.maxShift()) <= 0;
    }
  }

  private final Path file;
  private final Map<Acceptance.Key, Acceptance> entries = new LinkedHashMap<>();
  private final Map<Acceptance.Key, Use> uses = new HashMap<>();
  private final @Nullable String newReason;

  /**
   * Reads the file if there is one. With a new reason, every change is admitted, to be written
   * down.
   */
  Acceptances(Layout layout, @Nullable String newReason) throws IOException {
    this.file = layout.base().resolve(FILE);
    this.newReason = newReason;
    if (Files.exists(file)) {
      try (JsonParser parser = JsonReader.FACTORY.createParser(file.toFile())) {
        read(parser, layout.onConsole(file));
      } catch (CharConversionException e) {
        throw new DiffException(
            layout.onConsole(file) + ":1: the file is not UTF-8 or UTF-16; save it as UTF-8");
      }
    }
  }

  private void read(JsonParser parser, String path) {
    try {
      require(
          parser.nextToken() == JsonToken.START_OBJECT,
          "the file must be an object with \"version\" and \"accepted\"");
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        boolean list = parser.nextToken() == JsonToken.START_ARRAY;
        if (key.equals("version")) {
          require(
              parser.getValueAsInt() == VERSION,
              "the file has format version "
                  + parser.getText()
                  + ", and this solvi reads version "
                  + VERSION);
          continue;
        }
        require(
            key.equals("accepted") && list,
            "expected \"version\", or \"accepted\" with a list, not \"" + key + "\"");
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          Acceptance entry = Acceptance.parse(JsonReader.read(parser));
          require(
              entries.put(entry.key(), entry) == null, "an earlier entry is for the same change");
        }
      }
      require(parser.nextToken() == null, "more text follows the end of the JSON");
    } catch (IOException | IllegalArgumentException e) {
      String why =
          e instanceof IOException syntax
              ? JsonException.of(syntax, 0).getMessage()
              : e.getMessage();
      throw new DiffException(path + ":" + parser.currentLocation().getLineNr() + ": " + why);
    }
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException(otherwise);
    }
  }

  /** Counts a change, and returns the reason for which it is accepted, or null. */
  @Nullable String admit(Finding.Move move) {
    if (entries.isEmpty() && newReason == null) {
      return null;
    }
    var key = Acceptance.Key.of(move.plain());
    Acceptance entry = entries.get(key);
    if (entry == null && newReason == null) {
      return null;
    }
    Use use = uses.computeIfAbsent(key, unused -> new Use());
    use.count++;
    use.shift = use.shift.add(move.shift().abs());
    return entry != null && use.isWithin(entry) ? entry.reason() : newReason;
  }

  /**
   * Describes the entries that were exceeded, and if the whole baseline was seen, those that
   * matched nothing.
   */
  List<String> warnings(boolean sawEverything) {
    var warnings = new ArrayList<String>();
    for (Acceptance entry : entries.values()) {
      Use use = uses.get(entry.key());
      if (use == null && sawEverything) {
        warnings.add(
            FILE + " has a stale entry, which no change matches; delete it: " + entry.key());
      } else if (use != null && !use.isWithin(entry) && newReason == null) {
        String bound =
            use.count > entry.maxCount()
                ? Text.count(entry.maxCount(), "change") + ", not " + Text.number(use.count)
                : "a shift of "
                    + entry.maxShift().toPlainString()
                    + ", not "
                    + use.bound().toPlainString();
        warnings.add(FILE + " accepts " + bound + ", of: " + entry.key());
      }
    }
    return warnings;
  }

  /**
   * Adds or widens an entry for each change that was not yet accepted, and returns how many that
   * made.
   */
  int save() throws IOException {
    List<Acceptance> fresh =
        uses.entrySet().stream()
            .filter(
                use ->
                    !entries.containsKey(use.getKey())
                        || !use.getValue().isWithin(entries.get(use.getKey())))
            .map(
                use ->
                    new Acceptance(
                        use.getKey(),
                        use.getValue().count,
                        use.getValue().bound(),
                        requireNonNull(newReason)))
            .toList();
    if (!fresh.isEmpty()) {
      fresh.forEach(entry -> entries.put(entry.key(), entry));
      List<? extends JsonNode> sorted =
          entries.values().stream()
              .map(Acceptance::toJson)
              .sorted(comparing(JsonWriter::spaced))
              .toList();
      String text = JsonLayout.rows(Json.object().put("version", VERSION), "accepted", sorted);
      TextFiles.replace(file, text.getBytes(UTF_8));
    }
    return fresh.size();
  }
}
