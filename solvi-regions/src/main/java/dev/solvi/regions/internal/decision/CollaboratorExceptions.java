package dev.solvi.regions.internal.decision;

import dev.solvi.internal.calls.RecordedException;
import dev.solvi.internal.calls.WatchedMethod;
import dev.solvi.regions.internal.input.SymbolicInputDomain;
import dev.solvi.regions.internal.input.SymbolicInputLocation;
import dev.solvi.regions.internal.machine.InterpreterAbort;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Terms;
import dev.solvi.regions.internal.term.Variable;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Has a call to a collaborator throw what the code around it catches, and what it does not. */
record CollaboratorExceptions(
    SymbolicMachine machine, SymbolicInputDomain domain, ClassLoader loader) {
  /** Returns, by the class of each exception that a call may throw, whether it does. */
  Map<String, Variable> of(
      WatchedMethod method, boolean givesAFuture, SymbolicInputLocation place) {
    var possible = new ArrayList<>(List.of(method.method().getExceptionTypes()));
    possible.add(RuntimeException.class);
    var caught = new ArrayList<String>();
    for (Class<?> handled : givesAFuture ? List.<Class<?>>of() : machine.calls().caughtHere()) {
      for (Class<?> type : possible) {
        Class<?> narrower = type.isAssignableFrom(handled) ? handled : type;
        if (handled.isAssignableFrom(narrower) && Modifier.isAbstract(narrower.getModifiers())) {
          domain.leaveOutFailure(
              method.name(), "a " + narrower.getSimpleName() + ", which is abstract");
        } else if (handled.isAssignableFrom(narrower)) {
          caught.add(narrower.getName());
        }
      }
    }
    var flags = new LinkedHashMap<String, Variable>();
    domain
        .answers()
        .exceptionsOf(method.name(), caught)
        .forEach(type -> flags.put(type, domain.throwing(place, type)));
    if (givesAFuture) {
      domain.leaveOutFailure(method.name(), "a future that fails");
      return flags;
    }
    // Only a handler can tell an Error from an exception, be it one of the other build's.
    if (domain.answers().isEverInsideATry(method.name(), machine.calls().isInsideATry())) {
      possible.add(Error.class);
    }
    for (Class<?> type : possible) {
      if (!flags.containsKey(type.getName()) && !Modifier.isAbstract(type.getModifiers())) {
        domain.throwingUncaught(place, type).ifPresent(flag -> flags.put(type.getName(), flag));
      }
    }
    return flags;
  }

  /** Branches on each of them, and throws the first that the input has. */
  void throwAny(Map<String, Variable> exceptions) {
    exceptions.forEach(
        (type, thrown) ->
            machine.require(Conditions.not(Terms.of(thrown)), () -> exception(type, thrown)));
  }

  /** The exception is blank, so it is a gap if a handler goes by its message or its fields. */
  private Throwable exception(String type, Variable thrown) {
    try {
      Throwable blank = RecordedException.blank(type, loader);
      if (!thrown.role().isUnusual()) {
        machine.heap().markDependent(blank);
      }
      return blank;
    } catch (ReflectiveOperationException e) {
      throw new InterpreterAbort("one of the builds has no " + type);
    }
  }
}
