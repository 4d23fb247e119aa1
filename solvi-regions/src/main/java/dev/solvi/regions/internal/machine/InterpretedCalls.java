package dev.solvi.regions.internal.machine;

import static java.util.Objects.requireNonNull;

import dev.solvi.internal.bind.BeanLayout;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bytecode.Proxies;
import dev.solvi.internal.calls.Collaborator;
import dev.solvi.regions.internal.term.Sort;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The calls of one run. Each is interpreted, answered by a collaborator, or left to the library's
 * models.
 */
public final class InterpretedCalls {
  private static final int MAX_CALL_DEPTH = 100;

  private final SymbolicMachine machine;
  private boolean hasCollaborators;
  private Function<LibraryCall, @Nullable ConcolicValue> collaborators =
      InterpretedCalls::refuseAStandIn;

  /** The calls that are being interpreted, innermost first. */
  private final Deque<InterpretedBranchSite> callers = new ArrayDeque<>();

  InterpretedCalls(SymbolicMachine machine) {
    this.machine = machine;
  }

  /**
   * Whether any code may get a value that depends on the input from a collaborator, without having
   * been given one.
   */
  boolean hasCollaborators() {
    return hasCollaborators;
  }

  /** Whether any handler would be asked if this instruction threw an exception. */
  public boolean isInsideATry() {
    return Stream.concat(Stream.of(machine.recorder().site()), callers.stream())
        .anyMatch(site -> site.code() != null && site.code().isInsideATry(site.index()));
  }

  /** Offers each call on an object to a function, which returns null to leave it alone. */
  public void answerCollaboratorsBy(Function<LibraryCall, @Nullable ConcolicValue> answers) {
    collaborators = answers;
    hasCollaborators = true;
  }

  private static @Nullable ConcolicValue refuseAStandIn(LibraryCall call) {
    Collaborator stub = Collaborator.behind(call.get(0).nonNull());
    if (stub != null) {
      throw new InterpreterAbort(
          "what %s.%s answers is no input; make it an external fact"
              .formatted(stub.name(), call.name()));
    }
    return null;
  }

  /** Returns the exceptions that the project's code would catch if this instruction threw one. */
  public List<Class<?>> caughtHere() {
    return Stream.concat(Stream.of(machine.recorder().site()), callers.stream())
        .filter(site -> site.code() != null && machine.program().isOwn(site.code().owner()))
        .flatMap(site -> requireNonNull(site.code()).caughtAt(site.index()))
        .toList();
  }

  /** See {@link SymbolicMachine#invoke}. */
  ConcolicValue invoke(Method method, List<ConcolicValue> arguments) {
    if (Modifier.isStatic(method.getModifiers())) {
      return enter(method, arguments);
    }
    var all = new ArrayList<>(arguments);
    ConcolicValue receiver = arguments.get(0);
    ConcolicValue answer =
        Proxies.isProxyClass(receiver.nonNull().getClass())
            ? collaborators.apply(new LibraryCall(method, typed(method, all)))
            : null;
    if (answer != null) {
      return answer;
    }
    if (receiver.nonNull() instanceof Enum<?>
        && !Modifier.isFinal(receiver.type().getModifiers())
        && !Modifier.isFinal(method.getModifiers())) {
      all.set(0, machine.concretize(receiver)); // its constants have bodies
    }
    InterpretedLambda closure =
        Modifier.isAbstract(method.getModifiers())
            ? InterpretedLambda.of(receiver.nonNull(), machine)
            : null;
    return closure != null && InterpretedLambda.isFunctionalMethod(method)
        ? closure.call(typed(method, all).subList(1, all.size()), method.getReturnType())
        : enter(machine.program().dispatch(receiver.nonNull().getClass(), method), all);
  }

