package dev.solvi.regions.internal.decision;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.solvi.Check;
import dev.solvi.DecisionSystem;
import dev.solvi.Fact;
import dev.solvi.Outline;
import dev.solvi.Prepare;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bytecode.MethodParameters;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import dev.solvi.regions.internal.input.Domain;
import dev.solvi.regions.internal.input.Place;
import dev.solvi.regions.internal.input.Slot;
import dev.solvi.regions.internal.input.Slots;
import dev.solvi.regions.internal.machine.Machine;
import dev.solvi.regions.internal.machine.Value;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Variable;
import java.lang.reflect.Method;
import java.time.Clock;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One question of a catalog: its hard checks, its rule, and the facts that they read. */
final class QuestionLogic implements Logic {
  /** A parameter of a part, and the fact or the input that it gets. */
  record Need(String name, JavaType type, boolean optional) {}

  final Outline outline;
  final Map<String, Method> parts;
  final Map<String, Slot> inputs = new LinkedHashMap<>();
  final Map<String, Slot> externals = new LinkedHashMap<>();
  private final String system;
  private final String question;
  private final Map<String, List<Need>> needs = new LinkedHashMap<>();
  private final Map<String, JavaType> types = new LinkedHashMap<>();
  private final Slots slots;
  private final List<Query> cases;

  QuestionLogic(DecisionSystem system, String question, Domain domain, List<Query> cases) {
    this.system = system.name();
    this.outline = system.outline();
    this.parts = outline.parts();
    this.question = question;
    this.slots = new Slots(domain);
    this.cases = cases.stream().filter(this::isAskedBy).toList();
    outline.hardChecks(question).forEach(this::include);
    include(question);
  }

  private boolean isAskedBy(Query query) {
    return query.questions().isEmpty() || Names.match(question, query.questions()) != null;
  }

  private void include(String part) {
    if (needs.containsKey(part)) {
      return;
    }
    Method method = requireNonNull(parts.get(part));
    List<String> names = MethodParameters.names(method).orElseThrow();
    var all = new ArrayList<Need>();
    needs.put(part, all);
    for (int i = 0; i < names.size(); i++) {
      JavaType type =
          Types.of(method.getGenericParameterTypes()[i], method, outline.catalog().getClass());
      String fact = Names.match(names.get(i), parts.keySet());
      var need =
          new Need(
              fact != null && isAFact(fact) && !fact.equals(part)
                  ? fact
                  : requireNonNullElse(Names.match(names.get(i), inputs.keySet()), names.get(i)),
              type,
              Types.isOptional(type)
                  || (!type.isPrimitive() && MethodParameters.isNullable(method, i)));
      all.add(need);
      if (isComputed(need)) {
        include(need.name());
      } else if (!type.hasRawClass(Clock.class)) {
        addInput(inputs, need, Query::state);
      }
    }
    if (outline.externalFacts().containsKey(part)) {
      JavaType type = Types.of(method.getGenericReturnType(), method, outline.catalog().getClass());
      addInput(externals, new Need(part, type, Types.isOptional(type)), Query::given);
    }
  }

  private boolean isAFact(String part) {
    Method method = parts.get(part);
    return method != null
        && (method.isAnnotationPresent(Fact.class) || method.isAnnotationPresent(Check.class));
  }

  boolean isComputed(Need need) {
    return isAFact(need.name()) && !outline.inputs().containsKey(need.name());
  }

  private void addInput(Map<String, Slot> into, Need need, Function<Query, JsonNode> source) {
    // A case that lacks an external fact says nothing of its values.
    List<JsonNode> samples =
        cases.stream()
            .map(source)
            .filter(
                object ->
                    !isAFact(need.name()) || !Place.member(object, need.name()).isMissingNode())
            .toList();
    into.computeIfAbsent(
        need.name(),
        name -> slots.ofACatalog(Place.whole(samples).member(name), need.type(), need.optional()));
    types.putIfAbsent(need.name(), Types.withoutOptional(need.type()));
  }

  List<Need> needsOf(String part) {
    return requireNonNull(needs.get(part));
  }

  @Override
  public String name() {
    return system + "." + question;
  }

  @Override
  public String question() {
    return question;
  }

  @Override
  public List<Method> roots() {
    return Stream.concat(
            needs.keySet().stream().map(part -> requireNonNull(parts.get(part))),
            preparation().stream())
        .toList();
  }

  Optional<Method> preparation() {
    return parts.values().stream()
        .filter(part -> part.isAnnotationPresent(Prepare.class))
        .findFirst();
  }

  @Override
  public Object wiring() {
    return needs.entrySet().stream()
        .collect(
            toMap(Map.Entry::getKey, part -> part.getValue().stream().map(Need::name).toList()));
  }

  @Override
  public boolean takesAClock() {
    return !outline.clockReaders().isEmpty();
  }

  @Override
  public Map<String, JavaType> parameters() {
    return types;
  }

  @Override
  public Result follow(Machine machine, Clock clock, Predicate<Function<String, Value>> admitted) {
    return new QuestionRun(this, machine, clock).result(admitted);
  }

  @Override
  public Query query(Assignment input, @Nullable ZonedDateTime clock) {
    ObjectNode state = Json.object();
    ObjectNode given = Json.object();
    inputs.forEach((name, slot) -> state.set(name, slot.json(input)));
    externals.forEach((name, slot) -> given.set(name, slot.json(input)));
    return new Query(state, List.of(question), clock, given);
  }

  @Override
  public boolean read(Query query, Map<Variable, Object> values) {
    return isAskedBy(query)
        && inputs.entrySet().stream()
            .allMatch(
                slot -> slot.getValue().read(Place.member(query.state(), slot.getKey()), values))
        && externals.entrySet().stream()
            .allMatch(
                slot ->
                    slot.getValue().read(Place.member(query.given(), slot.getKey()), values)
                        || !query.given().has(slot.getKey()));
  }

  @Override
  public Outcome.Ruling rulingIn(Outcome.Answered reply) {
    return requireNonNull(reply.answers().get(question));
  }
}
