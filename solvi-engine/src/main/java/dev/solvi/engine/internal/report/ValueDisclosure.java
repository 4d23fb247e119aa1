package dev.solvi.engine.internal.report;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.Step;
import dev.solvi.Trace;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.PlainJson;
import dev.solvi.internal.json.ValueMatcher;
import java.util.List;

/**
 * The one gate between a baseline's data and any report, be it a diff's, an explanation or a
 * review. Without {@code solvi.showValues} it lets out no value, and sums only over several
 * decisions.
 */
public final class ValueDisclosure {
  /** A figure about fewer decisions would all but give away the numbers of each. */
  public static final int SMALLEST_CROWD = 5;

  public static final ValueDisclosure NONE = new ValueDisclosure(List.of());
  public static final ValueDisclosure ALL = new ValueDisclosure(List.of("true"));

  private final boolean all;
  private final List<String> names;

  /** Takes {@code true}, or the inputs, steps and questions whose values may be shown. */
  public ValueDisclosure(List<String> showValues) {
    this.all = showValues.contains("true");
    this.names = all ? List.of() : showValues;
  }

  /** Whether anything may be shown, such as an exception's message. */
  public boolean allowsAll() {
    return all;
  }

  public boolean allowsNothing() {
    return !all && names.isEmpty();
  }

  /** Whether a question's or a step's value may be shown. */
  public boolean allows(String name) {
    return all || (!names.isEmpty() && !Names.withSameKey(name, names).isEmpty());
  }

  /** Whether the input at these keys may be shown, by itself or as part of one that may. */
  public boolean allowsInput(List<String> keys) {
    String path = Names.key(String.join(".", keys)) + ".";
    return all || names.stream().anyMatch(name -> path.startsWith(Names.key(name) + "."));
  }

  /** Whether it may be told how far a question's numbers moved in so many decisions. */
  public boolean allowsShift(String question, long count) {
    return count >= SMALLEST_CROWD || allows(question);
  }

  /** Returns an error's detail for an example, if that may be shown. */
  public String detail(String detail) {
    return all ? detail : "";
  }

  /** Returns the allowed inputs of a state; a dotted name allows one inside another. */
  public JsonNode state(JsonNode state) {
    if (all) {
      return state;
    }
    ObjectNode shown = Json.object();
    for (String name : names) {
      JsonNode value = state;
      for (String key : name.split("\\.", -1)) {
        value = value.path(requireNonNullElse(Names.match(key, Json.keys(value)), key));
      }
      if (!value.isMissingNode()) {
        shown.set(name, value);
      }
    }
    return shown;
  }

  /** Returns the allowed steps whose values differ, each as {@code [old, new]}. */
  public JsonNode steps(Trace before, List<Step> after) {
    ObjectNode shown = Json.object();
    for (Step step : allowsNothing() ? List.<Step>of() : after) {
      JsonNode was =
          before
              .step(step.name())
              .map(earlier -> PlainJson.tree(earlier.value()))
              .orElse(NullNode.instance);
      if (allows(step.name()) && !ValueMatcher.EXACT.agree(was, PlainJson.tree(step.value()))) {
        shown.putArray(step.name()).add(was).add(PlainJson.tree(step.value()));
      }
    }
    return shown;
  }
}
