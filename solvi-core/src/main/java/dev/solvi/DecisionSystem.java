package dev.solvi;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.bind.Binder;
import java.time.Clock;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Catalog}, checked and planned, ready to be asked.
 *
 * <pre>{@code
 * Response response = DecisionSystem.of(new Leave()).ask(state);
 * }</pre>
 *
 * <p>Build one and share it: it is immutable, and thread-safe as far as the catalog's own methods
 * are.
 */
public final class DecisionSystem {
  private final BoundCatalog boundCatalog;
  private final String name;
  private final Clock clock;
  private final ExternalFacts externalFacts;
  private final @Nullable Consumer<Response> recorder;

  private DecisionSystem(
      BoundCatalog boundCatalog,
      String name,
      Clock clock,
      ExternalFacts externalFacts,
      @Nullable Consumer<Response> recorder) {
    this.boundCatalog = boundCatalog;
    this.name = name;
    this.clock = clock;
    this.externalFacts = externalFacts;
    this.recorder = recorder;
  }

  /**
   * Plans an instance of a {@link Catalog} class.
   *
   * @throws CatalogException listing everything that is wrong with the catalog
   */
  public static DecisionSystem of(Object catalog) {
    Plan plan = Plan.of(requireNonNull(catalog, "catalog").getClass());
    var bound = new BoundCatalog(catalog, plan, Binder.standard());
    return new DecisionSystem(bound, plan.name(), Clock.systemUTC(), ExternalFacts.LIVE, null);
  }

  /** Returns this system under another name, such as for one of two that share a class. */
  public DecisionSystem named(String name) {
    return new DecisionSystem(
        boundCatalog, requireNonNull(name, "name"), clock, externalFacts, recorder);
  }

  /** Returns this system with another clock than UTC's. It is read once for each decision. */
  public DecisionSystem withClock(Clock clock) {
    return new DecisionSystem(
        boundCatalog, name, requireNonNull(clock, "clock"), externalFacts, recorder);
  }

  /**
   * Returns this system with values read and written by the application's own {@code ObjectMapper},
   * of Jackson 2 or 3, instead of by solvi's loose names and strict types.
   */
  public DecisionSystem withMapper(Object mapper) {
    Binder binder = Binder.of(requireNonNull(mapper, "mapper"));
    var bound = new BoundCatalog(boundCatalog.catalog, boundCatalog.plan, binder);
    return new DecisionSystem(bound, name, clock, externalFacts, recorder);
  }

  /**
   * Returns this system with each decision passed to a recorder, typically a {@code
   * dev.solvi.store.Recorder}.
   */
  public DecisionSystem recordingTo(Consumer<Response> recorder) {
    return new DecisionSystem(
        boundCatalog, name, clock, externalFacts, requireNonNull(recorder, "recorder"));
  }

  /**
   * Returns this system for tests. It records nothing and calls no external fact: it takes the
   * given values, and a question that needs any other abstains and says so.
   *
   * @throws IllegalArgumentException if a name is no external fact, or its value does not fit
   */
  public DecisionSystem offline(Map<String, ?> given) {
    return new DecisionSystem(
        boundCatalog, name, clock, ExternalFacts.given(boundCatalog, given), null);
  }

  /**
   * Answers the questions, or all of them if none is named. Whatever a part throws is recorded in
   * its step; only the JVM's own failure, such as an {@link OutOfMemoryError}, escapes.
   *
   * @param state the inputs: a map, a record or bean, or the text of a JSON object
   * @throws IllegalArgumentException if the state is none of these, or a question is unknown
   */
  public Response ask(Object state, String... questions) {
    List<Flow> flows = boundCatalog.plan.flows(questions);
    var now = ZonedDateTime.ofInstant(clock.instant(), clock.getZone());
    JsonNode input = boundCatalog.stateJson(requireNonNull(state, "state"));
    var runner = new StepRunner(boundCatalog, input, now, externalFacts);
    Response response = QuestionDecider.decide(name, flows, runner);
    if (recorder != null) {
      recorder.accept(response);
    }
    return response;
  }

  /**
   * Decides a trace's input again, at its time and with its external facts. Nothing is recorded. A
   * trace without steps takes an external fact from the input of that name.
   *
   * @throws IllegalArgumentException if a question is unknown
   */
  public Response rerun(Trace trace, String... questions) {
    List<Flow> flows = boundCatalog.plan.flows(questions);
    return QuestionDecider.decide(name, flows, StepRunner.asRecorded(boundCatalog, trace));
  }

  /**
   * Checks a trace's hashes and runs each of its steps again on the values that it read then. No
   * external fact is called.
   */
  public Replay replay(Trace trace) {
    return new Replayer(boundCatalog, requireNonNull(trace, "trace")).replay();
  }

  /** Returns the name that this system's traces bear. */
  public String name() {
    return name;
  }

  /** Returns the clock that dates this system's decisions. */
  public Clock clock() {
    return clock;
  }

  /** Returns where this system's decisions go. */
  public Optional<Consumer<Response>> recorder() {
    return Optional.ofNullable(recorder);
  }

  /** Returns what the catalog asks for and answers. */
  public Outline outline() {
    return new Outline(boundCatalog.catalog, boundCatalog.plan);
  }

  /** Returns the fingerprints of the catalog's code. */
  public Fingerprints fingerprints() {
    return boundCatalog.plan.fingerprints();
  }
}
