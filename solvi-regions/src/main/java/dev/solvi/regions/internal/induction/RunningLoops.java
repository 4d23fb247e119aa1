package dev.solvi.regions.internal.induction;

import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;

import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.InterpretedBranchSite;
import dev.solvi.regions.internal.machine.RunningMethod;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;

/**
 * Cuts the loops of one invocation. A loop is cut if its first test depends on the input and does
 * not end it; the run then goes back to the loop's head. Any other loop is run as it is.
 */
final class RunningLoops {
  /** A loop that counts further than this is long, although the input does not say how long. */
  private static final int SHORT = 4;

  private static final class Visit {
    final MethodLoops.Loop loop;
    final ConcolicValue[] entry;
    final List<ConcolicValue> operands;
    final ChangeLog.Moment start;
    boolean tested;
    boolean due;
    @Nullable LoopCut cut;

    Visit(MethodLoops.Loop loop, RunningMethod method, ChangeLog.Moment start) {
      this.loop = loop;
      this.entry = method.locals().clone();
      this.operands = method.operands();
      this.start = start;
    }
  }

  private final AbstractRun run;
  private final RunningMethod method;
  private final MethodLoops loops;

  /** The loops that control is in, innermost first. */
  private final Deque<Visit> visits = new ArrayDeque<>();

  RunningLoops(AbstractRun run, RunningMethod method, MethodLoops loops) {
    this.run = run;
    this.method = method;
    this.loops = loops;
  }

  /** Returns the index of the instruction to run in the place of one. */
  int before(AbstractInsnNode instruction, int index) {
    while (!visits.isEmpty() && !visits.getFirst().loop.contains(index)) {
      visits.removeFirst();
    }
    Visit visit = visits.peekFirst();
    if (visit != null && visit.due) {
      cut(visit);
      return visit.loop.head();
    }
    MethodLoops.Loop loop = loops.at(index);
    if (loop != null && (visit == null || visit.loop.head() != index)) {
      visit = new Visit(loop, method, run.changes().now());
      visits.addFirst(visit);
    } else if (loop != null && visit != null && visit.cut != null) {
      throw isOtherwiseUnchanged(visit)
          ? visit.cut.comeRound()
          : run.refuse("a loop has an unusual form");
    }
    int opcode = instruction.getOpcode();
    if (visit != null && !visit.tested && instruction instanceof JumpInsnNode && opcode != GOTO) {
      visit.tested = true;
      visit.due = isOpenEnded(opcode);
    }
    return index;
  }

  private boolean isOpenEnded(int jump) {
    List<ConcolicValue> stack = method.operands();
    boolean binary = jump >= IF_ICMPEQ && jump < IFNULL;
    List<ConcolicValue> sides = stack.subList(stack.size() - (binary ? 2 : 1), stack.size());
    if (sides.stream().anyMatch(ConcolicValue::isSymbolic)) {
      return true;
    }
    return binary
        && jump < IF_ACMPEQ
        && sides.get(0).object() instanceof Integer a
        && sides.get(1).object() instanceof Integer b
        && Math.abs((long) a - b) > SHORT
        && run.strategy().cutsLongLoops();
  }

  private void cut(Visit visit) {
    if (!run.changes().since(visit.start).isEmpty() || !method.operands().equals(visit.operands)) {
      throw run.refuse("a loop's test has an effect");
    }
    ConcolicValue[] locals = method.locals();
    System.arraycopy(visit.entry, 0, locals, 0, locals.length);
    var cells = new ArrayList<LoopCell>();
    visit.loop.carried().forEach((slot, isInt) -> cells.add(cellOf(slot, isInt)));
    visit.due = false;
    visit.cut =
        new LoopCut(run, new InterpretedBranchSite(method.code(), visit.loop.head()), cells);
  }

  /** A variable that is an int to the JVM may hold a boolean or a char. */
  private LoopCell cellOf(int slot, boolean isInt) {
    ConcolicValue[] locals = method.locals();
    return new LoopCell.Single(
        new LoopCell.Id("slot", slot),
        run.values(),
        () -> isInt ? run.machine().value(locals[slot].number()) : locals[slot],
        value -> locals[slot] = value);
  }

  private boolean isOtherwiseUnchanged(Visit visit) {
    return method.operands().equals(visit.operands)
        && visit.loop.live().stream()
            .filter(slot -> !visit.loop.carried().containsKey(slot))
            .allMatch(slot -> Objects.equals(method.locals()[slot], visit.entry[slot]));
  }
}
