package dev.solvi.engine.internal.subject.method;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.solvi.engine.internal.calls.CallReplay;
import dev.solvi.engine.internal.calls.Collaborators;
import dev.solvi.engine.internal.calls.GivenCheck;
import dev.solvi.engine.internal.calls.RecordedAnswers;
import dev.solvi.engine.internal.calls.ReplaySetup;
import dev.solvi.engine.internal.calls.Writes;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.model.Expectation;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.subject.JavaCode;
import dev.solvi.engine.internal.subject.JavaCodeMethod;
import dev.solvi.engine.internal.subject.MethodReference;
import dev.solvi.engine.internal.subject.ReadsFromCollaborators;
import dev.solvi.engine.internal.subject.Subject;
import dev.solvi.engine.internal.subject.SubjectContext;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.SubjectSchema;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.engine.internal.subject.WritesToCollaborators;
import dev.solvi.engine.internal.subject.receiver.Receiver;
import dev.solvi.engine.internal.subject.receiver.Receivers;
import dev.solvi.internal.bind.BindException;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.calls.WatchedMethod;
import dev.solvi.internal.json.Json;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.time.Clock;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An existing method as a subject. Among overloads, each state picks the one that it suits best.
 */
public final class MethodSubject
    implements Subject, JavaCode, ReadsFromCollaborators, WritesToCollaborators {
  private final SubjectSpec spec;
  private final MethodReference reference;
  private final Receivers receivers;
  private final SubjectContext context;
  private final Map<Collaborators, ReplaySetup> setups = new ConcurrentHashMap<>();
  private final Map<Collaborators, CollaboratorReads> reads = new ConcurrentHashMap<>();
  private final Binder binder;
  private final Map<MethodSignature, MethodArgumentBinder> overloads = new LinkedHashMap<>();
  private final Map<MethodSignature, MethodArgumentBinder> byFields = new HashMap<>();
  private final MethodSchema schema;
  private final MethodInvoker invoker;

  MethodSubject(
      SubjectSpec spec,
      MethodReference reference,
      Receivers receivers,
      Binder binder,
      SubjectContext context) {
    this.spec = spec;
    this.reference = reference;
    this.receivers = receivers;
    this.context = context;
    this.binder = binder;
    // A private overload is an implementation detail of those that can be called.
    List<Method> visible =
        reference.methods().stream()
            .filter(method -> !Modifier.isPrivate(method.getModifiers()))
            .toList();
    for (Method method : visible.isEmpty() ? reference.methods() : visible) {
      var signature = new MethodSignature(method, reference.owner(), receivers.usual().object());
      overloads.put(signature, new MethodArgumentBinder(signature, binder, binder::reader));
      byFields.put(signature, new MethodArgumentBinder(signature, binder, binder::fieldReader));
    }
    this.schema =
        new MethodSchema(
            reference,
            receivers.usual(),
            List.copyOf(overloads.keySet()),
            !binder.matchesLoosely(),
            context.classes());
    this.invoker = new MethodInvoker(reference, binder);
  }

  @Override
  public Outcome decide(Query query) {
    Receiver receiver = receivers.forQuery(query);
    if (query.recorded() == null) {
      GivenCheck.problemIn(query.given(), receiver.collaborators())
          .ifPresent(
              problem -> {
                throw new SubjectException(problem);
              });
    }
    boolean marked = !query.isLive() && RecordedAnswers.hasMarksOfARecord(query.state());
    CallReplay replay =
        receiver.collaborators().hasStandIns() || CallReplay.isNeededBy(query) || marked
            ? CallReplay.start(setupFor(receiver))
            : null;
    MethodSignature signature = choose(query);
    @Nullable Object[] arguments;
    try {
      arguments =
          replay != null && (query.isLive() || marked)
              ? new MethodArgumentBinder(
                      signature, binder, type -> json -> replay.readInput(json, type))
                  .bind(replay.state())
              : bind(signature, query);
    } catch (BindException e) {
      return new Outcome.Refused(e);
    }
    if (signature.takesAClock()) {
      addClocks(signature, arguments, query.clock());
    }
    if (replay != null && !query.isLive() && !marked && signature.mayChangeArguments()) {
      replay.followInput(signature.asInTheState(arguments, query.state()));
    }
    Object object = receiver.object();
    if (replay != null && query.isLive() && object != null) {
      context.receiverSources().stream()
          .flatMap(
              source -> Stream.ofNullable(source.transactionAround(object, signature.method())))
          .findFirst()
          .ifPresent(replay::surround);
    }
    return invoker.call(signature, object, arguments, query, replay);
  }

  private ReplaySetup setupFor(Receiver receiver) {
    return setups.computeIfAbsent(
        receiver.collaborators(),
        collaborators ->
            new ReplaySetup(
                collaborators,
                context.boundary(),
                binder,
                binder.fieldSource(),
                readsOf(collaborators),
                context.classes().loader()));
  }

  private CollaboratorReads readsOf(Collaborators collaborators) {
    return reads.computeIfAbsent(
        collaborators,
        unused ->
            new CollaboratorReads(reference.methods(), schema, collaborators, context.hierarchy()));
  }

  @Override
  public List<WatchedMethod> reads(Query query) {
    Collaborators collaborators = receivers.forQuery(query).collaborators();
    return !collaborators.hasStandIns()
        ? List.of()
        : readsOf(collaborators).calls().stream()
            .filter(call -> collaborators.standInForAll(List.of(call.collaborator().name())))
            .toList();
  }

  @Override
  public Example expectingItsWrites(Example recorded, Outcome today) {
    Query query = recorded.query();
    if (!query.isLive()
        || (!CallReplay.isNeededBy(query) && !schema.collaborators().hasStandIns())) {
      return recorded;
    }
    return recorded.expecting(
        Expectation.recorded(
            Writes.withThoseOf(
                requireNonNull(query.recorded()),
                recorded.expectation().answers(),
                today.answers(),
                setupFor(receivers.forQuery(query)))));
  }

  private MethodSignature choose(Query query) {
    List<MethodSignature> best = schema.bestSuited(query.state());
    if (best.size() > 1) {
      best = narrowed(best, signature -> binds(signature, query));
      best = narrowed(best, signature -> signature.takesAClock() == (query.clock() != null));
    }
    if (best.size() > 1) {
      throw new SubjectException(
          "the state suits %s alike; name one in \"method\", as in \"%s#%s\""
              .formatted(
                  best.stream().map(MethodSignature::toString).collect(joining(" and ")),
                  reference.owner().getName(),
                  best.get(0)));
    }
    return best.get(0);
  }

  private static List<MethodSignature> narrowed(
      List<MethodSignature> all, Predicate<MethodSignature> preferred) {
    List<MethodSignature> fewer = all.stream().filter(preferred).toList();
    return fewer.isEmpty() ? all : fewer;
  }

  private @Nullable Object[] bind(MethodSignature signature, Query query) {
    return requireNonNull((query.isLive() ? byFields : overloads).get(signature))
        .bind(query.state());
  }

  private boolean binds(MethodSignature signature, Query query) {
    try {
      bind(signature, query);
      return true;
    } catch (BindException e) {
      return e.refusal().isPresent();
    }
  }

  private static void addClocks(
      MethodSignature signature, @Nullable Object[] arguments, @Nullable ZonedDateTime now) {
    if (now == null) {
      throw SubjectException.needsATime(signature.toString());
    }
    Class<?>[] types = signature.method().getParameterTypes();
    for (int i = 0; i < types.length; i++) {
      if (types[i] == Clock.class) {
        arguments[i] = Clock.fixed(now.toInstant(), now.getZone());
      }
    }
  }

  @Override
  public SubjectSchema describe() {
    return schema;
  }

  /** Returns the parameters of the first overload. */
  List<JavaCodeMethod.Argument> firstInputs() {
    return overloads.keySet().iterator().next().inputs();
  }

  @Override
  public List<Unit> units() {
    return overloads.keySet().stream().<Unit>map(this::details).toList();
  }

  private JavaCodeMethod details(MethodSignature signature) {
    boolean alone = reference.methods().size() == 1 && !spec.name().reference().contains("(");
    var name =
        new SubjectName(
            spec.name().kind(),
            spec.name().className() + "#" + (alone ? reference.name() : signature));
    return new JavaCodeMethod(
        new SubjectSpec(name, spec.instance(), spec.mapper()),
        signature.method(),
        receivers.usual().object(),
        signature.inputs(),
        signature.takingAllOf(Json.object()) != null,
        binder,
        setupFor(receivers.usual()));
  }
}
