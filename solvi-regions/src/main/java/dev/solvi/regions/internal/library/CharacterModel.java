package dev.solvi.regions.internal.library;

import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.LibraryCall;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.PureFunction;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Terms;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The tests and conversions of {@code Character}. The solver gets each as a table. */
record CharacterModel(SymbolicMachine machine) implements LibraryModel {
  /** Each takes any int, and gives for a char what the overload for chars does. */
  private static final Map<String, IntFunction<Object>> FUNCTIONS =
      Map.ofEntries(
          Map.entry("isDigit", Character::isDigit),
          Map.entry("isLetter", Character::isLetter),
          Map.entry("isLetterOrDigit", Character::isLetterOrDigit),
          Map.entry("isAlphabetic", Character::isAlphabetic),
          Map.entry("isUpperCase", Character::isUpperCase),
          Map.entry("isLowerCase", Character::isLowerCase),
          Map.entry("isWhitespace", Character::isWhitespace),
          Map.entry("isSpaceChar", Character::isSpaceChar),
          Map.entry("isISOControl", Character::isISOControl),
          Map.entry("isJavaIdentifierStart", Character::isJavaIdentifierStart),
          Map.entry("isJavaIdentifierPart", Character::isJavaIdentifierPart),
          Map.entry("getNumericValue", Character::getNumericValue),
          Map.entry("toUpperCase", Character::toUpperCase),
          Map.entry("toLowerCase", Character::toLowerCase));

  @Override
  public @Nullable ConcolicValue apply(LibraryCall call) {
    if (call.owner() != Character.class || call.hasReceiver()) {
      return null;
    }
    IntFunction<Object> body = FUNCTIONS.get(call.name());
    String arguments = "(%s)";
    if (call.is("digit/2") && !call.get(1).isSymbolic()) {
      int radix = (Integer) call.get(1).nonNull();
      body = code -> Character.digit(code, radix);
      arguments = "(%s, " + radix + ")";
    }
    return body == null ? null : tabulated(call, call.qualifiedName() + arguments, body);
  }

  private ConcolicValue tabulated(LibraryCall call, String format, IntFunction<Object> body) {
    PureFunction function =
        PureFunction.of(List.of(format), format, codes -> body.apply((Integer) codes.get(0)))
            .obeying(PureFunction.Law.OF_A_CHARACTER);
    return machine.value(Terms.call(function, Sort.of(call.result()), call.term(0)), call.result());
  }
}
