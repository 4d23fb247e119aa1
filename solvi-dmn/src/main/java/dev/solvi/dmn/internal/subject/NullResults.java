package dev.solvi.dmn.internal.subject;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.internal.json.Json;
import java.util.List;

/**
 * The decisions of which a test case of the TCK expects null, where null also stands for an error.
 * They travel in the case's {@code given}.
 *
 * @param errors those for which the engine may report an error
 * @param nulls those for which it may give null without a reason
 */
public record NullResults(List<String> errors, List<String> nulls) {
  private static final NullResults NONE = new NullResults(List.of(), List.of());
  private static final String ERRORS = "(errorResult)";
  private static final String NULLS = "(nil)";

  static NullResults in(JsonNode given) {
    if (given.isEmpty()) {
      return NONE;
    } else if (!given.has(NULLS)) {
      throw new SubjectException(
          "a DMN model has no collaborators to be \"given\"; put its inputs in \"state\"");
    }
    return new NullResults(Json.texts(given.path(ERRORS)), Json.texts(given.path(NULLS)));
  }

  /** Returns what a case is given. */
  public JsonNode toJson() {
    ObjectNode given = Json.object();
    if (!nulls.isEmpty()) {
      given.set(ERRORS, Json.array(errors));
      given.set(NULLS, Json.array(nulls));
    }
    return given;
  }
}
