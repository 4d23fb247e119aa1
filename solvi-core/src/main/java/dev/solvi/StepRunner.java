package dev.solvi;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.bind.BindException;
import dev.solvi.internal.bind.Optionals;
import java.lang.reflect.InvocationTargetException;
import java.time.Clock;
import java.time.ZonedDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs the steps of one decision, each once, when it is first needed. Not thread-safe. */
final class StepRunner {
  final BoundCatalog boundCatalog;
  final PartGraph graph;
  private final JsonNode input;
  private final ZonedDateTime now;
  private final ExternalFacts externalFacts;
  private final @Nullable StepResult[] results;
  private final List<Step> steps;
  private final Deque<PartNode> waiting = new ArrayDeque<>();
  private @Nullable CatalogInputs inputs;

  StepRunner(
      BoundCatalog boundCatalog, JsonNode input, ZonedDateTime now, ExternalFacts externalFacts) {
    this.boundCatalog = boundCatalog;
    this.graph = boundCatalog.plan.graph();
    this.input = input;
    this.now = now;
    this.externalFacts = externalFacts;
    this.results = new StepResult[graph.nodes().size()];
    this.steps = new ArrayList<>(results.length);
  }

  /** Returns a runner with a trace's input, time and external facts. */
  static StepRunner asRecorded(BoundCatalog catalog, Trace trace) {
    return new StepRunner(
        catalog, trace.header.input(), trace.clock(), ExternalFacts.recorded(trace));
  }

  /** Returns the node's result, running it and the steps that it reads if need be. */
  StepResult result(PartNode node) {
    if (results[node.index()] == null) {
      runWithItsProducers(node);
    }
    return requireNonNull(results[node.index()]);
  }

  /** Keeps its own stack, as a chain of facts may be longer than the thread's. */
  private void runWithItsProducers(PartNode wanted) {
    for (PartNode node = wanted; node != null; ) {
      PartNode producer = firstProducerToRun(node);
      if (producer != null) {
        waiting.push(node);
        node = producer;
      } else {
        StepResult result = new Call(node).run();
        results[node.index()] = result;
        steps.add(result.step());
        node = node.equals(wanted) ? null : waiting.pop();
      }
    }
  }

  private @Nullable PartNode firstProducerToRun(PartNode reader) {
    List<PartNode.Source> sources = reader.sources();
    for (int i = 0; i < sources.size(); i++) { // an iterator would cost a twentieth of a decision
      if (sources.get(i) instanceof PartNode.FromFact fact && results[fact.node()] == null) {
        return graph.nodes().get(fact.node());
      }
    }
    return null;
  }

  /**
   * Puts a recorded step in the place of the one that ran.
   *
   * @throws BindException if its value cannot be read back
   */
  void replaceResult(PartNode node, Step recorded) {
    results[node.index()] = new Call(node).restore(recorded);
    if (node.part().kind() == Part.Kind.PREPARE) {
      inputs = null;
    }
  }

  /** Returns the trace so far; the wanted nodes that have not run count as skipped. */
  Trace trace(String system, List<String> questions, BitSet wanted) {
    var skipped = new ArrayList<String>();
    for (int i = wanted.nextSetBit(0); i >= 0; i = wanted.nextSetBit(i + 1)) {
      if (results[i] == null) {
        skipped.add(graph.nodes().get(i).name());
      }
    }
    var body = new Trace.Body(boundCatalog.plan.fingerprints(), steps, skipped);
    return new Trace(new Trace.Header(system, now, questions, input), () -> body, null);
  }

  private CatalogInputs inputs() {
    if (inputs == null) {
      PartNode prepare = graph.prepare();
      inputs =
          new CatalogInputs(boundCatalog, prepare == null ? input : result(prepare).value().json());
    }
    return inputs;
  }

  /** One node's arguments, with the confidence, safeguards and missing values that they carry. */
  private final class Call {
    private final PartNode node;
    private final @Nullable Object[] arguments;
    private @Nullable MissingFact blocking;
    private boolean rejectedInput;
    private double confidence = 1;
    private Set<Safeguard> fired = Set.of();

    Call(PartNode node) {
      this.node = node;
      this.arguments = new Object[node.sources().size()];
      for (int i = 0; i < arguments.length; i++) {
        Part.Parameter parameter = node.part().parameters().get(i);
        arguments[i] =
            Optionals.wrap(
                argument(node.sources().get(i), parameter), parameter.type().getRawClass());
      }
    }

