package dev.solvi.regions.internal.machine;

import dev.solvi.internal.bind.Types;
import dev.solvi.regions.internal.budget.SolverBudget;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The state of one concolic run: it executes a program on one input, and records how values and
 * branches depend on that input.
 */
public final class SymbolicMachine {
  private static final int MAX_STEPS = 2_000_000;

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
  private final InterpretedCalls calls = new InterpretedCalls(this);
  private InstructionCoverage coverage;
  private int steps;
  private long dependentValues;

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

  public InterpretedCalls calls() {
    return calls;
  }

  public ValueSelector selector() {
    return new ValueSelector(this);
  }

  /** Returns a count that rises whenever the run comes upon a value that depends on the input. */
  long dependentValues() {
    return dependentValues + recorder.steps().size();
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

  /** Calls a method, whose receiver comes first among the arguments and picks the override. */
  public ConcolicValue invoke(Method method, List<ConcolicValue> arguments) {
    return calls.invoke(method, arguments);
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
