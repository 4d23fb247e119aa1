package dev.solvi;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.internal.bind.BindException;
import dev.solvi.internal.bind.Optionals;
import java.lang.reflect.InvocationTargetException;
import java.time.Clock;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The steps of one decision. Each runs once, when it is first needed. Confined to one thread. */
final class Run {
  private final Wiring wiring;
  private final Graph graph;
  private final JsonNode input;
  private final ZonedDateTime now;
  private final Externals externals;
  private final @Nullable Result[] results;
  private final List<Step> steps;
  private @Nullable Inputs inputs;

  Run(Wiring wiring, JsonNode input, ZonedDateTime now, Externals externals) {
    this.wiring = wiring;
    this.graph = wiring.plan().graph();
    this.input = input;
    this.now = now;
    this.externals = externals;
    this.results = new Result[graph.nodes().size()];
    this.steps = new ArrayList<>(results.length);
  }

  Wiring wiring() {
    return wiring;
  }

  /** Returns the node's result, running it and the steps above it if need be. */
  Result result(Node node) {
    Result result = results[node.index()];
    if (result == null) {
      result = new Call(node).run();
      results[node.index()] = result;
      steps.add(result.step());
    }
    return result;
  }

  /**
   * Puts a recorded step in the place of the one that ran.
   *
   * @throws BindException if its value cannot be read back
   */
  void overrule(Node node, Step recorded) {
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
    var body = new Trace.Body(wiring.plan().fingerprints(), steps, skipped);
    return new Trace(new Trace.Header(system, now, questions, input), () -> body, null);
  }

  private Inputs inputs() {
    if (inputs == null) {
      Node prepare = graph.prepare();
      inputs = new Inputs(wiring, prepare == null ? input : result(prepare).value().json());
    }
    return inputs;
  }

  /** One node's arguments, gathered together with all that comes down with them. */
  private final class Call {
    private final Node node;
    private final @Nullable Object[] arguments;
    private @Nullable Gap blocking;
    private boolean rejectedInput;
    private double confidence = 1;
    private Set<Safeguard> fired = Set.of();

    Call(Node node) {
      this.node = node;
      this.arguments = new Object[node.sources().size()];
      for (int i = 0; i < arguments.length; i++) {
        Part.Parameter parameter = node.part().parameters().get(i);
        arguments[i] =
            Optionals.wrap(
                argument(node.sources().get(i), parameter), parameter.type().getRawClass());
      }
    }

    private @Nullable Object argument(Node.Source source, Part.Parameter parameter) {
      if (source instanceof Node.FromFact fact) {
        Result above = inherit(result(graph.nodes().get(fact.node())));
        block(above.gap(), parameter.optional());
        return above.value().object();
      }
      if (source instanceof Node.FromClock) {
        return Clock.fixed(now.toInstant(), now.getZone());
      }
      Inputs.Bound bound =
          source instanceof Node.FromInput from ? input(from.input()) : wholeState(parameter);
      rejectedInput |= bound.rejected();
      block(bound.gap(), parameter.optional());
      return bound.value();
    }

    private Inputs.Bound input(int index) {
      Node prepare = graph.prepare();
      Gap unprepared = prepare == null ? null : inherit(result(prepare)).gap();
      if (unprepared != null) {
        block(unprepared, false);
        return new Inputs.Bound(null, null);
      }
      return inputs().get(index);
    }

    private Inputs.Bound wholeState(Part.Parameter parameter) {
      try {
        return new Inputs.Bound(wiring.read(input, parameter.type()), null);
      } catch (BindException e) {
        return Inputs.rejected(e);
      }
    }

    private Result inherit(Result above) {
      confidence = Math.min(confidence, above.confidence());
      fired = union(fired, above.fired());
      return above;
    }

    private void block(@Nullable Gap gap, boolean optional) {
      if (gap != null && !(optional && gap.isOnly(Gap.Cause.ABSENT))) {
        blocking = blocking == null ? gap : blocking.and(gap);
      }
    }

    Result run() {
      if (blocking != null) {
        return result(Step.blocked(node, blocking.why(), rejectedInput), Value.NONE);
      }
      Step standIn = node.part().external() ? externals.standIn(node) : null;
      if (standIn == null) {
        return invoke();
      }
      try {
        return restore(standIn);
      } catch (BindException e) {
        return withheld(
            Step.Outcome.UNAVAILABLE,
            "its recorded value cannot be read: " + e.getMessage(),
            Evidence.NONE);
      }
    }

    Result restore(Step step) {
      JsonNode json = step.json;
      boolean valueless = json.isNull() || json.equals(Value.NOT_STATED.json());
      return result(
          step, new Value(valueless ? null : wiring.read(json, node.part().type()), json));
    }

    private Result invoke() {
      Object returned;
      try {
        returned = Optionals.unwrap(node.part().method().invoke(wiring.catalog(), arguments));
      } catch (InvocationTargetException e) {
        return threw(e.getTargetException());
      } catch (IllegalAccessException | IllegalArgumentException | LinkageError e) {
        return threw(e);
      }
      if (!(returned instanceof Claim<?> claim)) {
        return returned(wiring.value(returned), Evidence.NONE);
      }
      if (claim.escalation != null) {
        return withheld(Step.Outcome.ESCALATED, claim.escalation, claim.evidence);
      }
      String flaw = Grounding.flaw(claim, this::text);
      if (flaw != null) {
        return withheld(Step.Outcome.UNGROUNDED, flaw, claim.evidence);
      }
      return returned(
          claim.value == null ? Value.NOT_STATED : wiring.value(Optionals.unwrap(claim.value)),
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

    private Result returned(Value value, Evidence evidence) {
      return result(Step.returned(node, value.json(), evidence), value);
    }

    private Result withheld(Step.Outcome outcome, String why, Evidence evidence) {
      return result(Step.withheld(node, outcome, why, evidence), Value.NONE);
    }

    private Result threw(Throwable thrown) {
      if (thrown instanceof VirtualMachineError fatal && !(thrown instanceof StackOverflowError)) {
        throw fatal;
      }
      if (thrown instanceof InterruptedException) {
        Thread.currentThread().interrupt();
      }
      return result(Step.threw(node, thrown), Value.NONE);
    }

    private Result result(Step step, Value value) {
      return new Result(
          step,
          value,
          Gap.after(step, value, blocking),
          Math.min(confidence, step.confidence()),
          union(fired, step.safeguards()));
    }

    private Result result(Node above) {
      return Run.this.result(above);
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
