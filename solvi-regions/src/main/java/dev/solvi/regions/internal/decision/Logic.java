package dev.solvi.regions.internal.decision;

import com.fasterxml.jackson.databind.JavaType;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.regions.internal.machine.Machine;
import dev.solvi.regions.internal.machine.Value;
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

/** What differs between a method and a catalog's question. */
public interface Logic {
  /** Returns {@code Class#method}, or {@code catalog.question}. */
  String name();

  /** Returns the name under which a case expects the answer. */
  String question();

  /** Returns the methods that the decision starts from. */
  List<Method> roots();

  /**
   * Returns what ties the parts together besides their code, to be compared with another build's.
   */
  Object wiring();

  boolean takesAClock();

  /** Returns what a precondition can speak of, each with its Java type. */
  Map<String, JavaType> parameters();

  /**
   * Interprets the decision.
   *
   * @param admitted says, from the values of parameters, whether the input is wanted
   */
  Result follow(Machine machine, Clock clock, Predicate<Function<String, Value>> admitted);

  Query query(Assignment input, @Nullable ZonedDateTime clock);

  /**
   * Adds what a case says of the variables, or returns false if it is no input of this decision.
   */
  boolean read(Query query, Map<Variable, Object> values);

  /** Returns the ruling among a reply's that this decision is about. */
  Outcome.Ruling rulingIn(Outcome.Answered reply);
}
