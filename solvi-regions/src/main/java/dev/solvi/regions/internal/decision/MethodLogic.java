package dev.solvi.regions.internal.decision;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.subject.JavaCodeMethod;
import dev.solvi.engine.internal.subject.JavaCodeMethod.Argument;
import dev.solvi.internal.bind.BeanProperties;
import dev.solvi.internal.bind.BindException;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.bind.Optionals;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bytecode.DeclaredParameters;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import dev.solvi.regions.internal.input.SymbolicInput;
import dev.solvi.regions.internal.input.SymbolicInputLocation;
import dev.solvi.regions.internal.input.SymbolicInputs;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.LibraryCall;
import dev.solvi.regions.internal.machine.ProgramException;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Variable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.time.Clock;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The inputs and the interpretation of one overload of a method. */
public final class MethodLogic implements DecisionLogic {
  private final JavaCodeMethod details;
  private final List<String> names;
  private final SymbolicInputs factory;
  private final Map<String, SymbolicInput> inputs = new LinkedHashMap<>();

  /**
   * Takes the parameters' names in the shared domain, since another build may have renamed them.
   */
  MethodLogic(
      JavaCodeMethod details, List<String> names, SymbolicInputs factory, List<Query> cases) {
    this.details = details;
    this.names = names;
    this.factory = factory;
    List<JsonNode> states =
        cases.stream().map(query -> unwrapped(query.state())).filter(this::suits).toList();
    for (Argument argument : details.arguments()) {
      SymbolicInputLocation place =
          details.whole()
              ? SymbolicInputLocation.whole(states)
              : SymbolicInputLocation.whole(states).member(names.get(inputs.size()));
      Class<?> declared = argument.type().getRawClass();
      if (details.whole()
          && (Modifier.isAbstract(declared.getModifiers())
              || factory.subclasses().of(declared).variesFrom(declared))) {
        place = place.called(argument.name());
      }
      boolean nullable = DeclaredParameters.isNullable(details.method(), argument.position());
      inputs.put(argument.name(), factory.of(place, argument.type(), nullable));
    }
  }

  /** A state may wrap a lone record in the parameter's name. */
  private JsonNode unwrapped(JsonNode state) {
    if (!details.whole()) {
      return state;
    }
    Argument lone = details.arguments().get(0);
    JsonNode inside = SymbolicInputLocation.member(state, lone.name());
    return inside.isObject() && Names.match(lone.name(), BeanProperties.keys(lone.type())) == null
        ? inside
        : state;
  }

  /** A state that lacks a primitive is meant for another overload. */
  private boolean suits(JsonNode state) {
    return details.arguments().stream()
        .noneMatch(
            each ->
                each.type().isPrimitive()
                    && SymbolicInputLocation.member(state, each.name()).isMissingNode());
  }

  public JavaCodeMethod details() {
    return details;
  }

  /** Returns the input for each parameter that is not a clock. */
  public Map<String, SymbolicInput> inputs() {
    return inputs;
  }

  /** Returns the arguments in their order: the clock, and what a function makes of each other. */
  public <T> List<T> arguments(T clock, BiFunction<Argument, SymbolicInput, T> argument) {
    var all = new ArrayList<>(Collections.nCopies(details.method().getParameterCount(), clock));
    for (Argument each : details.arguments()) {
      all.set(each.position(), argument.apply(each, requireNonNull(inputs.get(each.name()))));
    }
    return all;
  }

  private List<ConcolicValue> withReceiver(List<ConcolicValue> arguments) {
    return Modifier.isStatic(details.method().getModifiers())
        ? arguments
        : Stream.concat(Stream.of(ConcolicValue.of(details.receiver())), arguments.stream())
            .toList();
  }

  /** Executes the method on arguments of its own. */
  JavaOutcome call(Assignment input, Clock clock) {
    List<ConcolicValue> arguments =
        arguments(
            ConcolicValue.of(clock),
            (each, symbolic) -> {
              Object content = SymbolicInput.bind(symbolic.json(input), each.type());
              return ConcolicValue.of(Optionals.wrap(content, each.type().getRawClass()));
            });
    return JavaOutcome.of(new LibraryCall(details.method(), withReceiver(arguments)), arguments);
  }

  SymbolicInputs factory() {
    return factory;
  }

  /** Whether the receiver holds stand-ins. */
  public boolean hasCollaborators() {
    return details.calls().collaborators().hasStandIns();
  }

  /** Whether any argument could be changed, as far as its type tells. */
  public boolean mayChangeArguments() {
    return !details.arguments().stream().map(Argument::type).allMatch(Types::isImmutable);
  }

  @Override
  public String name() {
    return details.spec().name().reference();
  }

  @Override
  public String question() {
    return details.method().getName();
  }

  @Override
  public List<Method> roots() {
    return List.of(details.method());
  }

  @Override
  public Object wiring() {
    return names;
  }

  @Override
  public boolean takesAClock() {
    return inputs.size() < details.method().getParameterCount();
  }

  @Override
  public Map<String, JavaType> parameters() {
    return details.arguments().stream().collect(toMap(Argument::name, Argument::type));
  }

  @Override
  public SymbolicResult follow(
      SymbolicMachine machine, Clock clock, Predicate<Function<String, ConcolicValue>> admitted) {
    var values = new HashMap<String, ConcolicValue>();
    try {
      inputs.forEach((name, symbolic) -> values.put(name, symbolic.build(machine)));
    } catch (ProgramException refusal) {
      return SymbolicResult.None.REFUSED;
    }
    if (!admitted.test(name -> requireNonNull(values.get(name)))) {
      return SymbolicResult.None.EXCLUDED;
    }
    List<ConcolicValue> arguments =
        arguments(
            ConcolicValue.of(clock), (each, unused) -> requireNonNull(values.get(each.name())));
    return new SymbolicOutcomeReader(machine, details)
        .of(() -> machine.invoke(details.method(), withReceiver(arguments)));
  }

  @Override
  public Query query(Assignment input, @Nullable ZonedDateTime clock) {
    ObjectNode state = Json.object();
    for (Argument each : details.arguments()) {
      JsonNode json = requireNonNull(inputs.get(each.name())).json(input);
      state.set(each.name(), inMapperFormat(json, each.type()));
    }
    JsonNode lone = details.whole() ? state.elements().next() : state;
    return new Query(lone.isObject() ? lone : state, List.of(), clock, Json.object());
  }

  /** Rewrites a value with the user's mapper, whose property names may differ from the standard. */
  private JsonNode inMapperFormat(JsonNode json, JavaType type) {
    try {
      return details.spec().mapper() == null || json.isNull()
          ? json
          : details
              .binder()
              .write(
                  SymbolicInput.bind(json, type),
                  Types.withoutOptional(type),
                  Binder.Use.COMPARISON);
    } catch (BindException refused) {
      return json;
    }
  }

  @Override
  public boolean read(Query query, Map<Variable, Object> values) {
    JsonNode state = unwrapped(query.state());
    return details.whole()
        ? inputs.values().iterator().next().read(state, values)
        : SymbolicInput.readAll(inputs, state, values);
  }

  @Override
  public ConcreteResult answerIn(Outcome reply) {
    AnswerValue answer = reply.whole().values().iterator().next();
    return new ConcreteResult.Answered(
        answer.value(), answer.status(), ConcreteResult.detailsOf(reply));
  }
}
