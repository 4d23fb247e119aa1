package dev.solvi.regions.internal.decision;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.solvi.Claim;
import dev.solvi.Status;
import dev.solvi.internal.bind.BindException;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.bind.Optionals;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.json.Names;
import dev.solvi.regions.internal.input.SymbolicInput;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.InterpreterAbort;
import dev.solvi.regions.internal.machine.OpaqueValue;
import dev.solvi.regions.internal.machine.ProgramException;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Op;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import java.lang.reflect.Method;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Answers a question as a {@code DecisionSystem} does, but interprets only the parts that the
 * answer rests on.
 */
final class QuestionInterpreter {
  private static final SymbolicResult ABSTAINS =
      new SymbolicResult.Ruled(new SymbolicResult.Constant(NullNode.instance), Status.ABSTAIN);

  /** Ends a run whose input does not fit its own types. */
  private static final class InputRefused extends RuntimeException {}

  private final QuestionLogic logic;
  private final SymbolicMachine machine;
  private final Clock clock;

  /** Each part's value: {@code NULL} if it has none, and empty if the part failed. */
  private final Map<String, Optional<ConcolicValue>> results = new HashMap<>();

  private @Nullable ConcolicValue prepared;

  QuestionInterpreter(QuestionLogic logic, SymbolicMachine machine, Clock clock) {
    this.logic = logic;
    this.machine = machine;
    this.clock = clock;
  }

  SymbolicResult result(Predicate<Function<String, ConcolicValue>> admitted) {
    try {
      Function<String, ConcolicValue> values =
          name -> build(requireNonNull(logic.inputs.getOrDefault(name, logic.externals.get(name))));
      return admitted.test(values) ? answer(logic.question()) : SymbolicResult.None.EXCLUDED;
    } catch (InputRefused refusal) {
      return SymbolicResult.None.REFUSED;
    }
  }

  private SymbolicResult answer(String question) {
    Map<String, Optional<Object>> forced = logic.outline.forcedAnswers(question);
    boolean allHold = true;
    for (String check : logic.outline.hardChecks(question)) {
      Optional<Boolean> holds =
          valueOf(check)
              .filter(value -> !value.isNull())
              .map(value -> machine.decide(value.term()));
      Optional<Object> answer = forced.get(check);
      if (answer != null && holds.equals(Optional.of(false))) {
        return new SymbolicResult.Ruled(
            new SymbolicResultReader(machine).read(ConcolicValue.of(answer.orElse("<not stated>"))),
            Status.FORCED);
      }
      allHold &= holds.orElse(false);
    }
    ConcolicValue answer = allHold ? valueOf(question).orElse(null) : null;
    return answer == null || answer.isNull() || !isAnOption(answer)
        ? ABSTAINS
        : new SymbolicResult.Ruled(new SymbolicResultReader(machine).read(answer), Status.OK);
  }

  private boolean isAnOption(ConcolicValue answer) {
    List<String> options = logic.outline.options(logic.question());
    if (options.isEmpty() || answer.sort() == Sort.BOOL) {
      return true;
    }
    if (answer.object() instanceof Collection<?> elements) {
      return elements.stream().allMatch(element -> isAnOption(machine.heap().imported(element)));
    }
    if (answer.sort() == Sort.TEXT) {
      Stream<Term> matches =
          options.stream().map(option -> Conditions.equal(answer.term(), Terms.of(option)));
      return machine.decide(Conditions.any(matches.toList()));
    }
    boolean all =
        answer.sort() == Sort.CHOICE && answer.type().getEnumConstants().length == options.size();
    return all
        || Names.match(
                Binder.standard().write(machine.concretize(answer).object()).asText(), options)
            != null;
  }

  private Optional<ConcolicValue> valueOf(String part) {
    Optional<ConcolicValue> result = results.get(part);
    if (result == null) {
      result = run(part);
      results.put(part, result);
    }
    return result;
  }

