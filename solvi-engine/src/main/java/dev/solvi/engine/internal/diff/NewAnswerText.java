package dev.solvi.engine.internal.diff;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.engine.internal.model.IgnoredPaths;
import dev.solvi.engine.internal.model.Mismatch;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonWriter;
import dev.solvi.internal.json.SetNode;
import dev.solvi.internal.json.ValuePath;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Writes what a changed decision now answers, so that the same answer gives the same text in every
 * run and another answer does not. The text holds data, and is only there to be digested.
 */
record NewAnswerText(RerunDecision rerun, FreshIdMask ids, boolean withConfidence) {
  /** Leaves out the last bits of a {@code double}, which differ between processors. */
  private static final MathContext SIGNIFICANT = new MathContext(12);

  /** Returns the text for one changed path of an answer. */
  String at(ValuePath path, Mismatch change) {
    if (change.isAboutAnException()) {
      // The answers that come or go with an exception are no changes of their own.
      return rerun.outcome().answers().entrySet().stream()
          .filter(answer -> !ignored().covers(answer.getKey()))
          .map(answer -> at(ValuePath.of(answer.getKey()), answer.getValue()))
          .sorted()
          .collect(joining("\n"));
    }
    return at(path, change.actual());
  }

  /** A path does not tell the elements of a list apart, so a list on its way is taken whole. */
  private String at(ValuePath path, @Nullable AnswerValue answer) {
    String place = ids.hide(path.toString());
    if (answer == null) {
      return place;
    }
    JsonNode value = ignored().removeFrom(path.first(1), answer).value();
    for (int i = 1; i < path.segments().size() && value.isObject(); i++) {
      value = value.path(path.segments().get(i).name());
    }
    return String.join(
        " ",
        place,
        canonical(value),
        answer.status().name(),
        new TreeSet<>(answer.safeguards()).toString(),
        withConfidence ? Long.toString(Math.round(answer.confidence() * 1e6)) : "");
  }

  private IgnoredPaths ignored() {
    return rerun.example().expectation().ignored();
  }

  private String canonical(JsonNode value) {
    if (value.isObject()) {
      var members = new ArrayList<String>();
      for (Map.Entry<String, JsonNode> member : Json.members(value)) {
        members.add(quoted(member.getKey()) + ":" + canonical(member.getValue()));
      }
      return members.stream().sorted().collect(joining(",", "{", "}"));
    }
    if (value.isArray()) {
      var elements = new ArrayList<String>();
      value.forEach(element -> elements.add(canonical(element)));
      if (value instanceof SetNode) {
        Collections.sort(elements);
      }
      return elements.toString();
    }
    if (Json.isFinite(value)) {
      BigDecimal number = value.decimalValue();
      return (value.isDouble() ? number.round(SIGNIFICANT) : number)
          .stripTrailingZeros()
          .toString();
    }
    return value.isTextual() ? quoted(value.textValue()) : value.asText();
  }

  private String quoted(String text) {
    return JsonWriter.quote(new StringBuilder(), ids.hide(text)).toString();
  }
}
