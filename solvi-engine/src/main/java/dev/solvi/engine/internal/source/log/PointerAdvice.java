package dev.solvi.engine.internal.source.log;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.model.TimeSpellings;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.NameIndex;
import dev.solvi.internal.text.LineReader;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The pointers that would fit a log of another shape, going by its first lines.
 *
 * @param text continues an error; it has no value, and no key that may be data
 * @param detail the same with every key
 */
record PointerAdvice(String text, String detail) {
  private static final int DEPTH = 12;

  /** A line, and where it has each part. */
  private record Fit(long line, Map<String, List<String>> pointers) {}

  private record Found(List<String> keys, JsonNode value) {
    String key() {
      return keys.isEmpty() ? "" : keys.get(keys.size() - 1);
    }
  }

  /** Takes the fit that most of the lines have. */
  static PointerAdvice from(List<LineReader.Line> lines, LogShape shape) {
    var fits = new LinkedHashMap<Map<String, List<String>>, List<Fit>>();
    for (LineReader.Line line : lines) {
      var values = new ArrayList<Found>();
      JsonInText.of(line.text()).objects().forEach(object -> collect(List.of(), object, values));
      Map<String, List<String>> pointers = pointersIn(values, shape);
      if (!pointers.isEmpty()) {
        fits.computeIfAbsent(pointers, unused -> new ArrayList<>())
            .add(new Fit(line.number(), pointers));
      }
    }
    return fits.values().stream()
        .max(Comparator.comparingInt(List::size))
        .map(alike -> worded(alike.get(0), shape))
        .orElse(new PointerAdvice("", ""));
  }

  private static void collect(List<String> keys, JsonNode written, List<Found> values) {
    JsonNode value =
        written.isTextual()
            ? JsonInText.of(written.textValue()).objects().stream().findFirst().orElse(written)
            : written;
    values.add(new Found(keys, value));
    if (keys.size() < DEPTH) {
      Json.members(value).forEach(it -> collect(below(keys, it.getKey()), it.getValue(), values));
      if (value.isArray() && !value.isEmpty()) {
        collect(below(keys, "0"), value.get(0), values);
      }
    }
  }

  private static List<String> below(List<String> keys, String key) {
    return Stream.concat(keys.stream(), Stream.of(key)).toList();
  }

  /** Returns the settings that differ from today's; none if the line is no decision. */
  private static Map<String, List<String>> pointersIn(List<Found> values, LogShape shape) {
    Found state =
        withMost(values, shape.inputs())
            .or(
                () ->
                    called(values, LogWords.STATE)
                        .filter(it -> shape.couldBeAState(it.value))
                        .reduce((outer, inner) -> inner))
            .orElse(null);
    if (state == null) {
      return Map.of();
    }
    List<Found> others =
        values.stream()
            .filter(
                it -> state.keys.isEmpty() || Collections.indexOfSubList(it.keys, state.keys) != 0)
            .toList();
    Found answers =
        withMost(others, shape.questions())
            .map(holder -> narrowed(holder, others, shape.questions()))
            .or(() -> called(others, LogWords.ANSWER).findFirst())
            .orElse(null);
    var pointers = new LinkedHashMap<String, List<String>>();
    if (!state.keys.equals(shape.state())) {
      pointers.put("statePointer", state.keys);
    }
    if (shape.needsAnswers() && answers != null && !answers.keys.equals(shape.answers())) {
      pointers.put("answersPointer", answers.keys);
    }
    if (!pointers.isEmpty()
        && shape.time() == null
        && others.stream().noneMatch(it -> it.keys.size() == 1 && LogLine.isAUsualTime(it.key()))) {
      others.stream()
          .filter(it -> answers == null || Collections.indexOfSubList(it.keys, answers.keys) != 0)
          .filter(
              it ->
                  isKnown(it.key(), shape)
                      && TimeSpellings.read(it.value, Instant.class) instanceof Instant time
                      && time.isAfter(Instant.EPOCH))
          .findFirst()
          .ifPresent(time -> pointers.put("timePointer", time.keys));
    }
    return pointers;
  }

  private static Optional<Found> withMost(List<Found> values, NameIndex names) {
    return values.stream()
        .filter(it -> LogShape.hasMost(names, it.value))
        .max(Comparator.comparingInt(it -> LogShape.count(names, it.value)));
  }

  /** The one answer of a subject may stand among keys that are no answers. */
  private static Found narrowed(Found holder, List<Found> values, NameIndex questions) {
    return questions.names().size() > 1 || holder.value.size() == 1
        ? holder
        : values.stream()
            .filter(
                it ->
                    it.keys.equals(below(holder.keys, it.key()))
                        && questions.match(it.key()) != null)
            .findFirst()
            .orElse(holder);
  }

  private static Stream<Found> called(List<Found> values, Set<String> words) {
    return values.stream().filter(it -> words.contains(it.key().toLowerCase(Locale.ROOT)));
  }

  private static PointerAdvice worded(Fit fit, LogShape shape) {
    String whole = settings(fit, key -> key);
    String hidden = settings(fit, key -> isKnown(key, shape) ? key : "*");
    return new PointerAdvice(
        "; line "
            + fit.line
            + " would fit "
            + hidden
            + (hidden.equals(whole) ? "" : ", where * is a key that may be production data"),
        hidden.equals(whole) ? "" : whole);
  }

  private static String settings(Fit fit, UnaryOperator<String> shown) {
    return fit.pointers.entrySet().stream()
        .map(
            it ->
                "solvi."
                    + it.getKey()
                    + "="
                    + LogShape.pointer(it.getValue().stream().map(shown).toList()))
        .collect(joining(" "));
  }

  /** Whether each of a key's words is one of ours or the code's. */
  private static boolean isKnown(String key, LogShape shape) {
    return key.equals("0")
        || isKnownWord(key, shape)
        || Stream.of(key.split("[_.@-]|(?<=[a-z])(?=[A-Z])", -1))
            .allMatch(word -> word.isEmpty() || isKnownWord(word.toLowerCase(Locale.ROOT), shape));
  }

  private static boolean isKnownWord(String word, LogShape shape) {
    return Stream.of(
                LogWords.STATE,
                LogWords.ANSWER,
                LogWords.OTHER,
                Set.copyOf(shape.state()),
                Set.copyOf(shape.answers()))
            .anyMatch(known -> known.contains(word))
        || Stream.of(shape.inputs(), shape.parameters(), shape.questions())
            .anyMatch(names -> names.match(word) != null);
  }
}
