package dev.solvi.regions.internal.trial;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.run.GuardedSubject;
import dev.solvi.engine.internal.vary.ProjectSubclasses;
import dev.solvi.engine.internal.vary.SampleValues;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import dev.solvi.regions.internal.decision.MethodLogic;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.term.Assignment;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;

/** The two versions of a decision, each as the solver has it and as a copy with probes. */
record ProbedPair(
    SymbolicDecision own, GuardedSubject current, SymbolicDecision other, GuardedSubject earlier) {

  /** Returns a state with its parameters named as the earlier build names them. */
  JsonNode forTheEarlier(JsonNode state) {
    if (!(other.logic() instanceof MethodLogic method) || method.details().whole()) {
      return state;
    }
    List<?> shared = (List<?>) method.wiring();
    List<String> declared = List.copyOf(method.inputs().keySet());
    if (shared.equals(declared) || !state.isObject()) {
      return state;
    }
    List<String> names = shared.stream().map(Object::toString).toList();
    ObjectNode renamed = Json.object();
    for (Map.Entry<String, JsonNode> member : Json.members(state)) {
      String name = Names.match(member.getKey(), names);
      renamed.set(
          name == null ? member.getKey() : declared.get(names.indexOf(name)), member.getValue());
    }
    return renamed;
  }

  Query forTheEarlier(Query query) {
    return query.withState(forTheEarlier(query.state()));
  }

  /** Returns the cases, each with a time, and asking for this decision alone. */
  List<Query> cases() {
    return own.cases().stream().map(this::timed).distinct().toList();
  }

  /** Returns an input that is made from the declared types, within the user's ranges. */
  Query sample(ProjectSubclasses subclasses) {
    var samples = new SampleValues(subclasses);
    Query seed = own.query(Assignment.seeds(), List.of(), List.of());
    ObjectNode state = samples.of(current.schema().inputs());
    if (!(own.logic() instanceof MethodLogic)) { // a catalog's earlier rules may read other inputs
      Json.members(samples.of(earlier.schema().inputs()))
          .forEach(each -> state.putIfAbsent(each.getKey(), each.getValue()));
    }
    JsonNode given = filled(seed.given(), samples.of(current.schema().externalFacts()));
    boolean ofACatalog = !seed.questions().isEmpty();
    JsonNode inputs = filled(seed.state(), state);
    return timed(
        seed.withState(ofACatalog ? state.setAll((ObjectNode) inputs) : inputs).giving(given));
  }

  /** The solver starts from empty lists, and from null for a type that it has no terms for. */
  private static JsonNode filled(JsonNode seed, JsonNode sample) {
    if (seed.isObject() && !seed.isEmpty()) {
      ObjectNode object = Json.object();
      Json.members(seed)
          .forEach(
              each ->
                  object.set(each.getKey(), filled(each.getValue(), sample.path(each.getKey()))));
      return object;
    }
    boolean blank = seed.isNull() || (seed.isArray() && seed.isEmpty());
    return blank && !sample.isMissingNode() ? sample : seed;
  }

  private Query timed(Query query) {
    return new Query(
        query.state(),
        own.logic() instanceof MethodLogic ? List.of() : List.of(own.logic().question()),
        requireNonNullElse(query.clock(), ZonedDateTime.parse(SampleValues.TIME)),
        query.given());
  }
}
