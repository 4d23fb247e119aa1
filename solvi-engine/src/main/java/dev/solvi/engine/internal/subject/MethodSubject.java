package dev.solvi.engine.internal.subject;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.solvi.DecisionSystem;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.vary.Input;
import dev.solvi.internal.bind.BindException;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.bind.Optionals;
import dev.solvi.internal.bind.Shape;
import dev.solvi.internal.bytecode.CodeText;
import dev.solvi.internal.bytecode.Source;
import dev.solvi.internal.json.Json;
import dev.solvi.internal.json.Names;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.time.Clock;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An existing method as a subject. Among overloads, each state picks its own. */
final class MethodSubject implements Subject {
  private final MethodReference reference;
  private final @Nullable Object receiver;
  private final Binder binder;
  private final CaseClock clock;
  private final List<Overload> overloads;
  private @Nullable Set<String> literals;

  MethodSubject(
      MethodReference reference, @Nullable Object receiver, Binder binder, CaseClock clock) {
    this.reference = reference;
    this.receiver = receiver;
    this.binder = binder;
    this.clock = clock;
    // A private overload is an implementation detail of those that can be called.
    List<Method> visible =
        reference.methods().stream()
            .filter(method -> !Modifier.isPrivate(method.getModifiers()))
            .toList();
    this.overloads =
        (visible.isEmpty() ? reference.methods() : visible)
            .stream()
                .map(
                    method ->
                        new Overload(new Signature(method, reference.owner(), receiver), binder))
                .toList();
  }

  @Override
  public Reply ask(Query query) {
    if (!query.given().isEmpty()) {
      throw new SubjectException(
          "\"given\" is for a catalog's external facts; a method gets its stubs from \"instance\"");
    }
    Signature signature;
    @Nullable Object[] arguments;
    try {
      Overload overload = choose(query);
      signature = overload.signature();
      arguments = overload.bind(query.state());
    } catch (BindException e) {
      return new Reply.Refused(e);
    }
    if (signature.takesAClock()) {
      addClocks(signature, arguments, query.clock());
    }
    return at(query.clock(), () -> call(signature, arguments, query.questions()));
  }

  @Override
  public <T> T at(@Nullable ZonedDateTime now, Supplier<T> work) {
    return clock.at(now, work);
  }

  @Override
  public Optional<DecisionSystem> system() {
    return Optional.empty();
  }

  @Override
  public synchronized Set<String> literals() {
    if (literals == null) {
      literals =
          new CodeText(
                  receiver == null || !Source.isReadable(receiver.getClass())
                      ? reference.owner()
                      : receiver.getClass(),
                  List.of())
              .literals(reference.methods());
    }
    return literals;
  }

  @Override
  public Input inputs(Query query) {
    return bestByKeys(query.state()).get(0).signature().declared(query.state());
  }

  List<Anatomy> anatomy(SubjectSpec spec) {
    return overloads.stream()
        .map(Overload::signature)
        .map(signature -> anatomy(spec, signature))
        .toList();
  }

  private Anatomy anatomy(SubjectSpec spec, Signature signature) {
    var name =
        new SubjectName(
            SubjectName.Kind.METHOD,
            spec.name().className()
                + "#"
                + (reference.methods().size() == 1 && !spec.name().reference().contains("(")
                    ? reference.name()
                    : signature));
    return new Anatomy(
        new SubjectSpec(name, spec.instance(), spec.mapper()),
        signature.method(),
        receiver,
        signature.inputs(),
        signature.takingAllOf(Json.object()) != null,
        binder);
  }

  /** Returns what the overloads take and give between them. */
  Sketch sketch() {
    return overloads.stream()
        .map(overload -> Sketch.of(overload.signature()))
        .reduce(Sketch::or)
        .orElseThrow();
  }

  private Overload choose(Query query) {
    List<Overload> best = bestByKeys(query.state());
    if (best.size() > 1) {
      best = narrowed(best, overload -> binds(overload, query.state()));
      best =
          narrowed(best, overload -> overload.signature().takesAClock() == (query.clock() != null));
    }
    if (best.size() > 1) {
      throw new SubjectException(
          "the state suits %s alike; name one in \"method\", as in \"%s#%s\""
              .formatted(
                  best.stream()
                      .map(overload -> overload.signature().toString())
                      .collect(joining(" and ")),
                  reference.owner().getName(),
                  best.get(0).signature()));
    }
    return best.get(0);
  }

