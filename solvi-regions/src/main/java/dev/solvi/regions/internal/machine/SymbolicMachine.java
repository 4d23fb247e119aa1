package dev.solvi.regions.internal.machine;

import static java.util.Objects.requireNonNull;

import dev.solvi.internal.bind.BeanLayout;
import dev.solvi.internal.bind.Types;
import dev.solvi.internal.bytecode.Proxies;
import dev.solvi.internal.calls.Collaborator;
import dev.solvi.regions.internal.budget.SolverBudget;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The state of one concolic run: it executes a program on one input, and records how values and
 * branches depend on that input.
 */
public final class SymbolicMachine {
  private static final int MAX_STEPS = 2_000_000;
  private static final int MAX_CALL_DEPTH = 100;

  private final ProgramCode program;
  private final Assignment input;
  private final PathRecorder recorder;
  private final SymbolicHeap heap = new SymbolicHeap(this);
  private final InterpreterInputTracker inputs = new InterpreterInputTracker();
  private final InterpreterSideEffects effects = new InterpreterSideEffects();
  private LibrarySemantics library;
  private Abstraction abstraction = Abstraction.NONE;
  private final EscapeTracker escapes = new EscapeTracker(this);
  private final UnwatchedCalls unwatched = new UnwatchedCalls(this);
  private InstructionCoverage coverage;
  private int steps;
  private long dependentValues;
  private boolean hasCollaborators;
  private Function<LibraryCall, @Nullable ConcolicValue> collaborators =
      SymbolicMachine::refuseAStandIn;

  /** The calls that are being interpreted, innermost first. */
  private final Deque<InterpretedBranchSite> callers = new ArrayDeque<>();

  /** Takes, for a boundary mutant, the jump at which {@code <} and {@code <=} are swapped. */
  public SymbolicMachine(
      ProgramCode program,
      InstructionCoverage coverage,
      Assignment input,
      @Nullable InterpretedBranchSite mutatedSite,
      Function<SymbolicMachine, LibrarySemantics> library) {
    this.program = program;
    this.coverage = coverage;
    this.input = input;
    this.recorder = new PathRecorder(input, mutatedSite, inputs);
    this.library = library.apply(this);
  }

  public ProgramCode program() {
    return program;
  }

  public PathRecorder recorder() {
    return recorder;
  }

  public SymbolicHeap heap() {
    return heap;
  }

  public InterpreterInputTracker inputs() {
    return inputs;
  }

  public InterpreterSideEffects effects() {
    return effects;
  }

  public EscapeTracker escapes() {
    return escapes;
  }

  public UnwatchedCalls unwatched() {
    return unwatched;
  }

  /** Returns a count that rises whenever the run comes upon a value that depends on the input. */
  long dependentValues() {
    return dependentValues + recorder.steps().size();
  }

  /** Whether any code may get such a value from a collaborator, without having been given one. */
  boolean hasCollaborators() {
    return hasCollaborators;
  }

  InstructionCoverage coverage() {
    return coverage;
  }

  /** Runs code that is no part of the decision, and so covers none of it. */
  public boolean withoutCoverage(BooleanSupplier work) {
    InstructionCoverage own = coverage;
    coverage = new InstructionCoverage();
    try {
      return work.getAsBoolean();
    } finally {
      coverage = own;
    }
  }

  public LibrarySemantics library() {
    return library;
  }

  /** Lets an abstraction take part in the run, which must not have begun. */
  public void abstractBy(Abstraction chosen) {
    abstraction = chosen;
    library = chosen.around(library);
  }

  public Abstraction abstraction() {
    return abstraction;
  }

  /** Whether any handler would be asked if this instruction threw an exception. */
  public boolean isInsideATry() {
    return Stream.concat(Stream.of(recorder.site()), callers.stream())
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
    return Stream.concat(Stream.of(recorder.site()), callers.stream())
        .filter(site -> site.code() != null && program.isOwn(site.code().owner()))
        .flatMap(site -> requireNonNull(site.code()).caughtAt(site.index()))
        .toList();
  }

  /** Notes that the code asks for the time, and returns whether a real run shows it the case's. */
  public boolean readSystemTime() {
    coverage.noteSystemTimeRead();
    InterpretedMethod code = recorder.site().code();
    return code != null && program.isOwn(code.owner());
  }

  /** Records that the current instruction is not followed exactly. */
  public void gap(String why) {
    recorder.gap(new AnalysisGap(recorder.site().where(), why));
  }

  public boolean decide(Term condition) {
    return recorder.decide(condition);
  }

  /** Branches on a condition, and throws into the interpreted code if it fails. */
  public void require(Term condition, Supplier<Throwable> otherwise) {
    if (!decide(condition)) {
      throw new ProgramException(otherwise.get());
    }
  }

