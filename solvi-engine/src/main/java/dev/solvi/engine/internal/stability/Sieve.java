package dev.solvi.engine.internal.stability;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.casefile.CaseFileException;
import dev.solvi.engine.internal.casefile.CorpusHeader;
import dev.solvi.engine.internal.subject.Query;
import dev.solvi.engine.internal.subject.Sketch;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.Names;
import java.time.ZonedDateTime;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Cuts an imported input down to what a corpus is to hold. */
final class Sieve {
  private final List<Field> fields;
  private final Set<Field> unfound;
  private final CorpusHeader header;
  private final Sketch sketch;

  /** Without fields, all are kept. */
  Sieve(List<String> fields, CorpusHeader header, Sketch sketch) {
    this.fields =
        fields.isEmpty() ? List.of(Field.WHOLE_STATE) : fields.stream().map(Field::parse).toList();
    this.unfound = new LinkedHashSet<>(this.fields);
    this.header = header;
    this.sketch = sketch;
  }

  /** A time would make every row distinct, so it is kept only for code that has no other. */
  Query apply(Query input) {
    unfound.removeIf(
        field -> !field.in(input.state()).isEmpty() || !field.in(input.given()).isEmpty());
    ZonedDateTime common = header.common().clock();
    return new Query(
        asWritten(Field.keep(fields, input.state())),
        header.questions(),
        common == null && sketch.readsClock() ? input.clock() : common,
        asWritten(input.given()));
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
              + (sketch.inputs().isEmpty() ? "" : Names.advice(field, sketch.inputs().keySet())));
    }
  }
}
