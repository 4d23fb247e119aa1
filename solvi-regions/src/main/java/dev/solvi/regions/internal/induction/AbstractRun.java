package dev.solvi.regions.internal.induction;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.INSTANCEOF;

import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.machine.Abstraction;
import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.InterpretedMethod;
import dev.solvi.regions.internal.machine.InterpreterAbort;
import dev.solvi.regions.internal.machine.LibraryCall;
import dev.solvi.regions.internal.machine.LibrarySemantics;
import dev.solvi.regions.internal.machine.RunningMethod;
import dev.solvi.regions.internal.machine.SymbolicMachine;
import dev.solvi.regions.internal.term.Term;
import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** One run of one version in a proof: it ties the parts together, and tells how the run ended. */
final class AbstractRun implements Abstraction {

  private static final int MAX_RECURSION = 4;

  /** What all runs of one attempt share. */
  record Setup(
      ProofPlan plan,
      ProofStrategy strategy,
      FreeValues free,
      SameCode sameCode,
      Predicate<String> isCapped,
      Map<InterpretedMethod, MethodLoops> loops) {

    Setup(SymbolicDecision own, SymbolicDecision other, ProofStrategy strategy) {
      this(
          new ProofPlan(),
          strategy,
          new FreeValues(),
          new SameCode(own, other),
          own.domain().lengths()::isCapped,
          new HashMap<>());
    }
  }

  private final Setup setup;
  private final SymbolicMachine machine;
  private final @Nullable AbstractRun beside;
  private final ChangeLog changes;
  private final ShapedValues values;
  private final OpenItems items = new OpenItems(this);
  private final UnknownFunctions functions = new UnknownFunctions(this);
  private final OpenListModel lists;
  private final List<LoopInvariant> invariants = new ArrayList<>();
  private final Map<RunningMethod, RunningLoops> running = new HashMap<>();
  private final Map<Object, List<List<Term>>> occasions = new HashMap<>();
  private final Map<Executable, Integer> depths = new HashMap<>();
  private final List<List<Integer>> hiddenWrites = new ArrayList<>();
  private int writes;
  private @Nullable InterpreterAbort ending;
  private boolean excluded;
  private boolean hasChangedTheInput;

  /** Takes the first version's run, if this is one of the second on the same path. */
  AbstractRun(Setup setup, SymbolicMachine machine, @Nullable AbstractRun beside) {
    this.setup = setup;
    this.machine = machine;
    this.beside = beside;
    this.changes = new ChangeLog(machine);
    this.values = new ShapedValues(machine, changes);
    this.lists = new OpenListModel(this, machine);
    if (beside != null) {
      beside.occasions.forEach((key, known) -> occasions.put(key, new ArrayList<>(known)));
    }
  }

  SymbolicMachine machine() {
    return machine;
  }

  ProofPlan plan() {
    return setup.plan();
  }

  ProofStrategy strategy() {
    return setup.strategy();
  }

  FreeValues free() {
    return setup.free();
  }

  ChangeLog changes() {
    return changes;
  }

  ShapedValues values() {
    return values;
  }

  OpenItems items() {
    return items;
  }

  UnknownFunctions functions() {
    return functions;
  }

  /** Returns the list that an object is or stands for. */
  @Nullable OpenList listBehind(@Nullable Object object) {
    return lists.behind(object);
  }

  Object site() {
    return machine.recorder().site();
  }

  /** Returns those of the loops that the run has cut, in their order. */
  List<LoopInvariant> invariants() {
    return invariants;
  }

  LoopInvariant nextInvariant() {
    int ordinal = invariants.size();
    if (beside != null && ordinal >= beside.invariants.size()) {
      throw refuse("only one version has this loop");
    }
    invariants.add(
        new LoopInvariant(this, ordinal, beside == null ? null : beside.invariants.get(ordinal)));
    return invariants.get(ordinal);
  }

  /** Numbers the distinct arguments of a function, and branches on whether they are distinct. */
  int occasionOf(Object function, List<Term> arguments) {
    List<List<Term>> known = occasions.computeIfAbsent(function, unused -> new ArrayList<>());
    if (known.contains(arguments)) {
      return known.indexOf(arguments);
    }
    for (int i = 0; i < known.size(); i++) {
      if (machine.decide(new ExactEquality(free()).of(known.get(i), arguments))) {
        return i;
      }
    }
    known.add(arguments);
    return known.size() - 1;
  }

  /** Returns the variable for what a function gives. */
  Term unknown(Object function, List<Term> arguments, Class<?> type) {
    return free().of(List.of(function, occasionOf(function, arguments)), type);
  }

