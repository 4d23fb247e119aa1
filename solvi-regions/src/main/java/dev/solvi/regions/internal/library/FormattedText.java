package dev.solvi.regions.internal.library;

import dev.solvi.internal.bind.Types;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.InterpreterReflection;
import dev.solvi.regions.internal.machine.LibraryCall;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A text from {@code format} or from the JDK's {@code toString}. It has no term, which does no harm
 * in a log or a message. Whether making it throws is followed all the same.
 */
final class FormattedText {
  private static final Method TO_STRING = JdkModels.method(Object.class, "toString");
  private static final Pattern OF_A_CODE_POINT = Pattern.compile("%[\\d$<-]*[cC]");

  private final SymbolicMachine machine;
  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());

  FormattedText(SymbolicMachine machine) {
    this.machine = machine;
  }

  ConcolicValue of(LibraryCall call) {
    if (!call.is("toString/1")) {
      ConcolicValue format = call.get(call.count() - 2);
      if (format.isSymbolic()) {
        machine.gap("the format of " + call + " depends on the input, and may be invalid");
      } else if (OF_A_CODE_POINT.matcher((String) format.nonNull()).find()) {
        machine.gap("whether the %c of " + call + " gets a valid character is not followed");
      }
    }
    List<?> arguments = call.arguments().stream().map(machine.heap()::export).toList();
    call.arguments().forEach(this::followToString);
    String text = String.valueOf(InterpreterReflection.call(call.member(), arguments));
    return machine.unfollowed(text, call + " has no model");
  }

  /** Interprets each {@code toString} of the project that the JDK is about to call. */
  private void followToString(ConcolicValue value) {
    if (value.isNull() || value.isScalar() || !seen.add(value.nonNull())) {
      return;
    }
    Object object = value.nonNull();
    Class<?> owner = machine.program().dispatch(object.getClass(), TO_STRING).getDeclaringClass();
    if (Types.isPlatform(owner)) {
      partsOf(object).map(machine.heap()::imported).forEach(this::followToString);
    } else if (machine.program().isOwn(owner) && machine.heap().dependsOnInput(value)) {
      var unused = machine.invoke(TO_STRING, List.of(value));
    }
  }

  private static Stream<?> partsOf(Object holder) {
    if (holder instanceof Object[] array) {
      return Stream.of(array);
    } else if (holder instanceof Map<?, ?> map) {
      return map.entrySet().stream();
    } else if (holder instanceof Map.Entry<?, ?> entry) {
      return Stream.of(entry.getKey(), entry.getValue());
    } else if (holder instanceof Optional<?> optional) {
      return optional.stream();
    }
    return holder instanceof Collection<?> items ? items.stream() : Stream.empty();
  }
}
