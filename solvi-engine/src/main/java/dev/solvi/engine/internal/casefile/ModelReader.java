package dev.solvi.engine.internal.casefile;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.subject.Domain;
import dev.solvi.engine.internal.subject.ModelSpec;
import dev.solvi.internal.json.Json;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the {@code model} of a header. */
final class ModelReader {
  static final String MODEL = "model";
  static final List<String> KEYS =
      List.of("hidden", "gradient", "labels", "range", "step", "protected", "shape");

  private ModelReader() {}

  /** Returns the header's model, if it has one, and adds to the header's flaws. */
  static @Nullable ModelSpec read(Members header) {
    JsonNode object = header.find(MODEL, Members::object);
    if (object == null) {
      return null;
    }
    if (!header.has("method")) {
      header.flaw(MODEL, "\"model\" goes with a \"method\", which returns the probabilities");
    }
    if (header.has("mapper")) {
      header.flaw("mapper", "a \"model\" takes and gives plain numbers, so it has no \"mapper\"");
    }
    int line = header.line(MODEL);
    var members = new Members(line);
    Json.members(object).forEach(member -> members.add(member.getKey(), line, member.getValue()));
    members.refuseAllBut(KEYS);
    try {
      return new ModelSpec(
          members.find("hidden", Members::text),
          members.find("gradient", Members::text),
          members.get("labels", ModelReader::labels, List.of()),
          new Domain(
              members.get("range", ModelReader::ranges, List.of()),
              members.get("step", ModelReader::steps, List.of()),
              members.get("protected", ModelReader::wholeNumbers, List.of()),
              members.get("shape", ModelReader::wholeNumbers, List.of())));
    } catch (IllegalArgumentException e) {
      members.flaw(MODEL, String.valueOf(e.getMessage()));
      return null;
    } finally {
      members.flaws().forEach(flaw -> header.flaw(MODEL, "in \"model\", " + flaw.message()));
    }
  }

  private static List<String> labels(JsonNode value) {
    List<String> labels = Members.texts(value);
    Members.expect(
        value,
        labels.size() > 1 && Set.copyOf(labels).size() == labels.size(),
        "two or more different names");
    return labels;
  }

  private static List<Domain.Range> ranges(JsonNode value) {
    return value.path(0).isArray() ? each(value, ModelReader::range) : List.of(range(value));
  }

  private static Domain.Range range(JsonNode value) {
    double low = end(value.path(0), Double.NEGATIVE_INFINITY);
    double high = end(value.path(1), Double.POSITIVE_INFINITY);
    Members.expect(
        value,
        value.size() == 2 && low <= high,
        "[low, high] with null for an open end, or one such pair for each element");
    return new Domain.Range(low, high);
  }

  private static double end(JsonNode value, double open) {
    return value.isNull() ? open : value.isNumber() ? value.doubleValue() : Double.NaN;
  }

  private static List<Double> steps(JsonNode value) {
    Function<JsonNode, Double> step =
        one -> Members.expect(one, one.isNumber(), "a number, or one for each element").asDouble();
    return value.isArray() ? each(value, step) : List.of(step.apply(value));
  }

  private static List<Integer> wholeNumbers(JsonNode value) {
    String wanted = "a list of whole numbers";
    return each(
        Members.expect(value, value.isArray(), wanted),
        element -> Members.expect(element, element.isInt(), wanted).intValue());
  }

  private static <T> List<T> each(JsonNode list, Function<JsonNode, T> reader) {
    return IntStream.range(0, list.size()).mapToObj(list::get).map(reader).toList();
  }
}
