package dev.solvi.engine.internal.explain.junit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.coverage.RunCoverage;
import dev.solvi.engine.internal.coverage.RunMonitor;
import dev.solvi.engine.internal.explain.Experiment;
import dev.solvi.engine.internal.explain.source.Literal;
import dev.solvi.engine.internal.explain.source.Lookup;
import dev.solvi.engine.internal.explain.source.TestSource;
import dev.solvi.engine.internal.report.Explanation;
import dev.solvi.engine.internal.subject.InputType;
import dev.solvi.engine.internal.vary.InputSpace;
import dev.solvi.engine.internal.vary.ObservedValues;
import dev.solvi.engine.internal.vary.StateEdit;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.JsonWriter;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** A rewritten test as an experiment: its inputs are the state, and all else is the oracle. */
public final class TestExperiment implements Experiment {
  /** A variant may take this many times the original's steps, however many those are. */
  private static final int HEADROOM = 100;

  /** An input that the test came to, and that can be varied. */
  record Variable(Literal literal, InputKind kind) {}

  private final Rig rig;
  private final TestId test;
  private final TestSource source;
  private final Map<Integer, Literal> literals = new HashMap<>();
  private final Map<String, Variable> variables = new LinkedHashMap<>();
  private final ObjectNode state = Json.object();
  private final ObservedValues examples = new ObservedValues();
  private final Map<List<StateEdit>, Observation> casualties = new LinkedHashMap<>();
  private final TestRun original;
  private final Performance first;
  private final long maxSteps;

  /** Runs the test once as it is, which tells the values of its inputs. */
  TestExperiment(Rig rig, TestId test, TestSource source) {
    this.rig = rig;
    this.test = test;
    this.source = source;
    source.inputs().forEach(input -> literals.put(input.id(), input));
    this.first = new Performance(literals, Map.of(), true);
    rig.renew();
    this.original = on(first, () -> rig.run(test));
    for (Literal input : source.inputs()) {
      Object value = first.written(input);
      InputKind kind =
          value == null ? null : InputKind.of(value, input.elementClass(), rig.lab().copy());
      if (value != null && kind != null) {
        variables.put(input.name(), new Variable(input, kind));
        state.set(input.name(), kind.toJson(value));
      }
    }
    examples.add(state);
    addTextsAs(text -> text.toLowerCase(Locale.ROOT));
    addTextsAs(text -> text.toUpperCase(Locale.ROOT));
    addTextsAs(String::strip);
    RunCoverage footprint = original.observation().footprint();
    long allowed = rig.lab().variation().maxSteps();
    this.maxSteps =
        footprint.halt() == null ? Math.max(allowed, HEADROOM * footprint.steps()) : allowed;
  }

  /** A test has no file of cases from which the search could learn other spellings. */
  private void addTextsAs(UnaryOperator<String> spelling) {
    ObjectNode respelt = Json.object().setAll(state);
    variables.forEach(
        (name, it) -> {
          if (it.kind() == Scalar.TEXT || it.kind() == Scalar.CHARACTER) {
            respelt.put(name, spelling.apply(state.path(name).asText()));
          }
        });
    examples.add(respelt);
  }

  private static TestRun on(Performance performance, Supplier<TestRun> work) {
    Lookup.set(performance);
    try {
      return work.get();
    } finally {
      Lookup.set(null);
    }
  }

  TestRun original() {
    return original;
  }

  TestId test() {
    return test;
  }

  TestSource testSource() {
    return source;
  }

  @Override
  public JsonNode state() {
    return state;
  }

  @Override
  public InputSpace space() {
    var inputs = new LinkedHashMap<String, InputType>();
    variables.forEach((name, it) -> inputs.put(name, InputType.of(it.kind().type(), false)));
    return new InputSpace(InputType.of(inputs), examples, rig.lab().limits(), false);
  }

  /** Takes another test's values as examples, and returns the state that has them. */
  JsonNode borrow(TestExperiment other) {
    ObjectNode borrowed = Json.object().setAll(state);
    variables.forEach(
        (name, own) -> {
          Variable theirs = other.variables.get(name);
          if (theirs != null
              && theirs.kind().type().toCanonical().equals(own.kind().type().toCanonical())) {
            borrowed.set(name, other.state.get(name));
          }
        });
    examples.add(borrowed);
    return borrowed;
  }

  @Override
  public Observation run(JsonNode variant, RunMonitor.Detail detail) {
    List<StateEdit> edits = StateEdit.between(state, variant);
    for (var casualty : casualties.entrySet()) {
      if (edits.containsAll(casualty.getKey())) {
        return casualty.getValue();
      }
    }
    Observation observation = attempt(variant, edits, detail);
    RunCoverage.Halt halt = observation.footprint().halt();
    if (halt != null && halt.costly() && !edits.isEmpty()) {
      casualties.put(edits, observation);
    }
    return observation;
  }

  private Observation attempt(JsonNode variant, List<StateEdit> edits, RunMonitor.Detail detail) {
    if (first.initialisesAClass()) {
      rig.renew();
    }
    Performance performance;
    try {
      performance = new Performance(literals, values(variant, rig.loader()), false);
    } catch (IllegalArgumentException e) {
      return new Observation(
          Verdict.VOID,
          "it has no such value",
          new RunCoverage(new int[0], new int[0], List.of(), 0, null, null));
    }
    String key = edits.isEmpty() ? "" : JsonWriter.compact(variant);
    TestRun run = on(performance, () -> rig.run(test, key, detail, maxSteps));
    RunCoverage footprint = run.observation().footprint();
    if (run.observation().passed()
        && !edits.isEmpty()
        && skipsThePoint(performance.reached(), footprint)) {
      return new Observation(Verdict.VOID, "an assertion never ran", footprint);
    }
    return run.observation();
  }

  private Map<Integer, Object> values(JsonNode variant, ClassLoader loader) {
    var values = new HashMap<Integer, Object>();
    variables.forEach(
        (name, it) -> {
          if (!variant.path(name).equals(state.get(name))) {
            values.put(it.literal().id(), it.kind().toJava(variant.path(name), loader));
          }
        });
    return values;
  }

  /** Whether a run left out an assertion that the original made, or all of the project's code. */
  private boolean skipsThePoint(Set<Integer> reached, RunCoverage footprint) {
    return !reached.containsAll(first.reached())
        || (reached.isEmpty() && !source.checks().isEmpty())
        || (footprint.ways().length == 0 && original.observation().footprint().ways().length > 0);
  }

  @Override
  public List<Explanation.Step> source(JsonNode variant) {
    return SourceDiff.between(state, variant, variables);
  }

  @Override
  public boolean fillsUp() {
    return true;
  }
}
