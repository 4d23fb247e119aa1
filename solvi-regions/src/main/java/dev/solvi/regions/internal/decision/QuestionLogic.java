package dev.solvi.regions.internal.decision;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.Check;
import dev.solvi.DecisionSystem;
import dev.solvi.Fact;
import dev.solvi.Outline;
import dev.solvi.Prepare;
import dev.solvi.engine.internal.model.AnswerWords;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bytecode.DeclaredParameters;
import dev.solvi.internal.diff.AnswerValue;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import dev.solvi.regions.internal.input.SymbolicInput;
import dev.solvi.regions.internal.input.SymbolicInputLocation;
import dev.solvi.regions.internal.input.SymbolicInputs;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Variable;
import java.lang.reflect.Method;
import java.time.Clock;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One question of a catalog: its hard checks, its rule, and the facts that they read. */
final class QuestionLogic implements DecisionLogic {
  /** A parameter of a part, and the fact or the input that it gets. */
  record Dependency(String name, JavaType type, boolean optional) {}

  final Outline outline;
  final Map<String, Method> parts;
  final Map<String, SymbolicInput> inputs = new LinkedHashMap<>();
  final Map<String, SymbolicInput> externals = new LinkedHashMap<>();
  private final String system;
  private final String question;
  private final Map<String, List<Dependency>> dependencies = new LinkedHashMap<>();
  private final Map<String, JavaType> types = new LinkedHashMap<>();
  private final SymbolicInputs factory;
  private final List<Query> cases;

  QuestionLogic(DecisionSystem system, String question, SymbolicInputs factory, List<Query> cases) {
    this.system = system.name();
    this.outline = system.outline();
    this.parts = outline.parts();
    this.question = question;
    this.factory = factory;
    this.cases = cases.stream().filter(this::isAskedBy).toList();
    outline.hardChecks(question).forEach(this::include);
    include(question);
  }

  private boolean isAskedBy(Query query) {
    return query.questions().isEmpty() || Names.match(question, query.questions()) != null;
  }

  private void include(String part) {
    if (dependencies.containsKey(part)) {
      return;
    }
    Method method = requireNonNull(parts.get(part));
    List<String> names = DeclaredParameters.names(method).orElseThrow();
    var all = new ArrayList<Dependency>();
    dependencies.put(part, all);
    for (int i = 0; i < names.size(); i++) {
      JavaType type =
          Types.of(method.getGenericParameterTypes()[i], method, outline.catalog().getClass());
      String fact = Names.match(names.get(i), parts.keySet());
      String input = requireNonNullElse(Names.match(names.get(i), inputs.keySet()), names.get(i));
      String name = fact != null && isAFact(fact) && !fact.equals(part) ? fact : input;
      boolean nullable = !type.isPrimitive() && DeclaredParameters.isNullable(method, i);
      var dependency = new Dependency(name, type, nullable || Types.isOptional(type));
      all.add(dependency);
      if (isComputed(dependency)) {
        include(dependency.name());
      } else if (!type.hasRawClass(Clock.class)) {
        addInput(inputs, dependency, Query::state);
      }
    }
    if (outline.externalFacts().containsKey(part)) {
      JavaType type = Types.of(method.getGenericReturnType(), method, outline.catalog().getClass());
      addInput(externals, new Dependency(part, type, Types.isOptional(type)), Query::given);
    }
  }

  private boolean isAFact(String part) {
    Method method = parts.get(part);
    return method != null
        && (method.isAnnotationPresent(Fact.class) || method.isAnnotationPresent(Check.class));
  }

  boolean isComputed(Dependency dependency) {
    return isAFact(dependency.name()) && !outline.inputs().containsKey(dependency.name());
  }

  private void addInput(
      Map<String, SymbolicInput> into, Dependency dependency, Function<Query, JsonNode> source) {
    // A case that lacks an external fact says nothing of its values.
    String name = dependency.name();
    List<JsonNode> samples =
        cases.stream()
            .map(source)
            .filter(
                object ->
                    !isAFact(name) || !SymbolicInputLocation.member(object, name).isMissingNode())
            .toList();
    SymbolicInputLocation place = SymbolicInputLocation.whole(samples).member(name);
    into.computeIfAbsent(
        name, unused -> factory.ofACatalog(place, dependency.type(), dependency.optional()));
    types.putIfAbsent(name, Types.withoutOptional(dependency.type()));
  }

  /** Whether any part runs without a fact that it asks for. */
  boolean hasOptionalFacts() {
    return dependencies.values().stream()
        .flatMap(List::stream)
        .anyMatch(each -> each.optional() && isComputed(each));
  }

  List<Dependency> dependenciesOf(String part) {
    return requireNonNull(dependencies.get(part));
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
            dependencies.keySet().stream().map(part -> requireNonNull(parts.get(part))),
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
    var names = new HashMap<String, List<String>>();
    dependencies.forEach(
        (part, all) -> names.put(part, all.stream().map(Dependency::name).toList()));
    return names;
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
  public SymbolicResult follow(
      SymbolicMachine machine, Clock clock, Predicate<Function<String, ConcolicValue>> admitted) {
    return new QuestionInterpreter(this, machine, clock).result(admitted);
  }

  @Override
  public Query query(Assignment input, @Nullable ZonedDateTime clock) {
    JsonNode given = SymbolicInput.jsonOf(externals, input);
    return new Query(SymbolicInput.jsonOf(inputs, input), List.of(question), clock, given);
  }

  @Override
  public boolean read(Query query, Map<Variable, Object> values) {
    return isAskedBy(query)
        && SymbolicInput.readAll(inputs, query.state(), values)
        && externals.entrySet().stream()
            .allMatch(
                each ->
                    each.getValue()
                            .read(
                                SymbolicInputLocation.member(query.given(), each.getKey()), values)
                        || !query.given().has(each.getKey()));
  }

  @Override
  public ConcreteResult answerIn(Outcome reply) {
    AnswerValue answer = requireNonNull(reply.answers().get(question));
    return new ConcreteResult.Answered(AnswerWords.inFiles(answer), answer.status(), Json.object());
  }
}