  private List<Overload> bestByKeys(JsonNode state) {
    if (overloads.size() == 1) {
      return overloads;
    }
    var byFit = new TreeMap<Long, List<Overload>>();
    overloads.forEach(
        overload ->
            byFit.computeIfAbsent(overload.fit(state), unused -> new ArrayList<>()).add(overload));
    return byFit.lastEntry().getValue();
  }

  private static List<Overload> narrowed(List<Overload> overloads, Predicate<Overload> preferred) {
    List<Overload> fewer = overloads.stream().filter(preferred).toList();
    return fewer.isEmpty() ? overloads : fewer;
  }

  private static boolean binds(Overload overload, JsonNode state) {
    try {
      overload.bind(state);
      return true;
    } catch (BindException e) {
      return e.refusal().isPresent();
    }
  }

  private static void addClocks(
      Signature signature, @Nullable Object[] arguments, @Nullable ZonedDateTime now) {
    if (now == null) {
      throw CaseClock.unset(signature.toString());
    }
    Class<?>[] types = signature.method().getParameterTypes();
    for (int i = 0; i < types.length; i++) {
      if (types[i] == Clock.class) {
        arguments[i] = Clock.fixed(now.toInstant(), now.getZone());
      }
    }
  }

  private Reply call(Signature signature, @Nullable Object[] arguments, List<String> questions) {
    Object result;
    try {
      result = signature.method().invoke(receiver, arguments);
    } catch (InvocationTargetException e) {
      return threw(e.getTargetException());
    } catch (IllegalAccessException | LinkageError e) {
      return threw(e);
    }
    try {
      result = Optionals.unwrap(awaited(result));
    } catch (ExecutionException e) {
      return threw(requireNonNullElse(e.getCause(), e));
    } catch (InterruptedException | RuntimeException e) {
      return threw(e);
    }
    return answered(signature, result, questions);
  }

  private static @Nullable Object awaited(@Nullable Object result)
      throws ExecutionException, InterruptedException {
    if (result instanceof CompletionStage<?> stage) {
      return stage.toCompletableFuture().get();
    }
    if (result instanceof Future<?> future) {
      return future.get();
    }
    return result instanceof Stream<?> stream ? stream.toList() : result;
  }

  private static Reply threw(Throwable thrown) {
    if (thrown instanceof VirtualMachineError fatal) {
      throw fatal;
    }
    return new Reply.Threw(thrown);
  }

  private Reply answered(Signature signature, @Nullable Object result, List<String> questions) {
    JsonNode json;
    try {
      json = binder.write(result);
    } catch (BindException e) {
      throw new SubjectException("the result cannot be read: " + e.getMessage(), e.getCause());
    }
    if (result != null && Shape.isOpaque(result, json)) {
      throw new SubjectException(
          "the result, "
              + result.getClass().getSimpleName()
              + ", has no getters to compare; test a small wrapper method that returns what matters");
    }
    Map<String, Reply.Ruling> whole = Map.of(reference.name(), Reply.Ruling.of(json));
    if (result != null && !json.isObject() && questions.isEmpty()) {
      return new Reply.Answered(whole, whole, Set.of(), List.of(), null, List::of);
    }
    var answers = new LinkedHashMap<String, Reply.Ruling>();
    Json.members(json)
        .forEach(member -> answers.put(member.getKey(), Reply.Ruling.of(member.getValue())));
    Collection<String> nulls =
        result == null
            ? Shape.outputs(signature.result()).keySet()
            : json.isObject() ? Shape.nullProperties(result, json) : List.of();
    nulls.forEach(name -> answers.put(name, Reply.Ruling.of(NullNode.instance)));
    if (answers.isEmpty()) {
      answers.putAll(whole);
    }
    if (!questions.isEmpty()) {
      answers
          .keySet()
          .retainAll(
              questions.stream().map(question -> known(question, answers.keySet())).toList());
    }
    return new Reply.Answered(
        answers, questions.isEmpty() ? whole : Map.of(), Set.of(), List.of(), null, List::of);
  }

  private static String known(String question, Set<String> questions) {
    String name = Names.match(question, questions);
    if (name == null) {
      throw new SubjectException(
          "\"" + question + "\" is no question" + Names.advice(question, questions));
    }
    return name;
  }

  @Override
  public List<String> nearMisses(JsonNode state) {
    return Shape.nearMisses(bestByKeys(state).get(0).signature().readsOf(state), state);
  }

  @Override
  public boolean abstainsByName(String question) {
    return false;
  }

  @Override
  public List<String> warnings() {
    return List.of();
  }
}
