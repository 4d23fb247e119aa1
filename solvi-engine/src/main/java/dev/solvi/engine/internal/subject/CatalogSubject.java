package dev.solvi.engine.internal.subject;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.Answer;
import dev.solvi.DecisionSystem;
import dev.solvi.Outline;
import dev.solvi.Replay;
import dev.solvi.Response;
import dev.solvi.Step;
import dev.solvi.Trace;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.model.StackTraces;
import dev.solvi.internal.bind.NearMisses;
import dev.solvi.internal.bytecode.CodeText;
import dev.solvi.internal.diff.Answers;
import dev.solvi.internal.json.Names;
import dev.solvi.internal.json.PlainJson;
import java.lang.reflect.Method;
import java.time.Clock;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A catalog as a subject. */
public final class CatalogSubject implements Subject {
  private final DecisionSystem system;
  private final Outline outline;
  private final Stage stage;
  private final boolean readsAClock;
  private final List<String> clockReaders;
  private final Set<String> withAbstainAsAnOption = new HashSet<>();

  public CatalogSubject(DecisionSystem system, Stage stage) {
    this.system = system;
    this.outline = system.outline();
    this.stage = stage;
    Clock own = system.clock();
    boolean fixed = own.equals(Clock.fixed(own.instant(), own.getZone()));
    this.readsAClock = !outline.clockReaders().isEmpty();
    this.clockReaders = fixed ? List.of() : outline.clockReaders();
    for (String question : outline.questions()) {
      if (!Names.withSameKey("abstain", outline.options(question)).isEmpty()) {
        withAbstainAsAnOption.add(question);
      }
    }
  }

  @Override
  public Outcome ask(Query query) {
    Response response;
    try {
      DecisionSystem prepared = prepared(query);
      response =
          stage.at(
              query.clock(),
              () ->
                  prepared.ask(
                      PlainJson.map(query.state()), query.questions().toArray(String[]::new)));
    } catch (IllegalArgumentException e) {
      throw new SubjectException(String.valueOf(e.getMessage()));
    }

    var answers = new LinkedHashMap<String, Outcome.Ruling>();
    response.answers().forEach((question, answer) -> answers.put(question, ruling(answer)));
    var notes = new ArrayList<String>(0);
    for (Step step : response.trace().steps()) {
      if (query.clock() == null
          && clockReaders.contains(step.name())
          && step.outcome() != Step.Outcome.BLOCKED
          && !outline.externalFacts().containsKey(step.name())) {
        throw DecisionClock.unset(step.name());
      }
      if (step.exception().orElse(null) instanceof StackOverflowError overflow) {
        throw overflow; // an error, where an exception may meet an expected abstention
      }
      step.exception()
          .ifPresent(thrown -> notes.add(step.name() + " threw " + StackTraces.describe(thrown)));
      if (step.outcome() == Step.Outcome.UNAVAILABLE) {
        notes.add(step.name() + " is external and was not called; set it in \"given\"");
      }
    }
    return new Outcome.Answered(
        answers,
        Map.of(),
        response.safeguards(),
        notes,
        response,
        () -> stage.at(query.clock(), () -> replay(response.trace())));
  }

  private DecisionSystem prepared(Query query) {
    ZonedDateTime now = query.clock();

    // A system that was built around the case's clock must not count as having read it.
    Clock clock =
        now != null
            ? Clock.fixed(now.toInstant(), now.getZone())
            : system.clock() instanceof DecisionClock ? Clock.systemUTC() : system.clock();
    try {
      return system
          .withClock(clock)
          .offline(query.given().isEmpty() ? Map.of() : PlainJson.map(query.given()));
    } catch (IllegalArgumentException e) {
      throw new SubjectException("given: " + e.getMessage());
    }
  }

  private static Outcome.Ruling ruling(Answer answer) {
    return new Outcome.Ruling(
        Answers.json(answer), answer.status(), answer.safeguards(), answer.reason());
  }

  @Override
  public Optional<DecisionSystem> system() {
    return Optional.of(system);
  }

  @Override
  public <T> T at(@Nullable ZonedDateTime now, Supplier<T> work) {
    if (now == null && readsAClock) {
      throw DecisionClock.unset(system.name());
    }
    return stage.at(now, work);
  }

  @Override
  public InputType inputs(Query query) {
    SubjectSchema sketch = SubjectSchema.of(system);
    var inputs = new LinkedHashMap<String, InputType>();
    Stream.of(sketch.inputs(), sketch.externalFacts())
        .forEach(
            types -> types.forEach((name, type) -> inputs.put(name, InputType.of(type, false))));
    return InputType.of(inputs);
  }

  @Override
  public Set<String> literals() {
    List<Method> parts = List.copyOf(outline.parts().values());
    return new CodeText(parts.get(parts.size() - 1).getDeclaringClass(), List.of()).literals(parts);
  }

  private List<String> replay(Trace trace) {
    Replay replay = system.replay(trace);
    return replay.ok()
        ? List.of()
        : replay.problems().stream().map(Replay.Problem::toString).toList();
  }

  @Override
  public List<String> nearMisses(JsonNode state) {
    return NearMisses.in(SubjectSchema.of(system).inputs(), state);
  }

  @Override
  public boolean abstainsByName(String question) {
    return !withAbstainAsAnOption.contains(question);
  }

  @Override
  public List<String> warnings() {
    return outline.idleChecks().stream()
        .map(
            check ->
                "the hard check "
                    + check
                    + " governs no question; name it in a rule's \"requires\", or give it a \"then\"")
        .toList();
  }
}
