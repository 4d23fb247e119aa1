package dev.solvi.regions.internal.library;

import dev.solvi.internal.bind.Types;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.InterpreterReflection;
import dev.solvi.regions.internal.machine.LibraryCall;
import dev.solvi.regions.internal.machine.ProgramException;
import dev.solvi.regions.internal.machine.SymbolicHeap;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.DecimalScales;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import dev.solvi.regions.internal.term.UsualConditions;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The methods of {@code Object}, {@code Objects}, arrays, enums and exceptions. */
record ObjectModel(SymbolicMachine machine) implements LibraryModel {
  private static final Method EQUALS = JdkModels.method(Object.class, "equals", Object.class);

  @Override
  public @Nullable ConcolicValue apply(LibraryCall call) {
    if (call.owner() == Objects.class) {
      return ofObjects(call);
    }
    if (call.is("Optional.ofNullable")) {
      machine.inputs().askedIfNull(call.get(0));
    }
    if (call.concerns(Throwable.class)) {
      return ofAnException(call);
    }
    if (!call.hasReceiver()) {
      return call.is("Enum.valueOf") && call.get(1).isSymbolic() ? constantNamed(call) : null;
    }
    ConcolicValue receiver = call.get(0);
    if (call.is("getClass/1")) {
      ConcolicValue exact =
          receiver.sort() == Sort.CHOICE ? machine.concretize(receiver) : receiver;
      return ConcolicValue.of(exact.nonNull().getClass());
    }
    if (call.is("clone/1") && receiver.type().isArray()) {
      Object array = receiver.nonNull();
      SymbolicHeap heap = machine.heap();
      return heap.newArray(receiver.type(), Array.getLength(array), i -> heap.element(array, i));
    }
    if (call.is("equals/2")
        && call.owner() == Object.class
        && !receiver.isScalar()
        && !Types.isPlatform(receiver.type())
        && !(receiver.object() instanceof Collection<?>)) {
      // Not overridden, so this compares identities.
      return ConcolicValue.of(receiver.nonNull().equals(call.get(1).object()));
    }
    if (call.is("equals/2") && receiver.isScalar()) {
      if (!receiver.isSymbolic() && receiver.sort() == Sort.BOOL) {
        machine.inputs().askedIfNull(call.get(1));
      } else if (!receiver.isSymbolic()) {
        machine.inputs().usedNullSafely(call.get(1));
      }
      return machine.value(equal(receiver, call.get(1)));
    }
    return receiver.object() instanceof Enum<?>
            && call.arguments().stream().anyMatch(ConcolicValue::isSymbolic)
        ? ofAnEnum(call)
        : null;
  }

  private @Nullable ConcolicValue ofObjects(LibraryCall call) {
    if (call.name().matches("isNull|nonNull|requireNonNullElse.*")) {
      machine.inputs().askedIfNull(call.get(0));
    } else if (call.name().equals("equals")) {
      call.arguments().forEach(machine.inputs()::usedNullSafely);
    }
    return switch (call.name()) {
      case "equals" -> machine.value(equal(call.get(0), call.get(1)));
      case "isNull", "nonNull" ->
          ConcolicValue.of(call.get(0).isNull() == call.name().equals("isNull"));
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

  /** Executes an exception's method. Its message is no part of a result, and has no term. */
  private ConcolicValue ofAnException(LibraryCall call) {
    Object result = call.execute();
    if (call.arguments().stream().noneMatch(machine.heap()::dependsOnInput)) {
      return ConcolicValue.of(result);
    }
    machine.heap().markDependent(result);
    if (call.is("printStackTrace/2") && machine.escapes().isConfined(call.get(1).nonNull())) {
      machine.gap("an exception's message is not followed");
    }
    return result instanceof String || (result == null && call.result() == String.class)
        ? machine.unfollowed(String.valueOf(result), "an exception's message is not followed")
        : ConcolicValue.of(result);
  }

  private ConcolicValue constantNamed(LibraryCall call) {
    for (Object constant : ((Class<?>) call.get(0).nonNull()).getEnumConstants()) {
      if (machine.decide(Conditions.equal(call.term(1), Terms.of(((Enum<?>) constant).name())))) {
        return ConcolicValue.of(constant);
      }
    }
    throw new ProgramException(new IllegalArgumentException());
  }

  private @Nullable ConcolicValue ofAnEnum(LibraryCall call) {
    if (call.count() == 1) {
      return machine
          .selector()
          .overConstants(
              call.get(0),
              "%s." + call.name() + "()",
              each -> ConcolicValue.of(InterpreterReflection.call(call.member(), List.of(each))));
    }
    return call.name().equals("compareTo")
        ? machine.value(Terms.subtract(ordinal(call.get(0)), ordinal(call.get(1))))
        : null;
  }

  @SuppressWarnings("EnumOrdinal") // it is what compareTo goes by
  private Term ordinal(ConcolicValue constant) {
    return machine
        .selector()
        .overConstants(constant, "%s.ordinal()", each -> ConcolicValue.of(each.ordinal()))
        .term();
  }

  Term equal(ConcolicValue a, ConcolicValue b) {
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
          Conditions.and(same, UsualConditions.areNoOppositeZeros(a.term(), b.term())),
          Conditions.and(Conditions.isNaN(a.term()), Conditions.isNaN(b.term())));
    }
    if (a.sort() != Sort.DECIMAL) {
      return same;
    }
    Term sameScale = Conditions.equal(DecimalScales.of(a.term()), DecimalScales.of(b.term()));
    return Conditions.and(same, sameScale);
  }
}
