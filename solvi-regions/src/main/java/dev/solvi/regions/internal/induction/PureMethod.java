package dev.solvi.regions.internal.induction;

import dev.solvi.regions.internal.machine.InterpreterAbort;
import dev.solvi.regions.internal.machine.ProgramCode;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;

/**
 * A method that, with all that it reaches, changes nothing and computes its outcome from its
 * arguments and some fields alone.
 *
 * @param text equal for methods that do the same, whatever their names, places and lines
 * @param fields the static ones and those of its receiver that it reads, in the text's order
 */
record PureMethod(List<String> text, List<Field> fields, boolean isRecursive) {

  /** Takes the class of the receiver, or for a static method any class. */
  static Optional<PureMethod> of(ProgramCode program, Method method, Class<?> receiver) {
    try {
      return Optional.of(new PureMethodReader(program, receiver).read(method));
    } catch (InterpreterAbort | LinkageError impure) {
      return Optional.empty();
    }
  }
}
