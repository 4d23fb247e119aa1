package dev.solvi.engine.internal.source.casefile;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.source.json.JsonMembers;
import dev.solvi.engine.internal.subject.ClassifierSpec;
import dev.solvi.engine.internal.subject.VectorDomain;
import dev.solvi.internal.json.Json;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the {@code model} of a header. */
public final class ClassifierSpecReader {
  static final String MODEL = "model";
  public static final List<String> KEYS =
      List.of("hidden", "gradient", "labels", "range", "step", "protected", "shape");

  private ClassifierSpecReader() {}

  /** Returns the header's model, if it has one, and adds to the header's flaws. */
  static @Nullable ClassifierSpec read(JsonMembers header) {
    JsonNode object = header.find(MODEL, JsonMembers::object);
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
    var members = new JsonMembers(line);
    Json.members(object).forEach(member -> members.add(member.getKey(), line, member.getValue()));
    members.refuseAllBut(KEYS);
    try {
      return new ClassifierSpec(
          members.find("hidden", JsonMembers::text),
          members.find("gradient", JsonMembers::text),
          members.get("labels", ClassifierSpecReader::labels, List.of()),
          new VectorDomain(
              members.get("range", ClassifierSpecReader::ranges, List.of()),
              members.get("step", ClassifierSpecReader::steps, List.of()),
              members.get("protected", ClassifierSpecReader::wholeNumbers, List.of()),
              members.get("shape", ClassifierSpecReader::wholeNumbers, List.of())));
    } catch (IllegalArgumentException e) {
      members.flaw(MODEL, String.valueOf(e.getMessage()));
      return null;
    } finally {
      members.flaws().forEach(flaw -> header.flaw(MODEL, "in \"model\", " + flaw.message()));
    }
  }

  private static List<String> labels(JsonNode value) {
    List<String> labels = JsonMembers.texts(value);
    JsonMembers.expect(
        value,
        labels.size() > 1 && Set.copyOf(labels).size() == labels.size(),
        "two or more different names");
    return labels;
  }

  private static List<VectorDomain.Range> ranges(JsonNode value) {
    return value.path(0).isArray()
        ? each(value, ClassifierSpecReader::range)
        : List.of(range(value));
  }

  private static VectorDomain.Range range(JsonNode value) {
    double low = end(value.path(0), Double.NEGATIVE_INFINITY);
    double high = end(value.path(1), Double.POSITIVE_INFINITY);
    JsonMembers.expect(
        value,
        value.size() == 2 && low <= high,
        "[low, high] with null for an open end, or one such pair for each element");
    return new VectorDomain.Range(low, high);
  }

  private static double end(JsonNode value, double open) {
    return value.isNull() ? open : value.isNumber() ? value.doubleValue() : Double.NaN;
  }

  private static List<Double> steps(JsonNode value) {
    Function<JsonNode, Double> step =
        one ->
            JsonMembers.expect(one, one.isNumber(), "a number, or one for each element").asDouble();
    return value.isArray() ? each(value, step) : List.of(step.apply(value));
  }

  private static List<Integer> wholeNumbers(JsonNode value) {
    String wanted = "a list of whole numbers";
    return each(
        JsonMembers.expect(value, value.isArray(), wanted),
        element -> JsonMembers.expect(element, element.isInt(), wanted).intValue());
  }

  private static <T> List<T> each(JsonNode list, Function<JsonNode, T> reader) {
    return IntStream.range(0, list.size()).mapToObj(list::get).map(reader).toList();
  }
}
