package dev.solvi.engine.internal.source.log;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.source.RowException;
import dev.solvi.engine.internal.source.TaggedValues;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.text.LineReader;
import java.time.ZonedDateTime;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Understands the lines that are decisions. Thread-safe.
 *
 * @param advice is asked only about a line of another shape
 */
record DecisionLines(LogShape shape, LineSorter sorter, Supplier<PointerAdvice> advice) {
  /**
   * Returns a line's decision.
   *
   * @throws RowException if it is damaged
   */
  Example parse(LineReader.Line written) {
    if (written.flaw() != null) {
      throw new RowException(
          written.flaw() + (written.flaw().contains("UTF-8") ? "; set solvi.encoding" : ""));
    }
    JsonInText json = JsonInText.of(written.text());
    boolean alone = json.objects().size() == 1;
    // Truncating a file that is being written leaves zeros at its start. Others replace lost lines.
    if (written.number() > 1 && json.rest().indexOf('\0') >= 0) {
      throw json.damage();
    }
    JsonNode object = sorter.theOnly(json, each -> alone || sorter.isAtThePointers(each));
    if (object.isMissingNode() && json.problem() != null) {
      throw json.damage();
    }
    return decision(new LogLine(object, json.before(), sorter));
  }

  private Example decision(LogLine line) {
    boolean bare = shape.mayBeBare() && !line.root().path("state").isObject();
    JsonNode inputs = bare ? line.root() : line.at(shape.state());
    if (!inputs.isObject()) {
      throw misfit(
          "the line has no object at "
              + LogShape.pointer(shape.state())
              + "; set solvi.statePointer");
    }
    JsonNode reads = Json.object();
    JsonNode holder = line.innermost().has("given") ? line.innermost() : line.root();
    if (holder.path("given") instanceof ObjectNode given && !bare) {
      if (shape.hasCollaborators()) {
        reads = given;
      } else {
        inputs = Json.object().<ObjectNode>setAll(given).setAll((ObjectNode) inputs);
      }
    }
    JsonNode recorded = line.at(shape.answers());
    if (shape.needsAnswers()
        && (recorded.isMissingNode() || (recorded.isObject() && recorded.isEmpty()))) {
      throw misfit(
          "the line has no answers at "
              + LogShape.pointer(shape.answers())
              + "; set solvi.answersPointer, or make a baseline of the inputs with solvi:record");
    }
    boolean single = !TaggedValues.unwrapped(recorded).isObject();
    return Example.logged(
            inputs,
            single ? Json.object().set(MethodAnswers.RESULT, recorded) : recorded,
            time(line, bare))
        .giving(reads);
  }

  private RowException misfit(String reason) {
    PointerAdvice pointers = advice.get();
    return new RowException(reason + pointers.text(), pointers.detail());
  }

  /** Without a pointer, only code that reads a clock misses the time, and is told what to set. */
  private @Nullable ZonedDateTime time(LogLine line, boolean bare) {
    if (shape.time() == null) {
      return bare ? null : line.usualTime();
    }
    JsonNode value = line.at(shape.time());
    ZonedDateTime time = LogLine.timeIn(value);
    if (time == null) {
      throw new RowException(
          "the line has no time with an offset at " + LogShape.pointer(shape.time()),
          value.asText());
    }
    return time;
  }
}
