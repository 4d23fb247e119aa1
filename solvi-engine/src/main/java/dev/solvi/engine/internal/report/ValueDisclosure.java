package dev.solvi.engine.internal.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.Step;
import dev.solvi.Trace;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.PlainJson;
import dev.solvi.internal.json.ValueMatcher;
import dev.solvi.internal.json.ValuePath;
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
  private final List<ValuePath> paths;

  /** Takes {@code true}, or the inputs, steps, questions and paths whose values may be shown. */
  public ValueDisclosure(List<String> showValues) {
    this.all = showValues.contains("true");
    this.paths = all ? List.of() : showValues.stream().map(ValuePath::parse).toList();
  }

  /** Whether anything may be shown, such as an exception's message. */
  public boolean allowsAll() {
    return all;
  }

  public boolean allowsColumn(String name) {
    return allows(ValuePath.of(name));
  }

  public boolean allowsNothing() {
    return !all && paths.isEmpty();
  }

  /** Whether the value at a place may be shown, by itself or as part of one that may. */
  public boolean allows(ValuePath place) {
    return all || (!paths.isEmpty() && paths.stream().anyMatch(path -> path.covers(place)));
  }

  /** Whether the last key of a place may be shown: its value may, or the user has spelt it out. */
  public boolean allowsKey(ValuePath place) {
    int last = place.segments().size() - 1;
    return allows(place)
        || paths.stream()
            .anyMatch(
                path ->
                    path.after(place) != null
                        && path.after(place.first(last).then(ValuePath.Segment.ANY)) == null);
  }

  /** Whether it may be told how far the numbers at a place moved in so many decisions. */
  public boolean allowsShift(ValuePath place, long count) {
    return count >= SMALLEST_CROWD || allows(place);
  }

  /** Returns an error's detail for an example, if that may be shown. */
  public String detail(String detail) {
    return all ? detail : "";
  }

  /** Returns the allowed inputs of a state, each under its path. */
  public JsonNode state(JsonNode state) {
    if (all) {
      return state;
    }
    ObjectNode shown = Json.object();
    for (ValuePath path : paths) {
      if (!path.select(state).isEmpty()) {
        shown.set(path.toString(), path.gather(state));
      }
    }
    return shown;
  }

  /**
   * Returns the allowed steps, or parts of them, whose values differ, each as {@code [old, new]}.
   */
  public JsonNode steps(Trace before, List<Step> after) {
    ObjectNode shown = Json.object();
    for (Step step : allowsNothing() ? List.<Step>of() : after) {
      JsonNode was =
          before
              .step(step.name())
              .map(earlier -> PlainJson.tree(earlier.value()))
              .orElse(NullNode.instance);
      JsonNode is = PlainJson.tree(step.value());
      for (ValuePath path : all ? List.of(ValuePath.ROOT) : paths) {
        ValuePath rest = path.after(ValuePath.of(step.name()));
        if (rest != null && !ValueMatcher.EXACT.agree(rest.gather(was), rest.gather(is))) {
          shown
              .putArray(rest.isRoot() ? step.name() : path.toString())
              .add(Json.orNull(rest.gather(was)))
              .add(Json.orNull(rest.gather(is)));
        }
      }
    }
    return shown;
  }
}
