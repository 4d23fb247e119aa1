package dev.solvi.regions.internal.decision;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JavaType;
import dev.solvi.engine.internal.bytecode.ProjectHierarchy;
import dev.solvi.engine.internal.calls.ReplaySetup;
import dev.solvi.engine.internal.calls.SavedObjects;
import dev.solvi.engine.internal.calls.Writes;
import dev.solvi.engine.internal.model.Query;
import dev.solvi.engine.internal.running.RunningDecision;
import dev.solvi.internal.bind.MethodAnswers;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.calls.CallEffect;
import dev.solvi.internal.calls.Collaborator;
import dev.solvi.internal.calls.WatchedMethod;
import dev.solvi.internal.json.Json;
import dev.solvi.regions.internal.input.CollaboratorAnswers;
import dev.solvi.regions.internal.input.SymbolicInput;
import dev.solvi.regions.internal.input.SymbolicInputDomain;
import dev.solvi.regions.internal.input.SymbolicInputLocation;
import dev.solvi.regions.internal.input.SymbolicInputs;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.InterpreterAbort;
import dev.solvi.regions.internal.machine.LibraryCall;
import dev.solvi.regions.internal.machine.ProgramException;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import dev.solvi.regions.internal.term.Variable;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Answers one run's calls to stand-ins, and collects its writes. Each answer is a free input. Two
 * reads share one if their arguments are equal and no write to that collaborator came between them;
 * where equality depends on the input, it is a branch.
 */
final class SymbolicCollaborators {
  /** What all runs of one decision share. */
  record Setup(
      ReplaySetup calls,
      ProjectHierarchy project,
      SymbolicInputs inputs,
      List<Query> cases,
      boolean compared,
      Map<List<?>, SymbolicInput> answers) {
    SymbolicInput answerAt(SymbolicInputLocation place, JavaType type) {
      return answers.computeIfAbsent(
          List.of(place.id(), type), unused -> inputs.of(place, type, false));
    }
  }

  private final SymbolicMachine machine;
  private final Setup setup;
  private final SymbolicInputDomain domain;
  private final List<SymbolicCall> ofAnotherVersion;
  private final SymbolicSaves saves;
  private final CollaboratorExceptions throwing;
  private final List<SymbolicCall> made = new ArrayList<>();

  /** By collaborator, the names of its writes in their order. */
  private final Map<String, List<String>> writes = new TreeMap<>();

  private boolean refused;

  /** Takes the calls that another version has made for the same input. */
  SymbolicCollaborators(SymbolicMachine machine, Setup setup, List<SymbolicCall> ofAnotherVersion) {
    this.machine = machine;
    this.setup = setup;
    this.domain = setup.inputs().domain();
    this.ofAnotherVersion = ofAnotherVersion;
    this.saves = new SymbolicSaves(machine);
    this.throwing = new CollaboratorExceptions(machine, domain, setup.calls().loader());
  }

  List<SymbolicCall> calls() {
    return made;
  }

  /** Whether the run has ended because the constructor of an answer refuses its values. */
  boolean hasRefused() {
    return refused;
  }

  /** Interprets a decision, and adds its writes to its result. */
  SymbolicResult during(Supplier<SymbolicResult> decision) {
    machine.calls().answerCollaboratorsBy(this::answer);
    requireNonNull(RunningDecision.current())
        .setHandler(
            (method, arguments, live) -> {
              String why = method.name() + " is called by code that is not followed";
              machine.gap(why);
              throw new InterpreterAbort(why);
            });
    SymbolicResult result = decision.get();
    var byCall = new TreeMap<String, List<SymbolicResult.Items>>();
    var answered = new HashSet<String>();
    for (SymbolicCall call : made) {
      String place = call.place().id();
      if (call.written()) {
        byCall.computeIfAbsent(call.name(), unused -> new ArrayList<>()).add(call.arguments());
      } else if (!answered.add(place) && machine.effects().hasWrittenIn(place)) {
        machine.gap(
            call.name() + " is read twice and its answer is changed; the two may be one object");
      }
    }
    return byCall.isEmpty() ? result : new SymbolicResult.Writing(result, byCall);
  }

  /** Returns the order of the writes, which only a comparison of builds looks at. */
  Map<String, SymbolicResult.Change> orderOfWrites() {
    List<String> names =
        made.stream().filter(SymbolicCall::written).map(SymbolicCall::name).toList();
    var order = new SymbolicResult.Constant(Json.array(names));
    return names.stream().distinct().count() > 1
        ? Map.of(SymbolicRun.ORDER, new SymbolicResult.Change("the order of writes", null, order))
        : Map.of();
  }

  private @Nullable ConcolicValue answer(LibraryCall call) {
    Collaborator collaborator = Collaborator.behind(call.get(0).nonNull());
    var declared = (Method) call.member();
    if (collaborator == null
        || declared.getDeclaringClass() == Object.class
        || (declared.isDefault() && !setup.project().isOverridden(declared))) {
      return null;
    }
    WatchedMethod method = collaborator.method(declared);
    CallEffect effect = setup.calls().effectOf(method.name(), method.effect());
    if (effect == CallEffect.NONE && method.givesNothing()) {
      return returning(method, ConcolicValue.NULL);
    }

    return answer(method, effect, call.arguments().subList(1, call.count()));
  }

