package dev.solvi.engine.internal.vary;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.List;

/**
 * One thing in a state that can be varied.
 *
 * @param value what the state has there; perhaps null or missing
 * @param model the value, or else one that it could have
 * @param nothings null and the missing node, as far as they are plausible here
 * @param examples other values that cases have there
 * @param elements for a list or a map, what could be added to it
 */
public record InputSlot(
    StatePath place,
    ValueForm form,
    JsonNode value,
    JsonNode model,
    List<JsonNode> nothings,
    List<JsonNode> examples,
    List<JsonNode> elements) {
  /** Returns where the model lies, for a slot whose form is an {@link NumberAxis}. */
  BigDecimal position() {
    return requireNonNull(((NumberAxis) form).position(model));
  }
}
