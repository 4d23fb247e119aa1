package dev.solvi.regions.internal.decision;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.subject.MethodDetails;
import dev.solvi.internal.bind.BeanProperties;
import dev.solvi.internal.bind.BindException;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.bind.Optionals;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bytecode.MethodParameters;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import dev.solvi.regions.internal.input.Domain;
import dev.solvi.regions.internal.input.Place;
import dev.solvi.regions.internal.input.Slot;
import dev.solvi.regions.internal.input.Slots;
import dev.solvi.regions.internal.machine.Machine;
import dev.solvi.regions.internal.machine.Reflection;
import dev.solvi.regions.internal.machine.Thrown;
import dev.solvi.regions.internal.machine.Value;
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
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One overload of a method. */
public final class MethodLogic implements Logic {
  private final MethodDetails anatomy;
  private final List<String> names;
  private final Map<String, Slot> slots = new LinkedHashMap<>();

  /** Takes the parameters' names in the domain, which another build may have renamed. */
  MethodLogic(MethodDetails anatomy, List<String> names, Domain domain, List<Query> cases) {
    this.anatomy = anatomy;
    this.names = names;
    List<JsonNode> states =
        cases.stream().map(query -> unwrapped(query.state())).filter(this::suits).toList();
    for (MethodDetails.Argument argument : anatomy.arguments()) {
      Place place =
          anatomy.whole()
              ? Place.whole(states)
              : Place.whole(states).member(names.get(slots.size()));
      slots.put(
          argument.name(),
          new Slots(domain)
              .of(
                  anatomy.whole()
                          && Modifier.isAbstract(argument.type().getRawClass().getModifiers())
                      ? place.called(argument.name())
                      : place,
                  argument.type(),
                  MethodParameters.isNullable(anatomy.method(), argument.position())));
    }
  }

  /** A state may wrap a lone record in the parameter's name. */
  private JsonNode unwrapped(JsonNode state) {
    if (!anatomy.whole()) {
      return state;
    }
    MethodDetails.Argument lone = anatomy.arguments().get(0);
    JsonNode inside = Place.member(state, lone.name());
    return inside.isObject() && Names.match(lone.name(), BeanProperties.keys(lone.type())) == null
        ? inside
        : state;
  }

  /** A state that lacks a primitive is meant for another overload. */
  private boolean suits(JsonNode state) {
    return anatomy.arguments().stream()
        .noneMatch(
            each -> each.type().isPrimitive() && Place.member(state, each.name()).isMissingNode());
  }

  public MethodDetails anatomy() {
    return anatomy;
  }

  /** Returns each parameter's slot but a clock's. */
  public Map<String, Slot> slots() {
    return slots;
  }

  /** Really calls the method, and returns its result as it is. */
  @Nullable Object call(Assignment input, Clock clock) {
    var arguments =
        new ArrayList<@Nullable Object>(
            Collections.nCopies(anatomy.method().getParameterCount(), clock));
    for (MethodDetails.Argument each : anatomy.arguments()) {
      JsonNode json = requireNonNull(slots.get(each.name())).json(input);
      arguments.set(
          each.position(),
          Optionals.wrap(
              json.isNull()
                  ? null
                  : Binder.standard().reader(Types.withoutOptional(each.type())).read(json),
              each.type().getRawClass()));
    }
    if (!Modifier.isStatic(anatomy.method().getModifiers())) {
      arguments.add(0, anatomy.receiver());
    }
    return Reflection.call(anatomy.method(), arguments);
  }

  @Override
  public String name() {
    return anatomy.spec().name().reference();
  }

  @Override
  public String question() {
    return anatomy.method().getName();
  }

  @Override
  public List<Method> roots() {
    return List.of(anatomy.method());
  }

  @Override
  public Object wiring() {
    return names;
  }

  @Override
  public boolean takesAClock() {
    return slots.size() < anatomy.method().getParameterCount();
  }

  @Override
  public Map<String, JavaType> parameters() {
    return anatomy.arguments().stream()
        .collect(toMap(MethodDetails.Argument::name, MethodDetails.Argument::type));
  }

  @Override
  public Result follow(Machine machine, Clock clock, Predicate<Function<String, Value>> admitted) {
    var values = new HashMap<String, Value>();
    try {
      slots.forEach((name, slot) -> values.put(name, slot.open(machine)));
    } catch (Thrown refusal) {
      return Result.None.REFUSED;
    }
    if (!admitted.test(name -> requireNonNull(values.get(name)))) {
      return Result.None.EXCLUDED;
    }
    Method method = anatomy.method();
    var arguments =
        new ArrayList<>(Collections.nCopies(method.getParameterCount(), Value.of(clock)));
    anatomy
        .arguments()
        .forEach(each -> arguments.set(each.position(), requireNonNull(values.get(each.name()))));
    if (!Modifier.isStatic(method.getModifiers())) {
      arguments.add(0, Value.of(anatomy.receiver()));
    }
    Value returned;
    try {
      returned = machine.invoke(method, arguments);
    } catch (Thrown thrown) {
      return new Result.Threw(thrown.exception().getClass().getName());
    }
    return new ResultReader(machine).read(returned);
  }

  @Override
  public Query query(Assignment input, @Nullable ZonedDateTime clock) {
    ObjectNode state = Json.object();
    anatomy
        .arguments()
        .forEach(
            each ->
                state.set(
                    each.name(),
                    respelt(requireNonNull(slots.get(each.name())).json(input), each.type())));
    JsonNode lone = anatomy.whole() ? state.elements().next() : state;
    return new Query(lone.isObject() ? lone : state, List.of(), clock, Json.object());
  }

  /** The user's own mapper reads what it writes, however it names things. */
  private JsonNode respelt(JsonNode json, JavaType type) {
    try {
      return anatomy.spec().mapper() == null || json.isNull()
          ? json
          : anatomy
              .binder()
              .write(Binder.standard().reader(Types.withoutOptional(type)).read(json));
    } catch (BindException refused) {
      return json;
    }
  }

  @Override
  public boolean read(Query query, Map<Variable, Object> values) {
    JsonNode state = unwrapped(query.state());
    return slots.entrySet().stream()
        .allMatch(
            slot ->
                slot.getValue()
                    .read(anatomy.whole() ? state : Place.member(state, slot.getKey()), values));
  }

  @Override
  public Outcome.Ruling rulingIn(Outcome.Answered reply) {
    return reply.whole().values().iterator().next();
  }
}