    private @Nullable Object argument(PartNode.Source source, Part.Parameter parameter) {
      if (source instanceof PartNode.FromFact fact) {
        StepResult above = inherit(result(graph.nodes().get(fact.node())));
        block(above.missing(), parameter.optional());
        return above.value().object();
      }
      if (source instanceof PartNode.FromClock) {
        return Clock.fixed(now.toInstant(), now.getZone());
      }
      CatalogInputs.Bound bound =
          source instanceof PartNode.FromInput from ? input(from.input()) : wholeState(parameter);
      rejectedInput |= bound.rejected();
      block(bound.missing(), parameter.optional());
      return bound.value();
    }

    private CatalogInputs.Bound input(int index) {
      PartNode prepare = graph.prepare();
      MissingFact prepareFailure = prepare == null ? null : inherit(result(prepare)).missing();
      if (prepareFailure != null) {
        block(prepareFailure, false);
        return new CatalogInputs.Bound(null, null);
      }
      return inputs().get(index);
    }

    private CatalogInputs.Bound wholeState(Part.Parameter parameter) {
      try {
        return new CatalogInputs.Bound(boundCatalog.read(input, parameter.type()), null);
      } catch (BindException e) {
        return CatalogInputs.rejected(e);
      }
    }

    private StepResult inherit(StepResult above) {
      confidence = Math.min(confidence, above.confidence());
      fired = union(fired, above.fired());
      return above;
    }

    private void block(@Nullable MissingFact missing, boolean optional) {
      if (missing != null && !(optional && missing.isOnly(MissingFact.Cause.ABSENT))) {
        blocking = blocking == null ? missing : blocking.and(missing);
      }
    }

    StepResult run() {
      if (blocking != null) {
        return failed(Step.blocked(node, blocking.why(), rejectedInput));
      }
      Step substitute = node.part().external() ? externalFacts.substitute(node) : null;
      if (substitute == null) {
        return invoke();
      }
      try {
        return restore(substitute);
      } catch (BindException e) {
        String why = "its recorded value cannot be read: " + e.getMessage();
        return failed(Step.unavailable(node, why));
      }
    }

    StepResult restore(Step step) {
      JsonNode json = step.json;
      boolean valueless = json.isNull() || json.equals(PartValue.NOT_STATED.json());
      Object value = valueless ? null : boundCatalog.read(json, node.part().type());
      return completed(step, new PartValue(value, json));
    }

    private StepResult invoke() {
      Object returned;
      try {
        returned = Optionals.unwrap(node.part().method().invoke(boundCatalog.catalog, arguments));
      } catch (InvocationTargetException e) {
        return threw(e.getTargetException());
      } catch (IllegalAccessException | IllegalArgumentException | LinkageError e) {
        return threw(e);
      }
      if (!(returned instanceof Claim<?> claim)) {
        return returned(boundCatalog.value(returned, node), ClaimEvidence.NONE);
      }
      if (claim.escalation != null) {
        return failed(
            Step.withoutValue(node, Step.Outcome.ESCALATED, claim.escalation, claim.evidence));
      }
      String problem = claim.quoteProblem(this::text);
      if (problem != null) {
        return failed(Step.withoutValue(node, Step.Outcome.UNGROUNDED, problem, claim.evidence));
      }
      return returned(
          claim.value == null
              ? PartValue.NOT_STATED
              : boundCatalog.value(Optionals.unwrap(claim.value), node),
          claim.evidence);
    }

    private @Nullable String text(String name) {
      for (int i = 0; i < arguments.length; i++) {
        if (node.part().parameters().get(i).name().equals(name)
            && Optionals.unwrap(arguments[i]) instanceof String text) {
          return text;
        }
      }
      return node.part().kind() == Part.Kind.PREPARE
          ? input.path(name).textValue()
          : inputs().text(name);
    }

    private StepResult returned(PartValue value, ClaimEvidence evidence) {
      return completed(Step.returned(node, value.json(), evidence), value);
    }

    private StepResult failed(Step step) {
      return completed(step, PartValue.NONE);
    }

    private StepResult threw(Throwable thrown) {
      if (thrown instanceof VirtualMachineError fatal && !(thrown instanceof StackOverflowError)) {
        throw fatal;
      }
      if (thrown instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      return failed(Step.threw(node, thrown));
    }

    private StepResult completed(Step step, PartValue value) {
      return new StepResult(
          step,
          value,
          MissingFact.after(step, value, blocking),
          Math.min(confidence, step.confidence()),
          union(fired, step.safeguards()));
    }
  }

  private static Set<Safeguard> union(Set<Safeguard> some, Set<Safeguard> more) {
    if (some.isEmpty() || more.isEmpty()) {
      return some.isEmpty() ? more : some;
    }
    Set<Safeguard> all = EnumSet.copyOf(some);
    all.addAll(more);
    return all;
  }
}
