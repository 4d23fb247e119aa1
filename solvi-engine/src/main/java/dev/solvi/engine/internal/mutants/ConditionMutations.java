package dev.solvi.engine.internal.mutants;

import static dev.solvi.engine.internal.bytecode.Instructions.next;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.IF_ICMPLE;
import static org.objectweb.asm.Opcodes.INSTANCEOF;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.POP2;

import dev.solvi.engine.internal.bytecode.GeneratedCode;
import dev.solvi.engine.internal.bytecode.InstructionSnippet;
import dev.solvi.engine.internal.bytecode.Instructions;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * The mutations of a method's conditions. Each leaves a conditional jump in the place of the old
 * one, so that no code becomes dead.
 */
record ConditionMutations(
    MethodNode method,
    MutantOperandText texts,
    Predicate<AbstractInsnNode> inert,
    MethodMutation.Sink sink) {
  /** In the order of the opcodes, where each is followed or preceded by its opposite. */
  private static final List<String> RELATIONS = List.of("==", "!=", "<", ">=", ">", "<=");

  void addAt(AbstractInsnNode node) {
    if (!(node instanceof JumpInsnNode jump) || !Instructions.isConditionalJump(jump)) {
      return;
    }
    int opcode = jump.getOpcode();
    boolean onTrue = jumpsOnTrue(jump);
    String written = text(jump, opcode);
    if (isOrdering(opcode)) {
      // LT and LE, and GE and GT, lie symmetrically about the middle of the four.
      addWithOpcode(Mutant.Kind.BOUNDARY, jump, opcode + 7 - 2 * relation(opcode));
    }
    addWithOpcode(Mutant.Kind.SENSE, jump, opposite(opcode));
    sink.add(Mutant.Kind.GUARD, jump, written, "true", () -> force(jump, onTrue));
    sink.add(Mutant.Kind.GUARD, jump, written, "false", () -> force(jump, !onTrue));
    JumpInsnNode partner = lastJumpOfNextOperand(jump);
    if (partner != null && !inert.test(partner)) {
      String from = written + (onTrue ? " || ..." : " && ...");
      String to = written + (onTrue ? " && ..." : " || ...");
      sink.add(Mutant.Kind.AND_OR, jump, from, to, () -> swapAndOr(jump, partner));
    }
  }

  private void addWithOpcode(Mutant.Kind kind, JumpInsnNode jump, int opcode) {
    sink.add(
        kind, jump, text(jump, jump.getOpcode()), text(jump, opcode), () -> jump.setOpcode(opcode));
  }

  private static boolean isOrdering(int opcode) {
    return opcode >= IFEQ && opcode <= IF_ICMPLE && relation(opcode) >= 2;
  }

  /** Whether equal values take the same branch as greater ones, as for {@code <} and {@code >=}. */
  static boolean ordersEqualWithGreater(int opcode) {
    return isOrdering(opcode) && relation(opcode) < 4;
  }

  private static int relation(int opcode) {
    return opcode >= IFNULL ? opcode - IFNULL : (opcode - IFEQ) % RELATIONS.size();
  }

  private int indexOf(AbstractInsnNode node) {
    return method.instructions.indexOf(node);
  }

  private static int opposite(int opcode) {
    return opcode + (relation(opcode) % 2 == 0 ? 1 : -1);
  }

  /**
   * Whether the jump is taken when the source's condition is true. Compilers jump on false, except
   * backwards and past the rest of an {@code ||}, whose last operand then jumps on false.
   */
  private boolean jumpsOnTrue(JumpInsnNode jump) {
    AbstractInsnNode last = Instructions.previous(jump.label);
    if (indexOf(jump.label) < indexOf(jump) || endsAGuard(jump)) {
      return true;
    }
    return !last.equals(jump)
        && Instructions.isConditionalJump(last)
        && !jumpsOnTrue((JumpInsnNode) last);
  }

  /** A pattern's guard jumps over the code that sends the switch on to its next case. */
  private boolean endsAGuard(JumpInsnNode jump) {
    AbstractInsnNode store = next(next(jump));
    return store.getOpcode() == ISTORE
        && next(store) instanceof JumpInsnNode back
        && back.getOpcode() == GOTO
        && next(next(next(back.label))) instanceof InvokeDynamicInsnNode dispatch
        && dispatch.name.endsWith("Switch");
  }

  /** Returns the condition as source text, if its jump had this opcode. */
  String text(JumpInsnNode jump, int opcode) {
    return text(jump, opcode, UnaryOperator.identity());
  }

  /** The function may replace the text of the right operand. */
  String text(JumpInsnNode jump, int opcode, UnaryOperator<String> right) {
    int relation = relation(jumpsOnTrue(jump) ? opcode : opposite(opcode));
    AbstractInsnNode source = texts.before(jump);
    List<String> operands;
    if (opcode >= IF_ICMPEQ && opcode <= IF_ACMPNE) {
      operands = texts.operands(jump, 2);
    } else if (source != null && Instructions.isNumberComparison(source)) {
      operands = texts.operands(source, 2);
    } else if (source != null && isBoolean(source)) {
      return relation == 0
          ? "!" + MutantOperandText.grouped(texts.operand(jump))
          : texts.operand(jump);
    } else {
      operands = List.of(texts.operand(jump), opcode >= IFNULL ? "null" : "0");
    }
    return operands.get(0) + " " + RELATIONS.get(relation) + " " + right.apply(operands.get(1));
  }

  private boolean isBoolean(AbstractInsnNode source) {
    if (source instanceof VarInsnNode load) {
      LocalVariableNode variable = Instructions.variable(method, load, load.var);
      return variable != null && variable.desc.equals("Z");
    }
    return source.getOpcode() == INSTANCEOF
        || (source instanceof MethodInsnNode call && call.desc.endsWith(")Z"))
        || (source instanceof FieldInsnNode field && field.desc.equals("Z"));
  }

  private void force(JumpInsnNode jump, boolean taken) {
    boolean two = jump.getOpcode() >= IF_ICMPEQ && jump.getOpcode() <= IF_ACMPNE;
    method.instructions.insertBefore(
        jump, InstructionSnippet.of(two ? POP2 : POP, taken ? ICONST_1 : ICONST_0));
    jump.setOpcode(IFNE);
  }

  /**
   * Returns the last jump of the operand that this one short-circuits, or null. An operand that
   * binds a variable has none, since the code after it needs the variable.
   */
  private @Nullable JumpInsnNode lastJumpOfNextOperand(JumpInsnNode jump) {
    AbstractInsnNode target = next(jump.label);
    int furthest = 0;
    for (AbstractInsnNode node = jump.getNext();
        node != null && !node.equals(target);
        node = node.getNext()) {
      if (GeneratedCode.endsAStatement(node)) {
        return null;
      }
      if (node instanceof JumpInsnNode later) {
        AbstractInsnNode following = next(later);
        boolean joins = following.equals(target) || next(later.label).equals(target);
        if (joins && Instructions.isConditionalJump(later) && furthest <= indexOf(following)) {
          return later;
        }
        furthest = joins ? furthest : Math.max(furthest, indexOf(later.label));
      }
    }
    return null;
  }

  /** Swaps {@code &&} and {@code ||}: negates the first jump, and sends it to the other outcome. */
  private void swapAndOr(JumpInsnNode jump, JumpInsnNode partner) {
    jump.setOpcode(opposite(jump.getOpcode()));
    if (next(partner.label).equals(next(jump.label))) {
      jump.label = new LabelNode();
      method.instructions.insert(partner, jump.label);
    } else {
      jump.label = partner.label;
    }
  }
}
