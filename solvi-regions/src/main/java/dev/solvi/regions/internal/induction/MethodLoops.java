package dev.solvi.regions.internal.induction;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IINC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.RETURN;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** The loops in a method's instructions: each stretch that ends in a jump back to its head. */
final class MethodLoops {

  /**
   * A loop, by the indices of its first and last instruction.
   *
   * @param live the variables that may be read from its head on
   * @param carried those of them that it writes, each with whether it is an int
   */
  record Loop(int head, int end, BitSet live, Map<Integer, Boolean> carried) {
    boolean contains(int index) {
      return head <= index && index <= end;
    }
  }

  private final MethodNode method;
  private final InsnList code;
  private final Map<Integer, Loop> loops = new HashMap<>();

  MethodLoops(MethodNode method) {
    this.method = method;
    this.code = method.instructions;
    var ends = new HashMap<Integer, Integer>();
    for (int index = 0; index < code.size(); index++) {
      for (LabelNode target : targetsOf(code.get(index))) {
        if (code.indexOf(target) < index) {
          ends.put(instructionAt(target), index);
        }
      }
    }
    ends.forEach((head, end) -> loops.put(head, loop(head, end)));
  }

  boolean isEmpty() {
    return loops.isEmpty();
  }

  /** Returns the loop that starts at an index, if any. */
  @Nullable Loop at(int index) {
    return loops.get(index);
  }

  private int instructionAt(LabelNode label) {
    int index = code.indexOf(label);
    while (code.get(index).getOpcode() < 0) {
      index++;
    }
    return index;
  }

  /** Returns the labels to which an instruction may jump. */
  static List<LabelNode> targetsOf(AbstractInsnNode node) {
    if (node instanceof TableSwitchInsnNode table) {
      return Stream.concat(table.labels.stream(), Stream.of(table.dflt)).toList();
    } else if (node instanceof LookupSwitchInsnNode lookup) {
      return Stream.concat(lookup.labels.stream(), Stream.of(lookup.dflt)).toList();
    }
    return node instanceof JumpInsnNode jump ? List.of(jump.label) : List.of();
  }

  private Loop loop(int head, int end) {
    var live = new BitSet();
    IntStream.range(0, method.maxLocals).filter(slot -> isRead(slot, head)).forEach(live::set);
    var carried = new TreeMap<Integer, Boolean>();
    for (int index = head; index <= end; index++) {
      AbstractInsnNode node = code.get(index);
      int opcode = node.getOpcode();
      if ((opcode == IINC || (opcode >= ISTORE && opcode <= ASTORE)) && live.get(slotOf(node))) {
        carried.put(slotOf(node), opcode == IINC || opcode == ISTORE);
      }
    }
    return new Loop(head, end, live, carried);
  }

  private static int slotOf(AbstractInsnNode node) {
    return node instanceof VarInsnNode variable
        ? variable.var
        : node instanceof IincInsnNode step ? step.var : -1;
  }

  /** Whether some way from an index reads a variable before it writes it. */
  private boolean isRead(int slot, int from) {
    var seen = new BitSet();
    var open = new ArrayDeque<>(List.of(from));
    while (!open.isEmpty()) {
      int index = open.pop();
      if (index == code.size() || seen.get(index)) {
        continue;
      }
      seen.set(index);
      AbstractInsnNode node = code.get(index);
      int opcode = node.getOpcode();
      if (slotOf(node) == slot && (opcode <= ALOAD || opcode == IINC)) {
        return true;
      }
      method.tryCatchBlocks.stream()
          .filter(block -> code.indexOf(block.start) <= index && index < code.indexOf(block.end))
          .forEach(block -> open.push(code.indexOf(block.handler)));
      targetsOf(node).forEach(target -> open.push(code.indexOf(target)));
      boolean stops = opcode == GOTO || opcode == ATHROW || (opcode >= IRETURN && opcode <= RETURN);
      if (!stops && slotOf(node) != slot) {
        open.push(index + 1);
      }
    }
    return false;
  }
}
