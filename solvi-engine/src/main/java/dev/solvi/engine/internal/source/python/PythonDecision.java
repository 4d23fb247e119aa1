package dev.solvi.engine.internal.source.python;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.Status;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Expectation;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.model.TimeSpellings;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.RowSource;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonException;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.text.LineReader;
import java.math.RoundingMode;
import java.time.ZonedDateTime;
import java.util.LinkedHashMap;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A record of the kind "ask": its state, its time, and its answers with their statuses.
 *
 * @param externalFacts the Java code's, which take the values of Python's steps of their names
 */
record PythonDecision(LineReader.Line written, Set<String> externalFacts) implements RowSource.Row {
  private static final int ENVELOPE = 8;
  private static final String DAMAGED = "the record is damaged";

  @Override
  public long line() {
    return written.number();
  }

  @Override
  public int length() {
    return written.text().length();
  }

  @Override
  public Example parse() {
    JsonNode record = json();
    JsonNode trace = record.path(record.has("response") ? "response" : "compact").path("trace");
    Object time = record.path("time").isNumber() ? timeOf(record.get("time")) : null;
    if (!(trace.path("init") instanceof ObjectNode state) || !(time instanceof ZonedDateTime at)) {
      throw new RowException(DAMAGED);
    }
    for (JsonNode step : trace.path("records")) {
      String fact = Names.match(step.path("name").asText(), externalFacts);
      if (fact != null
          && step.has("value")
          && !step.path("missing").asBoolean()
          && !step.hasNonNull("error")) {
        state.set(fact, step.get("value"));
      }
    }
    var answers = new LinkedHashMap<String, AnswerValue>();
    Json.members(record.path("answers"))
        .forEach(it -> answers.put(it.getKey(), answer(it.getValue())));
    return Example.of(
        "", Query.of(state, at).from(Query.Origin.PYTHON), Expectation.recorded(answers));
  }

  private JsonNode json() {
    if (written.flaw() != null) {
      throw new RowException(written.flaw());
    }
    try {
      return JsonReader.parse(written.text(), ENVELOPE);
    } catch (JsonException e) {
      throw e.isAboutALimit()
          ? new RowException(e.getMessage())
          : new RowException(DAMAGED, e.getMessage());
    }
  }

  /** Digits beyond microseconds are the noise of a float. */
  private static @Nullable Object timeOf(JsonNode seconds) {
    return TimeSpellings.read(
        DecimalNode.valueOf(seconds.decimalValue().setScale(6, RoundingMode.HALF_EVEN).setScale(9)),
        ZonedDateTime.class);
  }

  private static AnswerValue answer(JsonNode written) {
    Status status =
        Stream.of(Status.values())
            .filter(each -> Names.word(each).equals(written.path(2).asText()))
            .findFirst()
            .orElseThrow(() -> new RowException(DAMAGED));
    return new AnswerValue(written.get(0), status, Set.of(), 1, "");
  }
}