  /** Returns a value that stands for all of a shape, and is the same for equal keys. */
  ConcolicValue anyOf(ValueShape shape, Object key) {
    var terms = new ArrayList<Term>();
    for (StatePart part : shape.partsOf(ConcolicValue.NULL, values)) {
      terms.add(free().of(List.of(key, terms.size()), part.type()));
    }
    return shape.from(terms.iterator(), values);
  }

  /** Notes that earlier rounds of the latest loop may have written to collaborators. */
  void hideEarlierWrites() {
    hiddenWrites.add(List.of(invariants.size(), writes));
    changes.changed(null, LoopCut.WRITES);
  }

  /** Returns, for each such loop, its number and how many writes came before it. */
  List<List<Integer>> hiddenWrites() {
    return hiddenWrites;
  }

  @Override
  public void wroteToACollaborator() {
    writes++;
    changes.changed(null, LoopCut.WRITES);
  }

  @Override
  public int epoch() {
    return hiddenWrites.size();
  }

  /** Ends the run without a proof. The gap remains even if some code catches the error. */
  InterpreterAbort refuse(String why) {
    machine.gap(why);
    return new InterpreterAbort(why);
  }

  /** Ends the run on purpose. */
  InterpreterAbort end() {
    ending = new InterpreterAbort("the round is over");
    return ending;
  }

  /** Ends the run because its input has an item that a constructor refuses. */
  InterpreterAbort exclude() {
    excluded = true;
    return end();
  }

  boolean isExcluded() {
    return excluded;
  }

  @Override
  public boolean hasEnded() {
    return ending != null;
  }

  @Override
  public int before(RunningMethod method, int index) {
    MethodNode code = method.code().method();
    AbstractInsnNode instruction = code.instructions.get(index);
    if (ending != null) {
      throw refuse("the code goes on after a round is over");
    } else if (instruction.getOpcode() < 0) {
      return index;
    }
    MethodLoops loops = setup.loops().computeIfAbsent(method.code(), key -> new MethodLoops(code));
    int next =
        loops.isEmpty()
            ? index
            : running
                .computeIfAbsent(method, key -> new RunningLoops(this, method, loops))
                .before(instruction, index);
    if (next != index) {
      return next;
    }
    requireNoLookAtAStandIn(method, instruction);
    return lists.executes(method, instruction.getOpcode()) ? before(method, index + 1) : index;
  }

  /** A stand-in has neither the class nor the identity of what it stands for. */
  private void requireNoLookAtAStandIn(RunningMethod method, AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    boolean compares = opcode == IF_ACMPEQ || opcode == IF_ACMPNE;
    if (!compares && opcode != CHECKCAST && opcode != INSTANCEOF) {
      return;
    }
    List<ConcolicValue> stack = method.operands();
    for (ConcolicValue value : stack.subList(stack.size() - (compares ? 2 : 1), stack.size())) {
      ConcolicValue seen = opcode == CHECKCAST ? value.unlessNull() : value;
      Object object = opcode == CHECKCAST && seen.isDeferred() ? null : seen.object();
      boolean ours =
          object instanceof OpenList
              || object instanceof OpenIterator
              || OpenTable.behind(object) != null;

      if (compares
          ? ours || values.isACopy(object)
          : ours && !method.type(((TypeInsnNode) instruction).desc).isInstance(object)) {
        throw refuse("the class or the identity of an object is not known");
      }
    }
  }

  @Override
  public ConcolicValue interpret(LibraryCall call, Supplier<ConcolicValue> body) {
    try {
      if (depths.merge(call.member(), 1, Integer::sum) > MAX_RECURSION) {
        throw refuse(call + " calls itself");
      }
      return setup.sameCode().call(this, call, body);
    } finally {
      depths.merge(call.member(), -1, Integer::sum);
    }
  }

  @Override
  public LibrarySemantics around(LibrarySemantics library) {
    return new AbstractLibrary(this, lists, library);
  }

  @Override
  public ConcolicValue standInFor(InputList list) {
    return lists.standIn(items.of(list, setup.isCapped().test(list.count().id())), list.type());
  }

  @Override
  public boolean isStandIn(@Nullable Object object) {
    return lists.behind(object) != null || OpenTable.behind(object) != null;
  }

  @Override
  public List<ConcolicValue> contentsOf(Object standIn) {
    if (hasChangedTheInput || !machine.effects().toTheInput().isEmpty()) {
      throw refuse("a list is passed on whose items may have been changed");
    }
    OpenTable table = OpenTable.behind(standIn);
    return table != null ? table.contents() : requireNonNull(lists.behind(standIn)).contents();
  }

  @Override
  public void made(Object object) {
    changes.made(object, object.getClass());
  }

  @Override
  public void wrote(@Nullable Object holder, Object part) {
    if (values.isACopy(holder)) {
      throw refuse("an object that a loop carries is changed");
    }
    hasChangedTheInput |= machine.effects().isInTheInput(holder);
    changes.changed(holder, part);
  }
}
