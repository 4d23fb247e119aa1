package dev.solvi.engine.internal.corpus;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.calls.GivenAnswers;
import dev.solvi.engine.internal.calls.GivenKey;
import dev.solvi.engine.internal.calls.RecordedAnswers;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.report.Text;
import dev.solvi.engine.internal.source.casefile.CaseFileException;
import dev.solvi.engine.internal.source.casefile.CorpusHeader;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.ValuePath;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Cuts an imported input down to what a corpus is to hold. */
final class CorpusFieldFilter {
  private static final int MOST_NAMED = 1_000;

  private final List<ValuePath> fields;
  private final Set<ValuePath> unfound;
  private final CorpusHeader header;
  private final SubjectSchema schema;

  private final CorpusKeyTrimmer unread = new CorpusKeyTrimmer();
  private final Set<String> kept = new LinkedHashSet<>();
  private final Set<String> lostFacts = new LinkedHashSet<>();

  /** Without fields, all that the subject reads is kept. */
  CorpusFieldFilter(List<String> fields, CorpusHeader header, SubjectSchema schema) {
    this.fields = fields.stream().map(String::strip).map(ValuePath::parse).toList();
    this.unfound = new LinkedHashSet<>(this.fields);
    this.header = header;
    this.schema = schema;
  }

  /** Whether the input with this dotted path is kept whole. */
  boolean keeps(String path) {
    return fields.isEmpty()
        || fields.stream()
            .anyMatch(
                field -> (Names.key(path) + ".").startsWith(Names.key(field.toString()) + "."));
  }

  /** Whether keys were dropped for their names alone, and not by the user's list. */
  boolean guessedAt(Query input, Query row) {
    return fields.isEmpty() && !row.state().equals(asWritten(input.state()));
  }

  /** A time would make every row distinct, so it is kept only for code that has no other. */
  Query apply(Query input) {
    unfound.removeIf(
        field ->
            !field.select(input.state()).isEmpty()
                || Json.keys(input.given()).stream()
                    .anyMatch(key -> !field.select(byItsName(key, input)).isEmpty()));
    JsonNode state = keep(input.state(), input);
    JsonNode given =
        schema.collaborators().isEmpty() ? keep(input.given(), input) : keepReads(input);
    Json.keys(input.given()).stream()
        .filter(key -> !given.has(key))
        .forEach(key -> lostFacts.add(GivenKey.parse(key).call()));
    ZonedDateTime common = header.common().clock();
    return new Query(
        state,
        header.questions(),
        common == null && schema.readsClock() ? input.clock() : common,
        given);
  }

  /** The arguments in a key are data, so a field and a notice name only its call. */
  private static JsonNode byItsName(String key, Query input) {
    return Json.object().set(GivenKey.parse(key).call(), input.given().get(key));
  }

  private JsonNode keepReads(Query input) {
    ObjectNode reads = Json.object();
    for (Map.Entry<String, JsonNode> read : Json.members(input.given())) {
      GivenKey key = GivenKey.parse(read.getKey());
      boolean noData =
          read.getKey().equals(GivenAnswers.WATCHED)
              || (key.arguments() == null && read.getValue().isNull());
      JsonNode answer =
          noData || keeps(key.call())
              ? read.getValue()
              : ValuePath.keep(fields, byItsName(read.getKey(), input)).get(key.call());
      if (answer != null) {
        reads.set(read.getKey(), answer);
        kept.addAll(noData ? List.of() : List.of(key.call()));
      }
    }
    return asWritten(reads);
  }

  private JsonNode keep(JsonNode values, Query input) {
    JsonNode keeped =
        fields.isEmpty()
            ? RecordedAnswers.hasMarksOfARecord(values)
                ? values
                : unread.droppedFrom(values, schema.typeOf(input.state()))
            : ValuePath.keep(fields, values);
    if (kept.size() < MOST_NAMED) {
      kept.addAll(Json.keys(keeped));
    }
    return asWritten(keeped);
  }

  /** Says what goes into the file, for whoever is about to commit it. */
  List<String> notices() {
    var notices = new ArrayList<String>();
    Stream<?> names = fields.isEmpty() ? kept.stream() : fields.stream();
    notices.add(
        "the import keeps these fields: "
            + Text.printable(names.map(Object::toString).collect(joining(", "))));
    if (!lostFacts.isEmpty()) {
      notices.add(
          "the fields leave out these "
              + (schema.collaborators().isEmpty() ? "external facts: " : "reads: ")
              + Names.list(lostFacts));
    }
    return notices;
  }

  /** What is pinned must be the answer to the row as it will be read back. */
  private static JsonNode asWritten(JsonNode value) {
    return JsonReader.parse(JsonWriter.compact(value));
  }

  void requireEveryFieldFound(String source) throws CaseFileException {
    if (!unfound.isEmpty()) {
      String field = unfound.iterator().next().toString();
      throw new CaseFileException(
          1,
          "no row of "
              + source
              + " has the field \""
              + field
              + "\""
              + (schema.inputs().isEmpty() ? "" : Names.advice(field, schema.inputs().keySet())));
    }
  }
}
