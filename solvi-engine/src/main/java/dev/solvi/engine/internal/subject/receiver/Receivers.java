package dev.solvi.engine.internal.subject.receiver;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.running.RunningDecision;
import dev.solvi.engine.internal.subject.MethodReference;
import dev.solvi.engine.internal.subject.SubjectContext;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.SubjectFactories;
import dev.solvi.internal.calls.CurrentCalls;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Gives each decision of a subject its receiver. Nearly all share one. A decision that names a
 * collaborator which that one has built for real gets another, with a stand-in there. Thread-safe.
 */
public final class Receivers {
  private record Key(Object maker, NamedCollaborators named) {}

  private final SubjectContext context;
  private final Class<?> type;
  private final @Nullable String instance;
  private final @Nullable FrameworkReceivers framework;
  private final Receiver usual;
  private final Map<NamedCollaborators, Receiver> others = new ConcurrentHashMap<>();

  /**
   * Builds the usual receiver.
   *
   * @param instance names the user's factory, if there is one
   * @throws SubjectException if that fails
   */
  public Receivers(
      SubjectContext context, Class<?> type, @Nullable String instance, boolean needed) {
    this.context = context;
    this.type = type;
    this.instance = instance;
    this.framework =
        needed && instance == null && !context.receiverSources().isEmpty()
            ? new FrameworkReceivers(context, type)
            : null;
    this.usual =
        needed || instance != null
            ? Optional.ofNullable(framework)
                .flatMap(FrameworkReceivers::usual)
                .orElseGet(() -> built(NamedCollaborators.NONE))
            : Receiver.NONE;
  }

  public Receiver usual() {
    return usual;
  }

  /**
   * Returns the receiver for a decision.
   *
   * @throws SubjectException if it cannot be built, or would answer from a stub and not the record
   */
  public Receiver forQuery(Query query) {
    Receiver bean = framework == null ? null : framework.forQuery(query).orElse(null);
    if (bean != null) {
      return bean;
    }
    NamedCollaborators named =
        usual.object() == null ? NamedCollaborators.NONE : NamedCollaborators.in(query);
    if (usual.collaborators().standInForAll(named.types().keySet())
        && !(named.complete() && usual.guessed())) {
      return usual;
    }
    Receiver known = others.get(named);
    if (known == null) {
      known = RunningDecision.outside(() -> withoutStubs(built(named), named));
      others.put(named, known);
    }
    return known;
  }

  private Receiver withoutStubs(Receiver receiver, NamedCollaborators named) {
    named
        .types()
        .forEach(
            (name, watched) -> {
              Class<?> stub =
                  receiver.collaborators().standInForAll(List.of(name)) || watched.isEmpty()
                      ? null
                      : HeldObjects.classOfOneThatIs(watched, requireNonNull(receiver.object()));
              if (stub != null) {
                throw SubjectException.unanswerable(
                    "the record has the calls to %s, but the receiver has a %s in its place; let \"instance\" take a %s, and pass that on"
                        .formatted(name, stub.getName(), watched.replaceAll(".*[.$]", "")));
              }
            });
    return receiver;
  }

  private Receiver built(NamedCollaborators named) {
    Method factory = instance == null ? null : SubjectException.blaming("instance", this::factory);
    boolean fixed = factory != null && SubjectFactories.takesOnlyClocks(factory);
    NamedCollaborators used = fixed ? NamedCollaborators.NONE : named;
    Receiver receiver =
        (Receiver)
            context.once(
                new Key(factory != null ? factory : type, used), () -> build(factory, used));
    if (instance != null) {
      SubjectException.blaming(
          "instance",
          () -> SubjectContext.suppliedAs(type, instance, requireNonNull(receiver.object())));
    }
    return receiver;
  }

  private Receiver build(@Nullable Method factory, NamedCollaborators named) {
    var standIns = new StandIns(context.hierarchy());
    var wiring = new Wiring(context, type, named, standIns);
    try {
      return standIns.heldBy(
          CurrentCalls.noticing(
              standIns::watched,
              () ->
                  factory == null
                      ? wiring.build(type)
                      : SubjectException.blaming(
                          "instance", () -> supplied(factory, wiring, standIns))));
    } catch (UnbuildableException e) {
      throw factory != null
          ? SubjectException.about("instance", instance + " cannot be called: " + e.getMessage())
          : new SubjectException(
              ("solvi cannot build a %s: %s. Add \"instance\": \"com.acme.Fixtures#name\", a static method in"
                      + " your test code that builds one from the collaborators that it takes as parameters")
                  .formatted(type.getName(), e.getMessage()));
    }
  }

  private Object supplied(Method factory, Wiring wiring, StandIns standIns) {
    Object receiver = supplied(factory, wiring);
    return FactoryStubs.replacedIfWanted(
        context, requireNonNull(instance), factory, receiver, standIns);
  }

  private Object supplied(Method factory, Wiring wiring) {
    if (SubjectFactories.takesOnlyClocks(factory)) {
      return context.supplied(requireNonNull(instance), Object.class);
    }
    Object[] arguments = wiring.argumentsFor(factory);
    return SubjectFactories.run(
        requireNonNull(instance), factory, () -> factory.invoke(null, arguments));
  }

  /** Among overloads, one that needs no collaborator comes first, and then the longest. */
  private Method factory() {
    return MethodReference.parse(requireNonNull(instance), context.classes()).methods().stream()
        .filter(method -> Modifier.isStatic(method.getModifiers()))
        .max(
            Comparator.<Method, Boolean>comparing(SubjectFactories::takesOnlyClocks)
                .thenComparing(comparingInt(Method::getParameterCount)))
        .orElseThrow(() -> new SubjectException(instance + " must be static"));
  }
}
