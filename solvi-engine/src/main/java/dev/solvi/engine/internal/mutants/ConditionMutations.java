package dev.solvi.engine.internal.mutants;

import static org.objectweb.asm.Opcodes.DCMPG;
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
import static org.objectweb.asm.Opcodes.JSR;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.POP2;

import dev.solvi.engine.internal.bytecode.GeneratedCode;
import dev.solvi.engine.internal.bytecode.Instructions;
import dev.solvi.engine.internal.coverage.InstructionSnippet;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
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
final class ConditionMutations {
  /** In the order of the opcodes, where each is followed or preceded by its opposite. */
  private static final List<String> RELATIONS = List.of("==", "!=", "<", ">=", ">", "<=");

  private final MethodNode method;
  private final InsnList code;
  private final OperandText phrases;

  ConditionMutations(MethodNode method, OperandText phrases) {
    this.method = method;
    this.code = method.instructions;
    this.phrases = phrases;
  }

  static boolean isConditional(AbstractInsnNode node) {
    return node instanceof JumpInsnNode && node.getOpcode() != GOTO && node.getOpcode() != JSR;
  }

  List<MethodMutation> at(AbstractInsnNode node, Set<AbstractInsnNode> spared) {
    if (!(node instanceof JumpInsnNode jump) || !isConditional(jump)) {
      return List.of();
    }
    int opcode = jump.getOpcode();
    boolean onTrue = jumpsOnTrue(jump);
    String written = text(jump, opcode);
    var all = new ArrayList<MethodMutation>();
    if (isOrdering(opcode)) {
      // LT and LE, and GE and GT, lie symmetrically about the middle of the four.
      int moved = opcode - relation(opcode) + (7 - relation(opcode));
      all.add(
          new MethodMutation(
              Mutant.Kind.BOUNDARY, jump, written, text(jump, moved), () -> jump.setOpcode(moved)));
    }
    int opposite = opposite(opcode);
    all.add(
        new MethodMutation(
            Mutant.Kind.SENSE,
            jump,
            written,
            text(jump, opposite),
            () -> jump.setOpcode(opposite)));
    all.add(new MethodMutation(Mutant.Kind.GUARD, jump, written, "true", () -> fix(jump, onTrue)));
    all.add(
        new MethodMutation(Mutant.Kind.GUARD, jump, written, "false", () -> fix(jump, !onTrue)));
    JumpInsnNode partner = partnerOf(jump);
    if (partner != null && !spared.contains(partner)) {
      all.add(
          new MethodMutation(
              Mutant.Kind.AND_OR,
              jump,
              written + (onTrue ? " || ..." : " && ..."),
              written + (onTrue ? " && ..." : " || ..."),
              () -> swap(jump, partner)));
    }
    return all;
  }

  static boolean isOrdering(int opcode) {
    return opcode >= IFEQ && opcode <= IF_ICMPLE && relation(opcode) >= 2;
  }

  /** Whether equal values go the way of greater ones, as for {@code <} and {@code >=}. */
  static boolean partsBelow(int opcode) {
    return relation(opcode) < 4;
  }

  private static int relation(int opcode) {
    return opcode >= IFNULL ? opcode - IFNULL : (opcode - IFEQ) % RELATIONS.size();
  }

  private static int opposite(int opcode) {
    return opcode + (relation(opcode) % 2 == 0 ? 1 : -1);
  }

  /**
   * A compiler jumps when a condition is false, unless the jump goes back, or skips the rest of an
   * {@code ||}. What it skips then ends in a jump of the other sense.
   */
  private boolean jumpsOnTrue(JumpInsnNode jump) {
    AbstractInsnNode last = Instructions.previous(jump.label);
    if (code.indexOf(jump.label) < code.indexOf(jump) || endsAGuard(jump)) {
      return true;
    }
    return !last.equals(jump) && isConditional(last) && !jumpsOnTrue((JumpInsnNode) last);
  }

  /** A pattern's guard jumps over the code that sends the switch on to its next case. */
  private boolean endsAGuard(JumpInsnNode jump) {
    AbstractInsnNode store = Instructions.next(Instructions.next(jump));
    return store.getOpcode() == ISTORE
        && Instructions.next(store) instanceof JumpInsnNode back
        && back.getOpcode() == GOTO
        && Instructions.next(Instructions.next(Instructions.next(back.label)))
            instanceof InvokeDynamicInsnNode dispatch
        && dispatch.name.endsWith("Switch");
  }

  /** Returns the condition as a person would write it, if its jump had this opcode. */
  String text(JumpInsnNode jump, int opcode) {
    return text(jump, opcode, UnaryOperator.identity());
  }

  /** The function may respell the right operand. */
  String text(JumpInsnNode jump, int opcode, UnaryOperator<String> right) {
    int relation = relation(jumpsOnTrue(jump) ? opcode : opposite(opcode));
    AbstractInsnNode source = phrases.before(jump);
    List<String> operands;
    if (opcode >= IF_ICMPEQ && opcode <= IF_ACMPNE) {
      operands = phrases.operands(jump, 2);
    } else if (source != null && source.getOpcode() >= LCMP && source.getOpcode() <= DCMPG) {
      operands = phrases.operands(source, 2);
    } else if (source != null && isBoolean(source)) {
      return relation == 0
          ? "!" + OperandText.grouped(phrases.operand(jump))
          : phrases.operand(jump);
    } else {
      operands = List.of(phrases.operand(jump), opcode >= IFNULL ? "null" : "0");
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

  private void fix(JumpInsnNode jump, boolean taken) {
    boolean two = jump.getOpcode() >= IF_ICMPEQ && jump.getOpcode() <= IF_ACMPNE;
    code.insertBefore(jump, InstructionSnippet.of(two ? POP2 : POP, taken ? ICONST_1 : ICONST_0));
    jump.setOpcode(IFNE);
  }

  /**
   * Returns the last jump of the operand that this one short-circuits, or null. An operand that
   * binds a variable has none, since the code after it could not do without.
   */
  private @Nullable JumpInsnNode partnerOf(JumpInsnNode jump) {
    AbstractInsnNode target = Instructions.next(jump.label);
    int furthest = 0;
    for (AbstractInsnNode node = jump.getNext();
        node != null && !node.equals(target);
        node = node.getNext()) {
      if (GeneratedCode.endsAStatement(node)) {
        return null;
      }
      if (node instanceof JumpInsnNode later) {
        AbstractInsnNode following = Instructions.next(later);
        boolean meets = following.equals(target) || Instructions.next(later.label).equals(target);
        if (meets && isConditional(later) && furthest <= code.indexOf(following)) {
          return later;
        }
        furthest = meets ? furthest : Math.max(furthest, code.indexOf(later.label));
      }
    }
    return null;
  }

  /** The first operand now decides when it did not, and for the partner's other way. */
  private void swap(JumpInsnNode jump, JumpInsnNode partner) {
    jump.setOpcode(opposite(jump.getOpcode()));
    if (Instructions.next(partner.label).equals(Instructions.next(jump.label))) {
      jump.label = new LabelNode();
      code.insert(partner, jump.label);
    } else {
      jump.label = partner.label;
    }
  }
}
