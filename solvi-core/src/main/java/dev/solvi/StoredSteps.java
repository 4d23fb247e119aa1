package dev.solvi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.solvi.internal.json.JsonReader;
import dev.solvi.internal.json.StrictJsonParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Reads the end of a stored decision: its steps and fingerprints. Most of that text is the same in
 * all records of a catalog. So where it spells a label or an ending just as {@link ResponseFormat}
 * writes one that has been read before, only the steps' values are parsed. Thread-safe.
 */
final class StoredSteps {
  private static final int MAX_LABELS = 2000;
  private static final int MAX_ENDINGS = 100;

  /** What follows the steps. */
  private record Ending(String text, List<String> skipped, Fingerprints fingerprints) {}

  private static final Map<String, StepLabel> LABELS = new ConcurrentHashMap<>();

  /** No map, since hashing such a text takes longer than comparing it with a few. */
  private static final List<Ending> ENDINGS = new CopyOnWriteArrayList<>();

  private StoredSteps() {}

  /**
   * Reads the body of a record.
   *
   * @param start the place after the bracket that opens its steps, if all before it is strict JSON
   *     without a key of the body; else negative
   */
  static Trace.Body read(String json, int start) {
    Trace.Body known = start < 0 ? null : byWhatIsKnown(json, start);
    if (known != null) {
      return known;
    }
    Trace.Body body = TraceFormat.readBody(JsonReader.parse(json, TraceFormat.ENVELOPE));
    if (start >= 0 && body.steps().stream().allMatch(TraceFormat::isPlain)) {
      remember(body);
    }
    return body;
  }

  /** Returns null unless each label and the ending are known, and each step has simply returned. */
  static Trace.@Nullable Body byWhatIsKnown(String json, int start) {
    var parser = new StrictJsonParser(json, start, TraceFormat.ENVELOPE);
    var steps = new ArrayList<Step>();
    while (parser.take(steps.isEmpty() ? "{" : ",{")) {
      StepLabel label = LABELS.get(parser.takeThrough(']'));
      JsonNode value =
          parser.take(",\"value\":") ? parser.value(TraceFormat.ENVELOPE) : NullNode.instance;
      if (label == null || value == null || !parser.take("}")) {
        return null;
      }
      steps.add(Step.returned(label, value, ClaimEvidence.NONE));
    }
    Ending ending = known(parser.rest());
    return ending == null ? null : new Trace.Body(ending.fingerprints, steps, ending.skipped);
  }

  private static void remember(Trace.Body body) {
    if (LABELS.size() > MAX_LABELS || ENDINGS.size() > MAX_ENDINGS) {
      LABELS.clear();
      ENDINGS.clear();
    }
    body.steps().forEach(step -> LABELS.putIfAbsent(step.label.json(), step.label));
    String text =
        ResponseFormat.ending(new StringBuilder(), body.skipped(), body.fingerprints()).toString();
    if (known(text) == null) {
      ENDINGS.add(new Ending(text, body.skipped(), body.fingerprints()));
    }
  }

  private static @Nullable Ending known(String text) {
    for (Ending ending : ENDINGS) {
      if (ending.text.equals(text)) {
        return ending;
      }
    }
    return null;
  }
}
