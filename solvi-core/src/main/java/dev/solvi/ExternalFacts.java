package dev.solvi;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.bind.BindException;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where external facts get their values. */
interface ExternalFacts {
  /** Calls them. */
  ExternalFacts LIVE = node -> null;

  /** Returns the step to use instead of calling the external fact, or null to call it. */
  @Nullable Step substitute(PartNode node);

  /** Takes them from a trace. */
  static ExternalFacts recorded(Trace trace) {
    return node -> {
      if (trace.steps().isEmpty()) {
        String key = Names.match(node.name(), Json.keys(trace.header.input()));
        return key == null ? unavailable(node) : returned(node, trace.header.input().get(key));
      }
      return trace
          .step(node.name())
          .filter(step -> step.outcome() != Step.Outcome.BLOCKED)
          .orElseGet(() -> unavailable(node));
    };
  }

  /** Takes them from a map by name. */
  static ExternalFacts given(BoundCatalog boundCatalog, Map<String, ?> given) {
    if (given.isEmpty()) {
      return ExternalFacts::unavailable;
    }
    PartGraph graph = boundCatalog.plan.graph();
    List<String> names = graph.parts().stream().filter(Part::external).map(Part::name).toList();
    var steps = new HashMap<String, Step>();
    given.forEach(
        (written, value) -> {
          PartNode node =
              requireNonNull(graph.node(Names.require(written, names, "is no external fact")));
          try {
            JsonNode json = boundCatalog.binder.write(value);
            Object fact = value == null ? null : boundCatalog.read(json, node.part().type());
            steps.put(node.name(), returned(node, boundCatalog.value(fact, node).json()));
          } catch (BindException e) {
            throw e.under(written);
          }
        });
    return node -> steps.containsKey(node.name()) ? steps.get(node.name()) : unavailable(node);
  }

  private static Step returned(PartNode node, JsonNode value) {
    return Step.returned(node, value, ClaimEvidence.NONE);
  }

  private static Step unavailable(PartNode node) {
    return Step.unavailable(node, "it is external, and no value was given for it");
  }
}