  /** Returns a term's value as the usual class of its sort. */
  public ConcolicValue value(Term term) {
    dependentValues += term.isConstant() ? 0 : 1;
    try {
      return ConcolicValue.of(input.valueOf(term), term);
    } catch (ProgramException thrown) {
      throw thrown;
    } catch (RuntimeException e) {
      throw new ProgramException(e);
    }
  }

  /** Returns a text that has no term. It becomes a gap if a branch or the result uses it. */
  public ConcolicValue unfollowed(String text, String why) {
    return value(recorder.unfollowed(text, why));
  }

  /** Returns a lambda of a functional interface, whose body runs on this machine. */
  public ConcolicValue lambda(
      Class<?> type,
      List<ConcolicValue> captured,
      Function<List<ConcolicValue>, ConcolicValue> body) {
    return ConcolicValue.of(new InterpretedLambda(this, captured, body).as(type));
  }

  /** Returns a term's value as a type of its sort, such as {@code char} or an enum. */
  public ConcolicValue value(Term term, Class<?> type) {
    return ConcolicValue.of(ConcolicValue.typed(value(term).nonNull(), type), term);
  }

  /** Returns a value as a parameter or a field of a type holds it. */
  public ConcolicValue cast(ConcolicValue value, Class<?> type) {
    return !type.isPrimitive() || Types.boxed(type).isInstance(value.nonNull())
        ? value
        : value(Terms.convert(value.number(), Sort.of(type)), type);
  }

  /** Drops a value's term. For a boolean or an enum that is a branch, and for others a gap. */
  public ConcolicValue concretize(ConcolicValue value) {
    if (!value.isSymbolic()) {
      return value;
    }
    if (value.sort() == Sort.BOOL) {
      decide(value.term());
    } else if (value.sort() == Sort.CHOICE) {
      for (Object constant : value.type().getEnumConstants()) {
        if (decide(Conditions.equal(value.term(), Terms.of(constant)))) {
          break;
        }
      }
    } else {
      gap(value.term() + " is needed as a constant here");
    }
    return ConcolicValue.of(value.object());
  }

  /**
   * Returns the value of the first condition that holds, or else the last value. Scalars of one
   * type merge into one term; other values cause branches.
   */
  public ConcolicValue select(List<Term> conditions, List<ConcolicValue> values) {
    ConcolicValue last = values.get(values.size() - 1);
    Predicate<ConcolicValue> scalar = each -> !each.isDeferred() && each.isScalar();
    if (values.stream()
        .allMatch(each -> scalar.test(each) && scalar.test(last) && each.type() == last.type())) {
      Term chosen = last.term();
      for (int i = values.size() - 2; i >= 0; i--) {
        chosen = Terms.choose(conditions.get(i), values.get(i).term(), chosen);
      }
      return value(chosen, last.type());
    }
    return IntStream.range(0, values.size() - 1)
        .filter(i -> decide(conditions.get(i)))
        .mapToObj(values::get)
        .findFirst()
        .orElse(last);
  }

  /** Returns the value at an index that may depend on the input, counted from {@code first}. */
  public ConcolicValue select(Term index, int first, List<ConcolicValue> values) {
    IntStream indices = IntStream.range(first, first + values.size());
    return select(
        indices.mapToObj(i -> Conditions.equal(index, Terms.like(index, i))).toList(), values);
  }

  /** Returns what a function gives for whichever constant an enum is. */
  public ConcolicValue overConstants(
      ConcolicValue choice, String format, Function<Enum<?>, ConcolicValue> function) {
    List<Enum<?>> constants =
        Stream.of(choice.type().getEnumConstants()).<Enum<?>>map(each -> (Enum<?>) each).toList();
    List<Term> conditions =
        constants.stream().map(each -> Conditions.equal(choice.term(), Terms.of(each))).toList();
    ConcolicValue chosen = select(conditions, constants.stream().map(function).toList());
    return chosen.isSymbolic()
        ? value(Terms.named(chosen.term(), format, choice.term()), chosen.type())
        : chosen;
  }

