package dev.solvi.regions.internal.library;

import dev.solvi.internal.bind.Types;
import dev.solvi.regions.internal.machine.Call;
import dev.solvi.regions.internal.machine.Machine;
import dev.solvi.regions.internal.machine.Reflection;
import dev.solvi.regions.internal.machine.Thrown;
import dev.solvi.regions.internal.machine.Value;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Op;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What all objects, arrays, enums and exceptions do. */
record Basics(Machine machine) implements Model {
  private static final Method EQUALS = Jdk.method(Object.class, "equals", Object.class);

  @Override
  public @Nullable Value apply(Call call) {
    if (call.owner() == Objects.class) {
      return ofObjects(call);
    }
    if (call.toString().equals("Optional.ofNullable")) {
      machine.givens().askedIfNull(call.get(0));
    }
    if (call.concerns(Throwable.class)) {
      return ofAnException(call);
    }
    if (!call.hasReceiver()) {
      return call.toString().equals("Enum.valueOf") && call.get(1).isSymbolic()
          ? constantNamed(call)
          : null;
    }
    Value receiver = call.get(0);
    if (call.form().equals("getClass/1")) {
      return Value.of(
          (receiver.sort() == Sort.CHOICE ? machine.pin(receiver) : receiver).nonNull().getClass());
    }
    if (call.form().equals("clone/1") && receiver.type().isArray()) {
      Object copy =
          Array.newInstance(
              receiver.type().getComponentType(), Array.getLength(receiver.nonNull()));
      IntStream.range(0, Array.getLength(copy))
          .forEach(
              i ->
                  machine
                      .heap()
                      .setElement(copy, i, machine.heap().element(receiver.nonNull(), i)));
      return machine.heap().made(copy);
    }
    if (call.form().equals("equals/2")
        && call.owner() == Object.class
        && !receiver.isScalar()
        && !Types.isPlatform(receiver.type())
        && !(receiver.object() instanceof Collection<?>)) {
      return Value.of(
          receiver.nonNull().equals(call.get(1).object())); // not overridden, so by identity
    }
    if (call.form().equals("equals/2") && receiver.isScalar()) {
      if (!receiver.isSymbolic() && receiver.sort() == Sort.BOOL) {
        machine.givens().askedIfNull(call.get(1));
      } else if (!receiver.isSymbolic()) {
        machine.givens().tolerated(call.get(1));
      }
      return machine.value(equal(receiver, call.get(1)));
    }
    return receiver.object() instanceof Enum<?>
            && call.arguments().stream().anyMatch(Value::isSymbolic)
        ? ofAnEnum(call)
        : null;
  }

  private @Nullable Value ofObjects(Call call) {
    if (call.name().matches("isNull|nonNull|requireNonNullElse.*")) {
      machine.givens().askedIfNull(call.get(0));
    } else if (call.name().equals("equals")) {
      call.arguments().forEach(machine.givens()::tolerated);
    }
    return switch (call.name()) {
      case "equals" -> machine.value(equal(call.get(0), call.get(1)));
      case "isNull", "nonNull" -> Value.of(call.get(0).isNull() == call.name().equals("isNull"));
      case "requireNonNull" -> {
        call.get(0).nonNull();
        yield call.get(0);
      }
      case "requireNonNullElse" ->
          call.get(0).isNull() && !call.get(1).isNull()
              ? call.get(1)
              : call.get(0).isNull() ? null : call.get(0);
      default -> null;
    };
  }

  /** An exception is a result by its class, so its message is made but not followed. */
  private Value ofAnException(Call call) {
    Object result =
        Reflection.call(call.member(), call.arguments().stream().map(Value::object).toList());
    if (call.arguments().stream().noneMatch(machine.heap()::isInvolved)) {
      return Value.of(result);
    }
    machine.heap().carries(result);
    return result instanceof String text
        ? machine.value(machine.trail().unfollowed(text, "an exception's message is not followed"))
        : Value.of(result);
  }

  private Value constantNamed(Call call) {
    return Stream.of(((Class<?>) call.get(0).nonNull()).getEnumConstants())
        .filter(
            each ->
                machine.decide(Conditions.equal(call.term(1), Terms.of(((Enum<?>) each).name()))))
        .findFirst()
        .map(Value::of)
        .orElseThrow(() -> new Thrown(new IllegalArgumentException()));
  }

  private @Nullable Value ofAnEnum(Call call) {
    if (call.arguments().size() == 1) {
      return machine.overConstants(
          call.get(0),
          "%s." + call.name() + "()",
          each -> Value.of(Reflection.call(call.member(), List.of(each))));
    }
    return call.name().equals("compareTo")
        ? machine.value(Terms.subtract(ordinal(call.get(0)), ordinal(call.get(1))))
        : null;
  }

  @SuppressWarnings("EnumOrdinal") // it is what compareTo goes by
  private Term ordinal(Value constant) {
    return machine.overConstants(constant, "%s.ordinal()", each -> Value.of(each.ordinal())).term();
  }

  Term equal(Value a, Value b) {
    if (a.isNull() || b.isNull()) {
      return Terms.of(a.isNull() && b.isNull());
    }
    if (!a.isScalar()) {
      return machine.invoke(EQUALS, List.of(a, b)).term();
    }
    if (a.type() != b.type() || !(a.isSymbolic() || b.isSymbolic())) {
      return Terms.of(a.nonNull().equals(b.object()));
    }
    Term same = Conditions.equal(a.term(), b.term());
    if (a.sort().isFloating()) {
      return Conditions.or(
          same, Conditions.and(Conditions.isNaN(a.term()), Conditions.isNaN(b.term())));
    }
    if (a.sort() != Sort.DECIMAL) {
      return same;
    }
    if (a.term().bounds().scale() == null || b.term().bounds().scale() == null) {
      machine.trail().gap("BigDecimal.equals compares scales, and this one depends on the value");
    }
    if (((BigDecimal) a.nonNull()).scale() == ((BigDecimal) b.nonNull()).scale()) {
      return same;
    }
    if (a.term().op() == Op.VARIABLE || b.term().op() == Op.VARIABLE) {
      machine
          .trail()
          .gap("BigDecimal.equals compares scales, and an input has just one; compareTo does not");
    }
    return Conditions.FALSE;
  }
}
