package dev.solvi.engine.internal.variant;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.calls.GivenAnswers;
import dev.solvi.engine.internal.calls.GivenKey;
import dev.solvi.engine.internal.calls.UnansweredCall;
import dev.solvi.engine.internal.coverage.CoverageMonitor;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.run.GuardedSubject;
import dev.solvi.engine.internal.subject.ReadsFromCollaborators;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.vary.InputSpace;
import dev.solvi.engine.internal.vary.ObservedValues;
import dev.solvi.engine.internal.vary.ReadSlots;
import dev.solvi.engine.internal.vary.StateEdit;
import dev.solvi.engine.internal.vary.StateHash;
import dev.solvi.engine.internal.vary.StatePath;
import dev.solvi.internal.calls.WatchedMethod;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.random.RandomGenerator;

/**
 * One input, of which variants can be run. Its state has the values of external facts among the
 * inputs, so that those vary too while the facts themselves are never called. It has the answers of
 * collaborators under {@link StatePath#READS}, with a generated one for each read in the code that
 * the input does not give. A run gets such an answer only once it has asked for it.
 */
public final class VariedInput {
  /** A variant may take this many times the original's steps, however many those are. */
  private static final int HEADROOM = 100;

  private record CostlyRun(List<StateEdit> edits, VariantRun run) {}

  private final VariantRunner runner;
  private final GuardedSubject subject;
  private final Query query;
  private final JsonNode state;
  private final List<String> given;
  private final Set<String> generated = new HashSet<>();
  private final InputSpace space;
  private final VariantRun original;
  private final long seedOfIds;
  private final long maxSteps;
  private final List<CostlyRun> costlyRuns = new ArrayList<>();

  /** Runs the input once as it is. The examples are of what {@link #stateOf} gives. */
  public VariedInput(
      VariantRunner runner,
      GuardedSubject subject,
      Query query,
      ObservedValues examples,
      boolean allNulls) {
    this(runner, subject, query, examples, allNulls, Long.MAX_VALUE);
  }

  /** Does the same for an input that may itself hang, and is halted after so many steps. */
  public VariedInput(
      VariantRunner runner,
      GuardedSubject subject,
      Query query,
      ObservedValues examples,
      boolean allNulls,
      long firstSteps) {
    this.runner = runner;
    this.subject = subject;
    this.query = query;

    this.given =
        subject.schema().externalFacts().keySet().stream()
            .filter(fact -> Names.match(fact, Json.keys(query.state())) == null)
            .toList();
    List<WatchedMethod> reads = readsOf(subject, query);
    this.space =
        new InputSpace(subject.schema().typeOf(query.state()), examples, runner.limits(), allNulls)
            .over(runner.copy().subclasses())
            .with(new ReadSlots(subject.schema().collaborators(), reads));
    this.state = withGeneratedAnswers(reads);
    this.seedOfIds = StateHash.of(state) + Json.keys(state).hashCode();
    this.original =
        runner
            .time()
            .asWritten(
                () -> run(subject, query, state, CoverageMonitor.Detail.BRANCHES, firstSteps));
    long taken = original.coverage().steps() > firstSteps ? 0 : original.coverage().steps();
    this.maxSteps = Math.max(runner.variation().maxSteps(), HEADROOM * taken);
  }

  /** Returns all that can vary of a query, as one object. */
  public static JsonNode stateOf(Query query) {
    if (query.given().isEmpty()) {
      return query.state();
    }
    ObjectNode all = Json.object().setAll((ObjectNode) query.state());
    ObjectNode reads = Json.object();
    Json.members(query.given())
        .forEach(
            each ->
                (GivenKey.isOfACollaborator(each.getKey()) ? reads : all)
                    .set(each.getKey(), each.getValue()));
    return reads.isEmpty() ? all : all.set(StatePath.READS, reads);
  }

  private static List<WatchedMethod> readsOf(GuardedSubject subject, Query query) {
    ReadsFromCollaborators code = subject.capability(ReadsFromCollaborators.class).orElse(null);
    try {
      return code == null || subject.schema().collaborators().isEmpty()
          ? List.of()
          : subject.at(query.clock(), () -> code.reads(query));
    } catch (SubjectException reportedByTheFirstRun) {
      return List.of();
    }
  }

  /** A call that is given only for some arguments gets the same answer for the others. */
  private JsonNode withGeneratedAnswers(List<WatchedMethod> reads) {
    JsonNode own = stateOf(query);
    ObjectNode answers = readsIn(own);
    for (WatchedMethod read : reads) {
      if (!answers.has(read.name())) {
        generated.add(read.name());
        answers.set(read.name(), generate(read.name(), read.result()));
      }
    }
    return generated.isEmpty() ? own : StatePath.ROOT.then(StatePath.READS).with(own, answers);
  }

