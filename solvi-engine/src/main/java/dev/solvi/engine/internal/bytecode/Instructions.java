package dev.solvi.engine.internal.bytecode;

import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/** Navigates a method's instructions, skipping labels, frames and line numbers. */
public final class Instructions {
  private Instructions() {}

  /** Returns a copy of a method's instructions, without labels, frames and line numbers. */
  public static List<AbstractInsnNode> of(MethodNode method) {
    return Stream.of(method.instructions.toArray()).filter(node -> node.getOpcode() >= 0).toList();
  }

  public static boolean isConditionalJump(AbstractInsnNode node) {
    return node instanceof JumpInsnNode
        && node.getOpcode() != Opcodes.GOTO
        && node.getOpcode() != Opcodes.JSR;
  }

  /** Whether an instruction compares two longs, floats or doubles, for a jump on the result. */
  public static boolean isNumberComparison(AbstractInsnNode node) {
    return node.getOpcode() >= Opcodes.LCMP && node.getOpcode() <= Opcodes.DCMPG;
  }

  public static boolean isCallOf(String name, AbstractInsnNode node) {
    return node instanceof MethodInsnNode call && call.name.equals(name);
  }

  /** Returns the number or the text that an instruction pushes, or null. */
  public static @Nullable Object constant(AbstractInsnNode node) {
    int opcode = node.getOpcode();
    if (node instanceof LdcInsnNode ldc) {
      return ldc.cst instanceof Number || ldc.cst instanceof String ? ldc.cst : null;
    } else if (node instanceof IntInsnNode small) {
      return opcode == Opcodes.NEWARRAY ? null : small.operand;
    } else if (opcode < Opcodes.ICONST_M1 || opcode > Opcodes.DCONST_1) {
      return null;
    } else if (opcode >= Opcodes.DCONST_0) {
      return (double) (opcode - Opcodes.DCONST_0);
    } else if (opcode >= Opcodes.FCONST_0) {
      return (float) (opcode - Opcodes.FCONST_0);
    } else if (opcode >= Opcodes.LCONST_0) {
      return (long) (opcode - Opcodes.LCONST_0);
    }
    return opcode - Opcodes.ICONST_0;
  }

  /** Whether an instruction reads a constant of its owner's type, as an enum's constants are. */
  public static boolean isNamedConstant(AbstractInsnNode node) {
    return node instanceof FieldInsnNode field
        && node.getOpcode() == Opcodes.GETSTATIC
        && field.desc.equals("L" + field.owner + ";");
  }

  /** Returns where an instruction may jump to; for a switch, its default first. */
  public static List<LabelNode> targets(AbstractInsnNode node) {
    if (node instanceof TableSwitchInsnNode table) {
      return Stream.concat(Stream.of(table.dflt), table.labels.stream()).toList();
    } else if (node instanceof LookupSwitchInsnNode lookup) {
      return Stream.concat(Stream.of(lookup.dflt), lookup.labels.stream()).toList();
    }
    return node instanceof JumpInsnNode jump ? List.of(jump.label) : List.of();
  }

  /** Returns a switch's cases without the gaps that lead to its default; none for other code. */
  public static SortedMap<Integer, LabelNode> cases(AbstractInsnNode node) {
    var cases = new TreeMap<Integer, LabelNode>();
    List<LabelNode> targets = targets(node);
    for (int i = 1; i < targets.size(); i++) {
      int key =
          node instanceof TableSwitchInsnNode table
              ? table.min + i - 1
              : ((LookupSwitchInsnNode) node).keys.get(i - 1);
      if (!targets.get(i).equals(targets.get(0))) {
        cases.put(key, targets.get(i));
      }
    }
    return cases;
  }

  /** Returns the variable that a slot holds at an instruction, or null if it has no name there. */
  public static @Nullable LocalVariableNode variable(
      MethodNode method, AbstractInsnNode at, int slot) {
    InsnList code = method.instructions;
    int index = code.indexOf(at);
    return Stream.ofNullable(method.localVariables)
        .flatMap(List::stream)
        .filter(
            variable ->
                variable.index == slot
                    && code.indexOf(variable.start) <= index
                    && index <= code.indexOf(variable.end))
        .findFirst()
        .orElse(null);
  }

  public static int firstLine(MethodNode method) {
    for (AbstractInsnNode node : method.instructions) {
      if (node instanceof LineNumberNode number) {
        return number.line;
      }
    }
    return 0;
  }

  /** Returns the instruction after a node, or the node itself if there is none. */
  public static AbstractInsnNode next(AbstractInsnNode node) {
    return neighbour(node, AbstractInsnNode::getNext);
  }

  public static AbstractInsnNode previous(AbstractInsnNode node) {
    return neighbour(node, AbstractInsnNode::getPrevious);
  }

  private static AbstractInsnNode neighbour(
      AbstractInsnNode node, UnaryOperator<AbstractInsnNode> step) {
    return Stream.iterate(step.apply(node), Objects::nonNull, step)
        .filter(other -> other.getOpcode() >= 0)
        .findFirst()
        .orElse(node);
  }

  static Stream<AbstractInsnNode> between(AbstractInsnNode from, AbstractInsnNode upTo) {
    return Stream.iterate(
        from, node -> node != null && !node.equals(upTo), AbstractInsnNode::getNext);
  }
}
