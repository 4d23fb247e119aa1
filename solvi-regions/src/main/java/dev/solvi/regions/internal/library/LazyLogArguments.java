package dev.solvi.regions.internal.library;

import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.InterpretedLambda;
import dev.solvi.regions.internal.machine.LibraryCall;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import java.lang.reflect.Method;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Runs the suppliers that a logger is given, since they may throw or change something. Levels below
 * {@code INFO} count as turned off, as they are in a build and usually in production.
 */
final class LazyLogArguments {
  private static final Pattern TURNED_OFF =
      Pattern.compile("(?i)trace\\w*|debug|config|fine(r|st)?|all");

  private LazyLogArguments() {}

  static void run(SymbolicMachine machine, LibraryCall call) {
    if (isTurnedOff(call)) {
      return;
    }
    for (int i = call.hasReceiver() ? 1 : 0; i < call.count(); i++) {
      Class<?> type = call.parameter(i);
      Class<?> element = type.isArray() ? type.getComponentType() : type;
      if (element.getSimpleName().endsWith("Supplier") && !call.get(i).isNull()) {
        Object given = call.get(i).nonNull();
        for (Object supplier : given instanceof Object[] all ? all : new Object[] {given}) {
          if (supplier != null) {
            var unused = machine.invoke(getter(element), List.of(ConcolicValue.of(supplier)));
          }
        }
      }
    }
  }

  private static boolean isTurnedOff(LibraryCall call) {
    return TURNED_OFF.matcher(call.name()).matches()
        || (call.count() > 1
            && call.parameter(1).getSimpleName().equals("Level")
            && TURNED_OFF.matcher(String.valueOf(call.get(1).object())).matches());
  }

  private static Method getter(Class<?> supplier) {
    return Stream.of(supplier.getMethods())
        .filter(InterpretedLambda::isFunctionalMethod)
        .findFirst()
        .orElseThrow();
  }
}