  private Optional<ConcolicValue> run(String part) {
    var arguments = new ArrayList<>(List.of(ConcolicValue.of(logic.outline.catalog())));
    boolean lacks = false;
    for (QuestionLogic.Dependency dependency : logic.dependenciesOf(part)) {
      Optional<ConcolicValue> argument =
          dependency.type().hasRawClass(Clock.class)
              ? Optional.of(ConcolicValue.of(clock))
              : logic.isComputed(dependency) ? valueOf(dependency.name()) : input(dependency);
      if (argument.isEmpty()) {
        return argument;
      }
      ConcolicValue value = argument.get();
      lacks = lacks || (!dependency.optional() && value.isNull());
      if (lacks && !logic.hasOptionalFacts()) {
        break; // nothing tells a part that fails from one that lacks a value
      }
      Class<?> type = dependency.type().getRawClass();
      arguments.add(
          dependency.optional()
              ? ConcolicValue.lazy(() -> machine.heap().wrapped(value, type))
              : value);
    }
    if (lacks) {
      return Optional.of(ConcolicValue.NULL);
    }
    SymbolicInput external = logic.externals.get(part);
    if (external != null) {
      return Optional.of(build(external));
    }
    try {
      ConcolicValue returned = machine.invoke(requireNonNull(logic.parts.get(part)), arguments);
      return Optional.of(named(unwrapped(returned), part));
    } catch (ProgramException failure) {
      return Optional.empty();
    }
  }

  private ConcolicValue unwrapped(ConcolicValue returned) {
    if (returned.object() instanceof Claim<?>) {
      throw new InterpreterAbort("a model's claim is not followed");
    }
    return returned.object() instanceof Optional<?> optional
        ? machine.heap().imported(optional.orElse(null))
        : Types.isOptional(Types.of(returned.isNull() ? Object.class : returned.type()))
            ? ConcolicValue.of(Optionals.unwrap(returned.object()))
            : returned;
  }

  /** Makes constraints print a fact by its name. The answer is printed as its formula. */
  private ConcolicValue named(ConcolicValue value, String part) {
    boolean plain =
        !value.isSymbolic()
            || part.equals(logic.question())
            || value.term().op() == Op.VARIABLE
            || value.sort() == Sort.BOOL;
    return plain ? value : machine.value(Terms.named(value.term(), part), value.type());
  }

  private Optional<ConcolicValue> input(QuestionLogic.Dependency dependency) {
    SymbolicInput symbolic = requireNonNull(logic.inputs.get(dependency.name()));
    if (logic.preparation().isEmpty()) {
      return Optional.of(build(symbolic));
    }
    try {
      Map<?, ?> state = (Map<?, ?>) prepare(logic.preparation().get()).nonNull();
      List<String> keys = state.keySet().stream().map(String::valueOf).toList();
      String key = requireNonNullElse(Names.match(dependency.name(), keys), dependency.name());
      Object value = state.get(key);
      if (value instanceof OpaqueValue opaque) {
        return Optional.of(build(requireNonNull(logic.inputs.get(opaque.name()))));
      }
      JsonNode json = value == null ? NullNode.instance : Binder.standard().write(value);
      return Optional.of(ConcolicValue.of(SymbolicInput.bind(json, dependency.type())));
    } catch (ProgramException | BindException failure) {
      return Optional.empty();
    }
  }

  private ConcolicValue prepare(Method method) {
    if (prepared == null) {
      if (!Arrays.equals(method.getParameterTypes(), new Class<?>[] {Map.class})
          || !Map.class.isAssignableFrom(method.getReturnType())) {
        throw new InterpreterAbort("@Prepare is followed only from a Map to a Map");
      }
      var state = new LinkedHashMap<String, @Nullable Object>();
      logic.inputs.forEach(
          (name, symbolic) ->
              state.put(name, build(symbolic).isNull() ? null : new OpaqueValue(name)));
      ConcolicValue catalog = ConcolicValue.of(logic.outline.catalog());
      prepared = machine.invoke(method, List.of(catalog, ConcolicValue.of(state)));
    }
    return prepared;
  }

  private ConcolicValue build(SymbolicInput symbolic) {
    try {
      return symbolic.build(machine);
    } catch (ProgramException refused) {
      throw new InputRefused();
    }
  }
}
