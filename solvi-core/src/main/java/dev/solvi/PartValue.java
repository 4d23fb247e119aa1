package dev.solvi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.internal.json.PlainJson;
import dev.solvi.internal.json.TypedText;
import org.jspecify.annotations.Nullable;

/** A value as a Java object, which is null if there is none, and as the JSON of the trace. */
record PartValue(@Nullable Object object, JsonNode json) {
  static final PartValue NONE = new PartValue(null, NullNode.instance);
  static final PartValue NOT_STATED = new PartValue(null, TextNode.valueOf(Claim.NOT_STATED));

  /** Returns a value that is known by its JSON alone. */
  static PartValue of(JsonNode json) {
    return json.equals(NOT_STATED.json)
        ? NOT_STATED
        : new PartValue(
            json instanceof TypedText text ? text.source() : PlainJson.view(json), json);
  }
}
