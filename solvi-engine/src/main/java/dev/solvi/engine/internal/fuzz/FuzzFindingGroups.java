package dev.solvi.engine.internal.fuzz;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Expectation;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.model.StackTraces;
import dev.solvi.engine.internal.variant.VariantDifference;
import dev.solvi.engine.internal.variant.VariedInput;
import dev.solvi.engine.internal.vary.InputSlot;
import dev.solvi.engine.internal.vary.StateEdit;
import dev.solvi.internal.json.Json;
import java.nio.file.Path;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Groups the symptoms of all cases by what went wrong where, and keeps the nearest of each. */
final class FuzzFindingGroups {
  /** A group is shrunk from this many cases, in the hope that one of them is nearer to it. */
  private static final int MAX_SHRUNK = 10;

  private static final class Group {
    long count;
    int shrunk;
    int edits = Integer.MAX_VALUE;
    double size;
    boolean inAPart;
    @Nullable Function<Long, FuzzResult.Finding> nearest;
  }

  private final Map<String, Group> groups = new LinkedHashMap<>();

  void add(
      Path file,
      Example origin,
      VariedInput varied,
      CaseFuzzer caseFuzzer,
      CaseFuzzer.Occurrence occurrence) {
    Group group = groups.computeIfAbsent(occurrence.symptom.key(), key -> new Group());
    group.count += occurrence.count;
    if (group.shrunk++ >= MAX_SHRUNK) {
      return;
    }
    CaseFuzzer.Occurrence smallest = caseFuzzer.shrunk(occurrence);
    List<StateEdit> edits = StateEdit.between(varied.state(), smallest.state);
    List<InputSlot> slots = varied.space().slots(varied.state());
    double size = edits.stream().mapToDouble(edit -> edit.size(slots)).sum();
    if (edits.size() < group.edits || (edits.size() == group.edits && size < group.size)) {
      Symptom symptom = smallest.symptom;
      group.edits = edits.size();
      group.size = size;
      group.inAPart = symptom.kind() == Symptom.Kind.IN_A_PART;
      group.nearest =
          count ->
              new FuzzResult.Finding(
                  symptom.title(),
                  symptom.detail().get(),
                  file,
                  origin.line(),
                  origin.name(),
                  VariantDifference.between(
                      varied.ownState(), varied.asRun(smallest.state, smallest.run)),
                  asCase(symptom.title(), origin, varied.query(smallest.state, smallest.run)),
                  count,
                  symptom.thrown() == null ? List.of() : StackTraces.stackTrace(symptom.thrown()));
    }
  }

  /** Returns a case that fails until somebody has said what the right answer is. */
  private static JsonNode asCase(String title, Example origin, Query query) {
    ObjectNode json = Json.object().put("name", title).set("state", query.state());
    if (!query.given().isEmpty()) {
      json.set("given", query.given());
    }
    if (query.clock() != null) {
      json.put("clock", DateTimeFormatter.ISO_ZONED_DATE_TIME.format(query.clock()));
    }
    if (!query.questions().isEmpty()) {
      json.set("ask", Json.array(query.questions()));
    }
    Expectation wanted = origin.expectation();
    List<String> questions =
        Stream.of(wanted.answers(), wanted.statuses(), wanted.safeguards())
            .flatMap(map -> map.keySet().stream())
            .toList();
    if (questions.isEmpty()) {
      return json.put("throws", Example.PLACEHOLDER);
    }
    ObjectNode expected = json.putObject("expected");
    questions.forEach(question -> expected.put(question, Example.PLACEHOLDER));
    return json;
  }

  /** Returns the groups that the test picks by whether a catalog's part threw, as they were met. */
  List<FuzzResult.Finding> where(Predicate<Boolean> inAPart) {
    return groups.values().stream()
        .filter(group -> inAPart.test(group.inAPart))
        .map(group -> requireNonNull(group.nearest).apply(group.count))
        .toList();
  }
}
