package dev.solvi.engine.internal.source;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonException;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.text.LineReader;
import dev.solvi.internal.text.TimeParser;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A JSON Lines file with an input, and perhaps its answers and time, somewhere in each line. */
public final class JsonLog implements RowSource {
  private static final List<String> USUAL_TIMES =
      List.of("time", "timestamp", "@timestamp", "clock");

  /** Levels that a log may have above the state. */
  private static final int ENVELOPE = 8;

  /** Seconds since 1970 reach this in the year 5138, and milliseconds did in 1973. */
  private static final BigDecimal FIRST_MILLIS = new BigDecimal("1e11");

  /** How a list of objects, or an indented object, starts. */
  private static final Pattern DOCUMENT = Pattern.compile("\\s*(\\[\\s*\\{|[\\[{]\\s*$)");

  private final LineReader lines;
  private final @Nullable JsonPointer state;
  private final JsonPointer answers;
  private final @Nullable JsonPointer time;
  private final boolean needsAnswers;
  private final boolean hasCollaborators;
  private boolean started;

  /** Opens a log. One that needs no answers may also have a bare state on each line. */
  public JsonLog(Path file, SourceSpec spec, boolean needsAnswers) throws IOException {
    this(file, spec, needsAnswers, false);
  }

  /** For a subject with collaborators, a line's {@code given} has their answers, and no inputs. */
  JsonLog(Path file, SourceSpec spec, boolean needsAnswers, boolean hasCollaborators)
      throws IOException {
    this.hasCollaborators = hasCollaborators;
    this.state = pointer("statePointer", spec.statePointer());
    this.answers =
        requireNonNullElse(
            pointer("answersPointer", spec.answersPointer()), JsonPointer.compile("/answers"));
    this.time = pointer("timePointer", spec.timePointer());
    this.needsAnswers = needsAnswers;
    this.lines = new LineReader(file);
  }

  private static @Nullable JsonPointer pointer(String setting, @Nullable String text) {
    if (text != null && !text.startsWith("/")) {
      throw new RowException(
          "solvi."
              + setting
              + " must be a JSON pointer such as /request/body, or / for the whole line");
    }
    return text == null ? null : JsonPointer.compile(text.equals("/") ? "" : text);
  }

  @Override
  public @Nullable Row next() throws IOException {
    LineReader.Line line = nextThatIsNoComment();
    if (line == null) {
      return null;
    }
    if (!started && DOCUMENT.matcher(line.text()).lookingAt()) {
      throw new RowException(
          "the file must have one JSON object a line; jq -c '.[]' makes that of a list, and jq -c . of indented objects");
    }
    started = true;
    return new Row() {
      @Override
      public long line() {
        return line.number();
      }

      @Override
      public int length() {
        return line.text().length();
      }

      @Override
      public Example parse() {
        if (line.flaw() != null) {
          throw new RowException(line.flaw());
        }
        return entry(json(line.text()));
      }
    };
  }

  private LineReader.@Nullable Line nextThatIsNoComment() throws IOException {
    LineReader.Line line = lines.next();
    while (line != null && line.text().stripLeading().startsWith("//")) {
      line = lines.next();
    }
    return line;
  }

  private static JsonNode json(String text) {
    try {
      return JsonReader.parse(text, ENVELOPE);
    } catch (JsonException e) {
      boolean limit = e.isAboutALimit();
      throw new RowException(
          limit ? e.getMessage() : "the line is cut off, or not one JSON value with distinct keys",
          limit ? "" : e.getMessage());
    }
  }

  private Example entry(JsonNode line) {
    boolean bare = state == null && !needsAnswers && !line.path("state").isObject();
    JsonNode inputs = embedded(bare ? line : state == null ? line.path("state") : line.at(state));
    if (!inputs.isObject()) {
      throw new RowException(
          "the line has no object at "
              + (state == null ? "/state" : state)
              + "; set solvi.statePointer");
    }
    JsonNode reads = Json.object();
    if (line.path("given") instanceof ObjectNode given && !bare) {
      if (hasCollaborators) {
        reads = given;
      } else {
        inputs = Json.object().<ObjectNode>setAll(given).setAll((ObjectNode) inputs);
      }
    }
    JsonNode recorded = embedded(line.at(answers));
    if (needsAnswers && (recorded.isMissingNode() || (recorded.isObject() && recorded.isEmpty()))) {
      throw new RowException(
          "the line has no answers at "
              + answers
              + "; set solvi.answersPointer, or make a baseline of the inputs with solvi:record");
    }
    return Example.logged(
            inputs,
            recorded.isObject() ? recorded : Json.object().set(MethodAnswers.RESULT, recorded),
            bare && time == null ? null : time(line))
        .giving(reads);
  }

  /** Loggers often hold a request's body as a string. */
  private static JsonNode embedded(JsonNode value) {
    return value.isTextual() && value.textValue().startsWith("{\"")
        ? json(value.textValue())
        : value;
  }

  private @Nullable ZonedDateTime time(JsonNode line) {
    JsonNode value =
        time != null
            ? line.at(time)
            : USUAL_TIMES.stream()
                .filter(line::hasNonNull)
                .map(line::get)
                .findFirst()
                .orElse(MissingNode.getInstance());
    try {
      if (value.isNumber()) {
        BigDecimal count = value.decimalValue();
        long millis =
            (count.compareTo(FIRST_MILLIS) < 0 ? count.movePointRight(3) : count)
                .toBigInteger()
                .longValueExact();
        return Instant.ofEpochMilli(millis).atZone(ZoneOffset.UTC);
      }
      return time == null && value.isMissingNode() ? null : TimeParser.parse(value.asText());
    } catch (DateTimeException | ArithmeticException e) {
      if (time == null) {
        return null; // only code that reads a clock misses it, and is told how to supply it
      }
      throw new RowException("the line has no time with an offset at " + time, value.asText());
    }
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }
}
