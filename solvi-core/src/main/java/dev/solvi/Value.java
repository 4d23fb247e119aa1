package dev.solvi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.solvi.internal.json.PlainJson;
import dev.solvi.internal.json.TypedText;
import org.jspecify.annotations.Nullable;

/** A value as the code has it, null if there is none, and as the trace has it. */
record Value(@Nullable Object object, JsonNode json) {
  static final Value NONE = new Value(null, NullNode.instance);
  static final Value NOT_STATED = new Value(null, TextNode.valueOf(Claim.NOT_STATED));

  /** Returns a value that is known by its JSON alone. */
  static Value of(JsonNode json) {
    return json.equals(NOT_STATED.json)
        ? NOT_STATED
        : new Value(json instanceof TypedText text ? text.source() : PlainJson.view(json), json);
  }
}