  /** Calls a method, whose receiver comes first among the arguments and picks the override. */
  public ConcolicValue invoke(Method method, List<ConcolicValue> arguments) {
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
      all.set(0, concretize(receiver)); // its constants have bodies
    }
    InterpretedLambda closure =
        Modifier.isAbstract(method.getModifiers())
            ? InterpretedLambda.of(receiver.nonNull(), this)
            : null;
    return closure != null && InterpretedLambda.isFunctionalMethod(method)
        ? closure.call(typed(method, all).subList(1, all.size()), method.getReturnType())
        : enter(program.dispatch(receiver.nonNull().getClass(), method), all);
  }

  /** Calls a method without virtual dispatch, or runs a constructor on its object. */
  ConcolicValue enter(Executable member, List<ConcolicValue> arguments) {
    List<ConcolicValue> typed = typed(member, arguments);
    var call = new LibraryCall(member, typed);
    Method replacement = program.overrides().replaced().get(member);
    if (replacement != null) {
      gap(call + " is replaced by " + new LibraryCall(replacement, typed));
      return enter(
          replacement, typed.subList(typed.size() - replacement.getParameterCount(), typed.size()));
    }
    Optional<InterpretedMethod> code = program.codeOf(member);
    if (member instanceof Method && program.overrides().opaque().contains(member)) {
      return UnmodelledCall.call(this, call, "is left opaque");
    }
    if (code.isEmpty()
        || (member instanceof Method && library.isModelled(member))
        || (member instanceof Method
            && !program.isOwn(member.getDeclaringClass())
            && typed.stream().noneMatch(heap::dependsOnInput)
            && !escapes.needsToSee(call))) {
      return withoutInterpreting(call);
    }
    return abstraction.interpret(call, () -> interpret(code.get(), member, typed));
  }

  private ConcolicValue interpret(
      InterpretedMethod code, Executable member, List<ConcolicValue> typed) {
    InterpretedBranchSite caller = recorder.site();
    if (callers.size() == MAX_CALL_DEPTH) {
      throw new InterpreterAbort("calls nest more than " + MAX_CALL_DEPTH + " deep");
    }
    callers.push(caller);
    try {
      ConcolicValue result = new MethodInterpreter(this, code, member, typed).run();
      recorder.at(caller);
      return member instanceof Method method && method.getReturnType() != void.class
          ? cast(result, method.getReturnType())
          : ConcolicValue.NULL;
    } finally {
      callers.pop();
    }
  }

  private ConcolicValue withoutInterpreting(LibraryCall call) {
    escapes.before(call);
    ConcolicValue result = library.call(call);
    escapes.after(call, result);
    return result;
  }

  private List<ConcolicValue> typed(Executable member, List<ConcolicValue> arguments) {
    Class<?>[] parameters = member.getParameterTypes();
    int first = arguments.size() - parameters.length;
    return IntStream.range(0, arguments.size())
        .mapToObj(i -> i < first ? arguments.get(i) : cast(arguments.get(i), parameters[i - first]))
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
    if ((base != Object.class && base != Record.class) || program.codeOf(constructor).isEmpty()) {
      if (program.codeOf(constructor).filter(InterpretedMethod::mayThrow).isPresent()
          && arguments.stream().anyMatch(heap::dependsOnInput)) {
        gap("the checks in the constructor of " + type.getSimpleName() + " are not followed");
      }
      var call = new LibraryCall(constructor, typed(constructor, arguments));
      return Throwable.class.isAssignableFrom(type) && !BeanLayout.of(type).fields().isEmpty()
          ? exceptionWithFields(call)
          : withoutInterpreting(call);
    }
    ConcolicValue made = heap.made(InterpreterReflection.allocate(type));
    enter(constructor, Stream.concat(Stream.of(made), arguments.stream()).toList());
    return type.isRecord() ? InterpreterRecords.build(made.nonNull(), heap) : made;
  }

  private ConcolicValue exceptionWithFields(LibraryCall call) {
    Object exception = library.call(call).nonNull();
    if (program.isOwn(call.owner())) {
      ConcolicValue made = heap.made(exception);
      enter(call.member(), Stream.concat(Stream.of(made), call.arguments().stream()).toList());
      return made;
    }
    // Of a library's exception the constants count, and any argument but its message may pick them.
    if (BeanLayout.of(call.owner()).fields().stream()
        .anyMatch(field -> field.valueIn(exception) instanceof Enum<?>)) {
      call.arguments().stream()
          .filter(each -> each.isSymbolic() && each.sort() != Sort.TEXT)
          .forEach(this::concretize);
    }
    return ConcolicValue.of(exception);
  }

  /** Whether a constructor or a setter does nothing but store its arguments. */
  public boolean onlyStores(Executable member) {
    return program.onlyStores(member);
  }

  void step(InterpretedBranchSite site) {
    recorder.at(site);
    if (++steps > MAX_STEPS) {
      throw new InterpreterAbort("a decision takes more than " + MAX_STEPS + " instructions");
    }
    if (steps % 1_000 == 0) {
      program.budget().spend(SolverBudget.Cost.THOUSAND_INSTRUCTIONS);
      String limit = program.budget().stop();
      if (limit != null) {
        throw new InterpreterAbort(limit);
      }
    }
  }
}
