package dev.solvi.regions.internal.library;

import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.InterpreterAbort;
import dev.solvi.regions.internal.machine.LibraryCall;
import dev.solvi.regions.internal.machine.ProgramException;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Sort;
import java.util.IdentityHashMap;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Constant regular expressions on texts that depend on the input. */
final class PatternModel implements LibraryModel {
  private final SymbolicMachine machine;
  private final IdentityHashMap<Object, SymbolicMatcher> matchers = new IdentityHashMap<>();

  PatternModel(SymbolicMachine machine) {
    this.machine = machine;
  }

  @Override
  public @Nullable ConcolicValue apply(LibraryCall call) {
    SymbolicMatcher known = call.hasReceiver() ? matchers.get(call.get(0).nonNull()) : null;
    if (known != null) {
      ConcolicValue result =
          call.name().equals("pattern") ? ConcolicValue.of(call.execute()) : known.apply(call);
      if (result == null) {
        // The real matcher has not moved, so it cannot take over.
        throw new InterpreterAbort(call + " has no model");
      }
      return result;
    }
    if (call.is("Pattern.matcher") && call.get(1).sort() == Sort.TEXT) {
      Object matcher = call.execute();
      machine.heap().markDependent(matcher);
      matchers.put(
          matcher, new SymbolicMatcher(machine, (Pattern) call.get(0).nonNull(), call.term(1)));
      return ConcolicValue.of(matcher);
    }
    if (call.is("Pattern.matches")
        && call.get(1).sort() == Sort.TEXT
        && !call.get(0).isSymbolic()) {
      return matcher(call.get(0), call.get(1)).next("matches");
    }
    if (!call.concerns(String.class) || call.count() < 2 || call.get(1).isSymbolic()) {
      return null;
    }
    return switch (call.form()) {
      case "matches/2" -> matcher(call.get(1), call.get(0)).next("matches");
      case "replaceAll/3", "replaceFirst/3" ->
          matcher(call.get(1), call.get(0)).replace(call.name(), call.get(2));
      default -> null;
    };
  }

  private SymbolicMatcher matcher(ConcolicValue regex, ConcolicValue text) {
    try {
      return new SymbolicMatcher(machine, Pattern.compile((String) regex.nonNull()), text.term());
    } catch (PatternSyntaxException e) {
      throw new ProgramException(e);
    }
  }
}
