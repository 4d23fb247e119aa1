package dev.solvi.internal.json;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** An object that came from a {@code Map}. Its keys are data, not names, and so match exactly. */
@SuppressWarnings("unchecked") // ObjectNode's own deepCopy is
public final class MapNode extends ObjectNode {
  public MapNode() {
    super(JsonNodeFactory.instance);
  }
}
