package dev.solvi.regions.internal.decision;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.NullNode;
import dev.solvi.Claim;
import dev.solvi.Status;
import dev.solvi.internal.bind.BindException;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.bind.Optionals;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.json.Names;
import dev.solvi.regions.internal.input.Optionality;
import dev.solvi.regions.internal.input.Slot;
import dev.solvi.regions.internal.machine.Halt;
import dev.solvi.regions.internal.machine.Machine;
import dev.solvi.regions.internal.machine.Thrown;
import dev.solvi.regions.internal.machine.Unread;
import dev.solvi.regions.internal.machine.Value;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Op;
import dev.solvi.regions.internal.term.Sort;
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
import org.jspecify.annotations.Nullable;

/**
 * Answers a question as a {@code DecisionSystem} does, but interprets only the parts that the
 * answer rests on.
 */
final class QuestionRun {
  private static final Result ABSTAINS =
      new Result.Ruled(new Result.Constant(NullNode.instance), Status.ABSTAIN);

  /** Ends a run whose input does not fit its own types. */
  private static final class Refusal extends RuntimeException {}

  private final QuestionLogic logic;
  private final Machine machine;
  private final Clock clock;

  /** Null for a part without a value, and empty for one that failed. */
  private final Map<String, Optional<Value>> results = new HashMap<>();

  private @Nullable Value prepared;

  QuestionRun(QuestionLogic logic, Machine machine, Clock clock) {
    this.logic = logic;
    this.machine = machine;
    this.clock = clock;
  }

  Result result(Predicate<Function<String, Value>> admitted) {
    try {
      return admitted.test(
              name ->
                  open(requireNonNull(logic.inputs.getOrDefault(name, logic.externals.get(name)))))
          ? answer(logic.question())
          : Result.None.EXCLUDED;
    } catch (Refusal refusal) {
      return Result.None.REFUSED;
    }
  }

  private Result answer(String question) {
    Map<String, Optional<Object>> forced = logic.outline.forcedAnswers(question);
    boolean allHold = true;
    for (String check : logic.outline.hardChecks(question)) {
      Optional<Boolean> holds =
          valueOf(check)
              .filter(value -> !value.isNull())
              .map(value -> machine.decide(value.term()));
      Optional<Object> answer = forced.get(check);
      if (answer != null && holds.equals(Optional.of(false))) {
        return new Result.Ruled(
            new ResultReader(machine).read(Value.of(answer.orElse("<not stated>"))), Status.FORCED);
      }
      allHold &= holds.orElse(false);
    }
    Optional<Value> answer =
        allHold
            ? valueOf(question).filter(value -> !value.isNull() && isAnOption(value))
            : Optional.empty();
    return answer
        .<Result>map(value -> new Result.Ruled(new ResultReader(machine).read(value), Status.OK))
        .orElse(ABSTAINS);
  }

  private boolean isAnOption(Value answer) {
    List<String> options = logic.outline.options(logic.question());
    if (options.isEmpty() || answer.sort() == Sort.BOOL) {
      return true;
    }
    if (answer.object() instanceof Collection<?> elements) {
      return elements.stream().allMatch(element -> isAnOption(machine.heap().imported(element)));
    }
    if (answer.sort() == Sort.TEXT) {
      return machine.decide(
          Conditions.any(
              options.stream()
                  .map(option -> Conditions.equal(answer.term(), Terms.of(option)))
                  .toList()));
    }
    boolean all =
        answer.sort() == Sort.CHOICE && answer.type().getEnumConstants().length == options.size();
    return all
        || Names.match(Binder.standard().write(machine.pin(answer).object()).asText(), options)
            != null;
  }

  private Optional<Value> valueOf(String part) {
    Optional<Value> result = results.get(part);
    if (result == null) {
      result = run(part);
      results.put(part, result);
    }
    return result;
  }

  private Optional<Value> run(String part) {
    var arguments = new ArrayList<>(List.of(Value.of(logic.outline.catalog())));
    boolean lacks = false;
    for (QuestionLogic.Need need : logic.needsOf(part)) {
      Optional<Value> argument =
          need.type().hasRawClass(Clock.class)
              ? Optional.of(Value.of(clock))
              : logic.isComputed(need) ? valueOf(need.name()) : input(need);
      if (argument.isEmpty()) {
        return argument;
      }
      Value value = argument.get();
      lacks |= !need.optional() && value.isNull();
      arguments.add(
          need.optional()
              ? Value.lazy(() -> Optionality.wrap(machine, value, need.type().getRawClass()))
              : value);
    }
    if (lacks) {
      return Optional.of(Value.NULL);
    }
    Slot external = logic.externals.get(part);
    try {
      return Optional.of(
          external != null
              ? open(external)
              : named(
                  unwrapped(machine.invoke(requireNonNull(logic.parts.get(part)), arguments)),
                  part));
    } catch (Thrown failure) {
      return Optional.empty();
    }
  }

  private Value unwrapped(Value returned) {
    if (returned.object() instanceof Claim<?>) {
      throw new Halt("a model's claim is not followed");
    }
    return returned.object() instanceof Optional<?> optional
        ? machine.heap().imported(optional.orElse(null))
        : Types.isOptional(Types.of(returned.isNull() ? Object.class : returned.type()))
            ? Value.of(Optionals.unwrap(returned.object()))
            : returned;
  }

  /** Constraints call a fact by its name. The answer is spelt out. */
  private Value named(Value value, String part) {
    boolean plain =
        !value.isSymbolic()
            || part.equals(logic.question())
            || value.term().op() == Op.VARIABLE
            || value.sort() == Sort.BOOL;
    return plain ? value : machine.value(Terms.named(value.term(), part), value.type());
  }

  private Optional<Value> input(QuestionLogic.Need need) {
    Slot slot = requireNonNull(logic.inputs.get(need.name()));
    if (logic.preparation().isEmpty()) {
      return Optional.of(open(slot));
    }
    try {
      Map<?, ?> state = (Map<?, ?>) prepare(logic.preparation().get()).nonNull();
      Object value =
          state.get(
              requireNonNullElse(
                  Names.match(need.name(), state.keySet().stream().map(String::valueOf).toList()),
                  need.name()));
      if (value instanceof Unread unread) {
        return Optional.of(open(requireNonNull(logic.inputs.get(unread.name()))));
      }
      return Optional.of(
          Value.of(
              value == null
                  ? null
                  : Binder.standard()
                      .reader(Types.withoutOptional(need.type()))
                      .read(Binder.standard().write(value))));
    } catch (Thrown | BindException failure) {
      return Optional.empty();
    }
  }

  private Value prepare(Method method) {
    if (prepared == null) {
      if (!Arrays.equals(method.getParameterTypes(), new Class<?>[] {Map.class})
          || !Map.class.isAssignableFrom(method.getReturnType())) {
        throw new Halt("@Prepare is followed only from a Map to a Map");
      }
      var state = new LinkedHashMap<String, @Nullable Object>();
      logic.inputs.forEach(
          (name, slot) -> state.put(name, open(slot).isNull() ? null : new Unread(name)));
      prepared =
          machine.invoke(method, List.of(Value.of(logic.outline.catalog()), Value.of(state)));
    }
    return prepared;
  }

  private Value open(Slot slot) {
    try {
      return slot.open(machine);
    } catch (Thrown refused) {
      throw new Refusal();
    }
  }
}
