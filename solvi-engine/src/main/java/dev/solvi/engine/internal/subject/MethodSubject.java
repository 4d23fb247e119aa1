package dev.solvi.engine.internal.subject;

import com.fasterxml.jackson.databind.JsonNode;
import dev.solvi.DecisionSystem;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.internal.bind.BindException;
import dev.solvi.internal.bind.Binder;
import dev.solvi.internal.bind.NearMisses;
import dev.solvi.internal.bytecode.CodeText;
import dev.solvi.internal.bytecode.SourceLocations;
import dev.solvi.internal.json.Json;
import java.time.Clock;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An existing method as a subject. Among overloads, each state picks its own. */
public final class MethodSubject implements Subject {
  private final MethodReference reference;
  private final @Nullable Object receiver;
  private final Binder binder;
  private final Stage stage;
  private final OverloadChooser overloads;
  private final MethodInvoker invoker;
  private @Nullable Set<String> literals;

  public MethodSubject(
      MethodReference reference, @Nullable Object receiver, Binder binder, Stage stage) {
    this.reference = reference;
    this.receiver = receiver;
    this.binder = binder;
    this.stage = stage;
    this.overloads = new OverloadChooser(reference, receiver, binder);
    this.invoker = new MethodInvoker(reference.name(), receiver, binder);
  }

  @Override
  public Outcome ask(Query query) {
    return stage.run(() -> bindAndCall(query));
  }

  private Outcome bindAndCall(Query query) {
    if (!query.given().isEmpty()) {
      throw new SubjectException(
          "\"given\" is for a catalog's external facts; a method gets its stubs from \"instance\"");
    }
    MethodSignature signature;
    @Nullable Object[] arguments;
    try {
      ArgumentBinder overload = overloads.choose(query);
      signature = overload.signature();
      arguments = overload.bind(query.state());
    } catch (BindException e) {
      return new Outcome.Refused(e);
    }
    if (signature.takesAClock()) {
      addClocks(signature, arguments, query.clock());
    }
    return stage
        .clock()
        .at(query.clock(), () -> invoker.call(signature, arguments, query.questions()));
  }

  @Override
  public <T> T at(@Nullable ZonedDateTime now, Supplier<T> work) {
    return stage.at(now, work);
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
                  receiver == null || !SourceLocations.isReadable(receiver.getClass())
                      ? reference.owner()
                      : receiver.getClass(),
                  List.of())
              .literals(reference.methods());
    }
    return literals;
  }

  @Override
  public InputType inputs(Query query) {
    return overloads.nearest(query.state()).declared(query.state());
  }

  public List<MethodDetails> anatomy(SubjectSpec spec) {
    return overloads.signatures().map(signature -> anatomy(spec, signature)).toList();
  }

  private MethodDetails anatomy(SubjectSpec spec, MethodSignature signature) {
    var name =
        new SubjectName(
            SubjectName.Kind.METHOD,
            spec.name().className()
                + "#"
                + (reference.methods().size() == 1 && !spec.name().reference().contains("(")
                    ? reference.name()
                    : signature));
    return new MethodDetails(
        new SubjectSpec(name, spec.instance(), spec.mapper()),
        signature.method(),
        receiver,
        signature.inputs(),
        signature.takingAllOf(Json.object()) != null,
        binder);
  }

  /** Returns what the overloads take and give between them. */
  public SubjectSchema sketch() {
    return overloads.signatures().map(SubjectSchema::of).reduce(SubjectSchema::or).orElseThrow();
  }

  private static void addClocks(
      MethodSignature signature, @Nullable Object[] arguments, @Nullable ZonedDateTime now) {
    if (now == null) {
      throw DecisionClock.unset(signature.toString());
    }
    Class<?>[] types = signature.method().getParameterTypes();
    for (int i = 0; i < types.length; i++) {
      if (types[i] == Clock.class) {
        arguments[i] = Clock.fixed(now.toInstant(), now.getZone());
      }
    }
  }

  @Override
  public List<String> nearMisses(JsonNode state) {
    return NearMisses.in(overloads.nearest(state).readsOf(state), state);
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