  private JsonNode generate(String call, JavaType type) {
    return Json.keys(query.given()).stream()
        .filter(key -> GivenKey.parse(key).call().equals(call))
        .map(query.given()::get)
        .filter(answer -> !answer.has(GivenAnswers.THROWS))
        .findFirst()
        .orElseGet(() -> space.sampleOf(call, type));
  }

  private static ObjectNode readsIn(JsonNode variant) {
    return variant.get(StatePath.READS) instanceof ObjectNode reads
        ? Json.object().setAll(reads)
        : Json.object();
  }

  /** Returns a variant as it ran: with those generated answers that it asked for, and no others. */
  public JsonNode asRun(JsonNode variant, VariantRun run) {
    return stateOf(query(variant, run));
  }

  /** Whether a place lies in an answer that the input itself does not give. */
  public boolean isGenerated(StatePath place) {
    return generated.contains(place.read());
  }

  /**
   * Whether a variant differs from the input in a generated answer that its run never asked for.
   */
  public boolean variesInVain(JsonNode variant, VariantRun run) {
    return generated.stream()
        .filter(key -> !run.generated().containsKey(key))
        .map(StatePath::ofRead)
        .anyMatch(
            place ->
                !place.in(variant).isMissingNode() && !place.in(variant).equals(place.in(state)));
  }

  /** Returns the input's own state, without any generated answer. */
  public JsonNode ownState() {
    return stateOf(query);
  }

  public JsonNode state() {
    return state;
  }

  public InputSpace space() {
    return space;
  }

  public GuardedSubject subject() {
    return subject;
  }

  public VariantRun original() {
    return original;
  }

  /** Returns the randomness for a search, which depends on the seed and the name alone. */
  public RandomGenerator random(String name) {
    return VariantRunner.random(runner.variation(), name);
  }

  /** Returns the query that a variant stood for in its run. */
  public Query query(JsonNode variant, VariantRun run) {
    return giving(query(variant), run.generated());
  }

  private static Query giving(Query query, Map<String, JsonNode> more) {
    return more.isEmpty()
        ? query
        : query.giving(Json.object().<ObjectNode>setAll((ObjectNode) query.given()).setAll(more));
  }

  private Query query(JsonNode variant) {
    if (given.isEmpty() && !variant.has(StatePath.READS)) {
      return query.withState(variant);
    }
    ObjectNode inputs = Json.object();
    ObjectNode facts = readsIn(variant).remove(generated);
    Json.members(variant)
        .forEach(
            member ->
                (Names.match(member.getKey(), given) == null ? inputs : facts)
                    .set(member.getKey(), member.getValue()));
    inputs.remove(StatePath.READS);
    return new Query(inputs, query.questions(), query.clock(), facts);
  }

  /** Runs a variant, unless it has all the changes of one that cost a time-out or a JVM. */
  public VariantRun run(JsonNode variant, CoverageMonitor.Detail detail) {
    return runOn(subject, variant, detail);
  }

  /** Does the same on another copy of the subject. */
  public VariantRun runOn(GuardedSubject copy, JsonNode variant, CoverageMonitor.Detail detail) {
    for (CostlyRun costly : costlyRuns) {
      if (costly.edits().stream().allMatch(edit -> edit.place().in(variant).equals(edit.to()))) {
        return costly.run();
      }
    }
    VariantRun run = run(copy, query(variant), variant, detail, maxSteps);
    if (run.timedOutOrCrashed()) {
      costlyRuns.add(new CostlyRun(StateEdit.between(state, variant), run));
    }
    return run;
  }

  private VariantRun run(
      GuardedSubject copy,
      Query asked,
      JsonNode variant,
      CoverageMonitor.Detail detail,
      long steps) {
    var supplied = new LinkedHashMap<String, JsonNode>(0);
    while (true) {
      VariantRun run = runner.run(copy, giving(asked, supplied), id(variant), detail, steps);
      Outcome outcome = run.outcome();
      UnansweredCall.Wanted wanted = outcome == null ? null : UnansweredCall.wantedBy(outcome);
      if (wanted == null || supplied.containsKey(wanted.key()) || asked.given().has(wanted.key())) {
        return new VariantRun(outcome, run.coverage(), supplied);
      }
      JsonNode varied = StatePath.ofRead(wanted.key()).in(variant);
      supplied.put(
          wanted.key(), varied.isMissingNode() ? generate(wanted.key(), wanted.type()) : varied);
    }
  }

  /** After a crash of the JVM the search starts again, and recognises the variant by this id. */
  private int id(JsonNode variant) {
    return Long.hashCode(31 * StateHash.of(variant) + seedOfIds) & Integer.MAX_VALUE;
  }
}
