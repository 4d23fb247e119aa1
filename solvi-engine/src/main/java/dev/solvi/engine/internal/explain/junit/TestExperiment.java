package dev.solvi.engine.internal.explain.junit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.coverage.CoverageMonitor;
import dev.solvi.engine.internal.coverage.RunCoverage;
import dev.solvi.engine.internal.explain.Experiment;
import dev.solvi.engine.internal.explain.Explanation;
import dev.solvi.engine.internal.explain.source.AnalysedTest;
import dev.solvi.engine.internal.explain.source.RewrittenTestHooks;
import dev.solvi.engine.internal.explain.source.TestInput;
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
  private static final int VARIANT_STEP_FACTOR = 100;

  /** An input that the test read, and that can be varied. */
  record Variable(String name, TestInput literal, TestInputCodec codec) {}

  private final IsolatedTestRunner runner;
  private final JUnitTestId test;
  private final AnalysedTest source;
  private final Map<Integer, TestInput> literals = new HashMap<>();
  private final Map<String, Variable> variables = new LinkedHashMap<>();
  private final ObjectNode state = Json.object();
  private final ObservedValues examples = new ObservedValues();
  private final Map<List<StateEdit>, Observation> timeOutsAndCrashes = new LinkedHashMap<>();
  private final TestRun original;
  private final TestRunInputs originalInputs;
  private final long maxSteps;

  /** Runs the test once as it is, which tells the values of its inputs. */
  TestExperiment(IsolatedTestRunner runner, JUnitTestId test, AnalysedTest source) {
    this.runner = runner;
    this.test = test;
    this.source = source;
    source.inputs().forEach(input -> literals.put(input.id(), input));
    this.originalInputs = new TestRunInputs(literals, Map.of(), true);
    runner.reload();
    this.original = runWith(originalInputs, () -> runner.run(test));
    for (TestInput input : source.inputs()) {
      Object value = originalInputs.written(input);
      TestInputCodec codec =
          value == null
              ? null
              : TestInputCodec.of(value, input.elementClass(), runner.variants().copy().loader());
      if (value != null && codec != null) {
        variables.put(input.name(), new Variable(input.name(), input, codec));
        state.set(input.name(), codec.toJson(value));
      }
    }
    examples.add(state);
    addTextsAs(text -> text.toLowerCase(Locale.ROOT));
    addTextsAs(text -> text.toUpperCase(Locale.ROOT));
    addTextsAs(String::strip);
    RunCoverage coverage = original.observation().coverage();
    long allowed = runner.variants().variation().maxSteps();
    this.maxSteps =
        coverage.halt() == null
            ? Math.max(allowed, VARIANT_STEP_FACTOR * coverage.steps())
            : allowed;
  }

  /** A test has no file of cases from which the search could learn other spellings. */
  private void addTextsAs(UnaryOperator<String> change) {
    ObjectNode changed = Json.object().setAll(state);
    for (Variable it : variables.values()) {
      if (it.codec() == ScalarTestInputCodec.TEXT || it.codec() == ScalarTestInputCodec.CHARACTER) {
        changed.put(it.name(), change.apply(state.path(it.name()).asText()));
      }
    }
    examples.add(changed);
  }

  private static TestRun runWith(TestRunInputs inputs, Supplier<TestRun> work) {
    RewrittenTestHooks.set(inputs);
    try {
      return work.get();
    } finally {
      RewrittenTestHooks.set(null);
    }
  }

  TestRun original() {
    return original;
  }

  JUnitTestId test() {
    return test;
  }

  AnalysedTest testSource() {
    return source;
  }

  @Override
  public JsonNode state() {
    return state;
  }

  @Override
  public InputSpace space() {
    var inputs = new LinkedHashMap<String, InputType>();
    variables.forEach((name, it) -> inputs.put(name, InputType.of(it.codec().type(), false)));
    return new InputSpace(InputType.of(inputs), examples, runner.variants().limits(), false);
  }

  /** Takes another test's values as examples, and returns the state that has them. */
  JsonNode borrow(TestExperiment other) {
    ObjectNode borrowed = Json.object().setAll(state);
    for (Variable own : variables.values()) {
      Variable theirs = other.variables.get(own.name());
      if (theirs != null
          && theirs.codec().type().toCanonical().equals(own.codec().type().toCanonical())) {
        borrowed.set(own.name(), other.state.get(own.name()));
      }
    }
    examples.add(borrowed);
    return borrowed;
  }

  @Override
  public Observation run(JsonNode variant, CoverageMonitor.Detail detail) {
    List<StateEdit> edits = StateEdit.between(state, variant);
    for (var known : timeOutsAndCrashes.entrySet()) {
      if (edits.containsAll(known.getKey())) {
        return known.getValue();
      }
    }
    Observation observation = attempt(variant, edits, detail);
    RunCoverage.Halt halt = observation.coverage().halt();
    if (halt != null && halt.isExpensiveToRepeat() && !edits.isEmpty()) {
      timeOutsAndCrashes.put(edits, observation);
    }
    return observation;
  }

  private Observation attempt(
      JsonNode variant, List<StateEdit> edits, CoverageMonitor.Detail detail) {
    if (originalInputs.initialisesAClass()) {
      runner.reload();
    }
    TestRunInputs inputs;
    try {
      inputs = new TestRunInputs(literals, values(variant, runner.loader()), false);
    } catch (IllegalArgumentException e) {
      return new Observation(Verdict.VOID, "it has no such value", RunCoverage.NONE);
    }
    String key = edits.isEmpty() ? "" : JsonWriter.compact(variant);
    TestRun run = runWith(inputs, () -> runner.run(test, key, detail, maxSteps));
    RunCoverage coverage = run.observation().coverage();
    if (run.observation().passed()
        && !edits.isEmpty()
        && skipsAssertions(inputs.reached(), coverage)) {
      return new Observation(Verdict.VOID, "an assertion never ran", coverage);
    }
    return run.observation();
  }

  private Map<Integer, Object> values(JsonNode variant, ClassLoader loader) {
    var values = new HashMap<Integer, Object>();
    for (Variable it : variables.values()) {
      if (!variant.path(it.name()).equals(state.get(it.name()))) {
        values.put(it.literal().id(), it.codec().toJava(variant.path(it.name()), loader));
      }
    }
    return values;
  }

  /** Whether a run left out an assertion that the original made, or all of the project's code. */
  private boolean skipsAssertions(Set<Integer> reached, RunCoverage coverage) {
    return !reached.containsAll(originalInputs.reached())
        || (reached.isEmpty() && !source.checks().isEmpty())
        || (coverage.covered().length == 0
            && original.observation().coverage().covered().length > 0);
  }

  @Override
  public List<Explanation.Step> source(JsonNode variant) {
    return TestSourceDiff.between(state, variant, variables.values());
  }

  @Override
  public boolean fillsUp() {
    return true;
  }
}