  private ConcolicValue answer(
      WatchedMethod method, CallEffect effect, List<ConcolicValue> values) {
    boolean written = Writes.isCompared(effect);
    var reader = new CallArgumentReader(machine, method, written);
    SymbolicResult.Items arguments = reader.read(values);
    @Nullable Object[] objects = values.stream().map(ConcolicValue::passedOn).toArray();
    Object saved = effect == CallEffect.WRITE ? SavedObjects.givenBackBy(method, objects) : null;

    List<String> before =
        writes.computeIfAbsent(method.collaborator().name(), unused -> new ArrayList<>());
    // No case can have one save succeed and the next fail, so they share their place.
    int turn =
        saved != null ? 0 : written ? Collections.frequency(before, method.name()) : before.size();
    Object occasion =
        List.of(written ? "" : method.overload(), turn, machine.abstraction().epoch());
    SymbolicInputLocation place =
        written
            ? domain.answers().placeOf(method.name(), occasion, "", setup.cases())
            : placeOfARead(method.name(), occasion, arguments, values);
    if (saved != null && givesAnother(method, saved, place)) {
      saved = null;
    }
    boolean needsNoAnswer = saved != null || (effect == CallEffect.WRITE && method.givesNothing());
    SymbolicInput input =
        needsNoAnswer ? null : setup.answerAt(place, typeOfTheAnswer(method, objects));
    Map<String, Variable> exceptions = throwing.of(method, isAFuture(method), place);
    made.add(
        new SymbolicCall(method.name(), occasion, arguments, written, place, input, exceptions));
    if (written) {
      before.add(method.name());
      machine.abstraction().wroteToACollaborator();
    }

    throwing.throwAny(exceptions);
    if (input != null) {
      return returning(method, built(input));
    }
    saves.keep(reader.objects(), place);
    if (saved != null) {
      domain.state(
          method.name() + " gives back its argument; new entities get the ids 1, 2 and so on");
    }
    Class<?> holder = typeOfTheAnswer(method, objects).getRawClass();
    return returning(method, machine.heap().wrapped(ConcolicValue.of(saved), holder));
  }

  /** Branches on whether a save answers like any other call, which only a proof has to try. */
  private boolean givesAnother(WatchedMethod method, Object saved, SymbolicInputLocation place) {
    return setup.compared()
        && domain.answers().everGivesAnother(method.name(), !saves.staysTheSame(saved))
        && machine.decide(Terms.of(domain.givingAnother(place)));
  }

  private SymbolicInputLocation placeOfARead(
      String name, Object occasion, SymbolicResult.Items arguments, List<ConcolicValue> values) {
    List<SymbolicCall> alike =
        Stream.concat(made.stream(), ofAnotherVersion.stream())
            .filter(other -> other.name().equals(name) && other.occasion().equals(occasion))
            .toList();
    Function<SymbolicCall, Term> differ =
        other -> SymbolicResultMatcher.differ(other.arguments(), arguments);
    return alike.stream()
        .filter(other -> differ.apply(other).equals(Conditions.FALSE))
        .findFirst()
        .or(() -> alike.stream().filter(other -> !machine.decide(differ.apply(other))).findFirst())
        .map(SymbolicCall::place)
        .orElseGet(
            () ->
                domain
                    .answers()
                    .placeOfARead(
                        name,
                        new CollaboratorAnswers.Read(
                            occasion, printed(arguments, values), machine.recorder().isUnusual()),
                        alike.stream().map(SymbolicCall::place).toList(),
                        setup.cases()));
  }

  private String printed(SymbolicResult.Items arguments, List<ConcolicValue> values) {
    return IntStream.range(0, values.size())
        .mapToObj(
            i ->
                Optional.ofNullable(machine.effects().nameOf(values.get(i).passedOn()))
                    .filter(name -> !name.isEmpty())
                    .orElseGet(arguments.elements().get(i)::toString))
        .collect(joining(", "));
  }

  /** Returns the declared type inside any future. */
  private static JavaType typeOfTheAnswer(WatchedMethod method, @Nullable Object[] arguments) {
    Method declared = method.method();
    JavaType type =
        Types.of(declared.getGenericReturnType(), declared, method.collaborator().type());
    if (isAFuture(method)) {
      return type.containedTypeOrUnknown(0);
    } else if (MethodAnswers.isPublisher(type.getRawClass())) {
      throw new InterpreterAbort("what " + method.name() + " gives later is not followed");
    }
    return type.isJavaLangObject() ? method.resultFor(arguments) : type;
  }

  private static boolean isAFuture(WatchedMethod method) {
    Class<?> returned = method.method().getReturnType();
    return returned != Object.class && returned.isAssignableFrom(CompletableFuture.class);
  }

  private ConcolicValue built(SymbolicInput input) {
    try {
      return input.build(machine);
    } catch (ProgramException e) {
      refused = true;
      throw new InterpreterAbort("an answer is refused");
    }
  }

  private ConcolicValue returning(WatchedMethod method, ConcolicValue value) {
    if (!isAFuture(method)) {
      return value;
    }

    var future = CompletableFuture.completedFuture(machine.heap().export(value));
    machine.heap().markDependent(future);
    return ConcolicValue.of(future);
  }
}
