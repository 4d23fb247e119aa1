package dev.solvi.engine.internal.subject.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.DecisionSystem;
import dev.solvi.Outline;
import dev.solvi.Replay;
import dev.solvi.Response;
import dev.solvi.Step;
import dev.solvi.Trace;
import dev.solvi.engine.internal.model.FreshValues;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.running.RunningDecision;
import dev.solvi.engine.internal.subject.JavaCode;
import dev.solvi.engine.internal.subject.OwnStore;
import dev.solvi.engine.internal.subject.Steps;
import dev.solvi.engine.internal.subject.Subject;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.internal.calls.CallEffect.Declared;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.PlainJson;
import java.lang.reflect.Method;
import java.time.Clock;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A catalog as a subject. */
public final class CatalogSubject implements Subject, Steps, OwnStore, JavaCode {
  private final DecisionSystem system;
  private final Outline outline;
  private final CatalogSchema schema;
  private final List<String> clockReaders;
  private final boolean hasAFixedClock;

  public CatalogSubject(DecisionSystem system) {
    this(system, false, Set::of);
  }

  CatalogSubject(DecisionSystem system, boolean ownMapper, Supplier<Set<String>> textsOfRules) {
    this.system = system;
    this.outline = system.outline();
    this.schema = new CatalogSchema(outline, ownMapper, textsOfRules);
    this.clockReaders =
        outline.clockReaders().stream()
            .filter(part -> !schema.externalFacts().containsKey(part))
            .toList();
    Clock own = system.clock();
    this.hasAFixedClock = own.equals(Clock.fixed(own.instant(), own.getZone()));
  }

  @Override
  public Outcome decide(Query query) {
    Response recorded = query.recorded();
    String[] questions = query.questions().toArray(String[]::new);
    RunningDecision running = RunningDecision.current();
    if (running != null && recorded != null) {
      running.fresh().noteRecordedCalls(() -> externalReads(query));
    }
    Response response;
    try {
      response =
          recorded == null
              ? offline(query).ask(PlainJson.map(query.state()), questions)
              : system
                  .named(recorded.trace().system())
                  .rerun(withState(recorded.trace(), query.state()), questions);
    } catch (IllegalArgumentException e) {
      throw new SubjectException(String.valueOf(e.getMessage()));
    }
    boolean lacksATime = query.clock() == null && (recorded != null || !hasAFixedClock);
    for (Step step : response.trace().steps()) {
      if (lacksATime
          && clockReaders.contains(step.name())
          && step.outcome() != Step.Outcome.BLOCKED) {
        throw SubjectException.needsATime(step.name());
      }
      // An exception may meet a case's expected abstention, and this error must not.
      if (recorded == null
          && step.exception().orElse(null) instanceof StackOverflowError overflow) {
        throw overflow;
      }
    }
    return Outcome.Answered.of(response);
  }

  private List<FreshValues.Exchange> externalReads(Query query) {
    JsonNode facts = query.asACase(schema.externalFacts().keySet()).given();
    return List.of(new FreshValues.Exchange(Json.array(), facts));
  }

  /** A trace without steps takes its external facts from among its inputs. */
  @SuppressWarnings("ReferenceEquality") // nearly always the very tree, and never worth comparing
  private Trace withState(Trace recorded, JsonNode state) {
    if (PlainJson.tree(recorded.input()) == state) {
      return recorded;
    }
    ObjectNode inputs = Json.object().setAll((ObjectNode) state);
    for (String fact : schema.externalFacts().keySet()) {
      recorded
          .step(fact)
          .filter(step -> step.outcome() == Step.Outcome.RETURNED)
          .ifPresent(step -> inputs.set(fact, PlainJson.tree(step.value())));
    }
    return Response.of(recorded.system(), recorded.clock(), PlainJson.map(inputs), Map.of())
        .trace();
  }

  private DecisionSystem offline(Query query) {
    ZonedDateTime now = query.clock();
    // Without a time, the system's own clock may be the decision's, and must not count as read.
    Clock clock =
        now != null
            ? Clock.fixed(now.toInstant(), now.getZone())
            : hasAFixedClock ? system.clock() : Clock.systemUTC();
    try {
      return system
          .withClock(clock)
          .offline(query.given().isEmpty() ? Map.of() : PlainJson.map(query.given()));
    } catch (IllegalArgumentException e) {
      throw new SubjectException("given: " + e.getMessage());
    }
  }

  @Override
  public SubjectSchema describe() {
    return schema;
  }

  @Override
  public List<Declared> steps() {
    return CatalogGraph.of(outline);
  }

  @Override
  public boolean readsAsIn(Trace trace, String input, boolean asAWhole) {
    Map<String, String> then = trace.fingerprints().parts();
    Map<String, String> now = system.fingerprints().parts();
    return (asAWhole && trace.steps().stream().anyMatch(step -> step.reads().contains(input)))
        || steps().stream()
            .filter(step -> !asAWhole || step.reads().contains(input))
            .allMatch(step -> Objects.equals(then.get(step.name()), now.get(step.name())));
  }

  @Override
  public List<String> replay(Trace trace) {
    Replay replay = system.replay(trace);
    return replay.ok()
        ? List.of()
        : replay.problems().stream().map(Replay.Problem::toString).toList();
  }

  @Override
  public Optional<Consumer<Response>> recorder() {
    return system.recorder();
  }

  @Override
  public List<Unit> units() {
    return outline.questions().stream()
        .<Unit>map(question -> new CatalogQuestion(question, system))
        .toList();
  }

  /** An external fact never runs in a case. */
  @Override
  public List<Method> declaredMethods() {
    return outline.parts().values().stream()
        .filter(part -> !schema.externalFacts().containsKey(part.getName()))
        .toList();
  }
}
