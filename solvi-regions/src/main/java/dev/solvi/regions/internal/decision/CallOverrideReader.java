package dev.solvi.regions.internal.decision;

import static java.util.stream.Collectors.toSet;

import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.protocol.SolverRequest;
import dev.solvi.engine.internal.run.SubjectLoader;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.regions.internal.machine.ProgramCode;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the methods that {@code solvi.opaque} and {@code solvi.replace} name. */
record CallOverrideReader(SubjectLoader subjects) {
  ProgramCode.CallOverrides read(SolverRequest.Space space) {
    var replaced = new HashMap<Method, Method>();
    space.replaced().forEach(pair -> replaced.putAll(replacements(pair)));
    return new ProgramCode.CallOverrides(
        space.opaque().stream().flatMap(each -> methods("opaque", each).stream()).collect(toSet()),
        replaced);
  }

  private List<Method> methods(String parameter, String reference) {
    try {
      return subjects.methods(reference.strip());
    } catch (SubjectException e) {
      throw new GoalException("solvi." + parameter + ": " + e.getMessage());
    }
  }

  private Map<Method, Method> replacements(String pair) {
    String[] sides = pair.split("=", -1);
    if (sides.length != 2) {
      throw new GoalException(
          "solvi.replace has \"" + pair + "\"; write com.acme.Risk#score=com.acme.Rough#score");
    }
    var found = new HashMap<Method, Method>();
    for (Method original : methods("replace", sides[0])) {
      methods("replace", sides[1]).stream()
          .filter(
              other ->
                  Modifier.isStatic(other.getModifiers())
                      && !other.equals(original)
                      && Arrays.equals(other.getParameterTypes(), original.getParameterTypes())
                      && other.getReturnType() == original.getReturnType())
          .forEach(other -> found.put(original, other));
    }
    if (found.isEmpty()) {
      throw new GoalException(
          "solvi.replace: %s must be a static method with the parameters and the result of %s"
              .formatted(sides[1], sides[0]));
    }
    return found;
  }
}
