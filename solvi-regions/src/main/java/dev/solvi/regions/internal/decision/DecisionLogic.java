package dev.solvi.regions.internal.decision;

import com.fasterxml.jackson.databind.JavaType;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Variable;
import java.lang.reflect.Method;
import java.time.Clock;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What differs between a method and a catalog's question: their inputs, and how they are run. */
public interface DecisionLogic {
  /** Returns {@code Class#method}, or {@code catalog.question}. */
  String name();

  /** Returns the name under which a case expects the answer. */
  String question();

  /** Returns the methods that the decision starts from. */
  List<Method> roots();

  /** Returns how parameters are bound by name, which a comparison of bytecode does not show. */
  Object wiring();

  boolean takesAClock();

  /** Returns the variables that a precondition may use, with their types. */
  Map<String, JavaType> parameters();

  /**
   * Interprets the decision.
   *
   * @param admitted says, from the values of parameters, whether the input is wanted
   */
  SymbolicResult follow(
      SymbolicMachine machine, Clock clock, Predicate<Function<String, ConcolicValue>> admitted);

  Query query(Assignment input, @Nullable ZonedDateTime clock);

  /**
   * Adds a case's values for the variables, or returns false if it is no input of this decision.
   */
  boolean read(Query query, Map<Variable, Object> values);

  /** Selects this decision's answer from a reply. */
  ConcreteResult answerIn(Outcome reply);
}