  /** Calls a method without virtual dispatch, or runs a constructor on its object. */
  ConcolicValue enter(Executable member, List<ConcolicValue> arguments) {
    List<ConcolicValue> typed = typed(member, arguments);
    var call = new LibraryCall(member, typed);
    Method replacement = machine.program().overrides().replaced().get(member);
    if (replacement != null) {
      machine.gap(call + " is replaced by " + new LibraryCall(replacement, typed));
      return enter(
          replacement, typed.subList(typed.size() - replacement.getParameterCount(), typed.size()));
    }
    Optional<InterpretedMethod> code = machine.program().codeOf(member);
    if (member instanceof Method && machine.program().overrides().opaque().contains(member)) {
      return UnmodelledCall.call(machine, call, "is left opaque");
    }
    if (code.isEmpty()
        || (member instanceof Method && machine.library().isModelled(member))
        || (member instanceof Method
            && !machine.program().isOwn(member.getDeclaringClass())
            && typed.stream().noneMatch(machine.heap()::dependsOnInput)
            && !machine.escapes().needsToSee(call))) {
      return withoutInterpreting(call);
    }
    return machine.abstraction().interpret(call, () -> interpret(code.get(), member, typed));
  }

  private ConcolicValue interpret(
      InterpretedMethod code, Executable member, List<ConcolicValue> typed) {
    InterpretedBranchSite caller = machine.recorder().site();
    if (callers.size() == MAX_CALL_DEPTH) {
      throw new InterpreterAbort("calls nest more than " + MAX_CALL_DEPTH + " deep");
    }
    callers.push(caller);
    try {
      ConcolicValue result = new MethodInterpreter(machine, code, member, typed).run();
      machine.recorder().at(caller);
      return member instanceof Method method && method.getReturnType() != void.class
          ? machine.cast(result, method.getReturnType())
          : ConcolicValue.NULL;
    } finally {
      callers.pop();
    }
  }

  private ConcolicValue withoutInterpreting(LibraryCall call) {
    machine.escapes().before(call);
    ConcolicValue result = machine.library().call(call);
    machine.escapes().after(call, result);
    return result;
  }

  private List<ConcolicValue> typed(Executable member, List<ConcolicValue> arguments) {
    Class<?>[] parameters = member.getParameterTypes();
    int first = arguments.size() - parameters.length;
    return IntStream.range(0, arguments.size())
        .mapToObj(
            i ->
                i < first
                    ? arguments.get(i)
                    : machine.cast(arguments.get(i), parameters[i - first]))
        .toList();
  }

  /**
   * Creates an object. If it extends a JDK class, its constructor is executed and not interpreted.
   * That of a project's exception with fields is then also interpreted, to give those their terms.
   */
  public ConcolicValue construct(Constructor<?> constructor, List<ConcolicValue> arguments) {
    Class<?> type = constructor.getDeclaringClass();
    Class<?> base =
        Stream.<Class<?>>iterate(type, Class::getSuperclass)
            .filter(Types::isPlatform)
            .findFirst()
            .orElseThrow();
    if ((base != Object.class && base != Record.class)
        || machine.program().codeOf(constructor).isEmpty()) {
      if (machine.program().codeOf(constructor).filter(InterpretedMethod::mayThrow).isPresent()
          && arguments.stream().anyMatch(machine.heap()::dependsOnInput)) {
        machine.gap(
            "the checks in the constructor of " + type.getSimpleName() + " are not followed");
      }
      var call = new LibraryCall(constructor, typed(constructor, arguments));
      return Throwable.class.isAssignableFrom(type) && !BeanLayout.of(type).fields().isEmpty()
          ? exceptionWithFields(call)
          : withoutInterpreting(call);
    }
    ConcolicValue made = machine.heap().made(InterpreterReflection.allocate(type));
    enter(constructor, Stream.concat(Stream.of(made), arguments.stream()).toList());
    return type.isRecord() ? InterpreterRecords.build(made.nonNull(), machine.heap()) : made;
  }

  private ConcolicValue exceptionWithFields(LibraryCall call) {
    Object exception = machine.library().call(call).nonNull();
    if (machine.program().isOwn(call.owner())) {
      ConcolicValue made = machine.heap().made(exception);
      enter(call.member(), Stream.concat(Stream.of(made), call.arguments().stream()).toList());
      return made;
    }
    // Of a library's exception the constants count, and any argument but its message may pick them.
    if (BeanLayout.of(call.owner()).fields().stream()
        .anyMatch(field -> field.valueIn(exception) instanceof Enum<?>)) {
      call.arguments().stream()
          .filter(each -> each.isSymbolic() && each.sort() != Sort.TEXT)
          .forEach(machine::concretize);
    }
    return ConcolicValue.of(exception);
  }
}
