package dev.solvi.engine.internal.bytecode;

import static dev.solvi.engine.internal.bytecode.Instructions.between;
import static dev.solvi.engine.internal.bytecode.Instructions.cases;
import static dev.solvi.engine.internal.bytecode.Instructions.next;
import static dev.solvi.engine.internal.bytecode.Instructions.previous;
import static dev.solvi.engine.internal.bytecode.Instructions.targets;
import static java.util.stream.Collectors.toSet;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Recognises the code that a compiler or a generator wrote, and a few other idioms. */
public final class GeneratedCode {
  private static final Set<String> BOXES =
      Stream.of("Boolean", "Character", "Byte", "Short", "Integer", "Long", "Float", "Double")
          .map("java/lang/"::concat)
          .collect(toSet());

  private GeneratedCode() {}

  /** Whether a method is generated or boilerplate. A lambda is synthetic, but does not count. */
  public static boolean isGenerated(ClassNode type, MethodNode method) {
    return isMarked(type, method)
        || List.of(ClassTrees.INITIALISER, "hashCode", "toString", "equals").contains(method.name);
  }

  /** Whether a method may have mutants. A static initialiser may, since it holds the constants. */
  public static boolean isMutable(ClassNode type, MethodNode method) {
    boolean isInitialiser = method.name.equals(ClassTrees.INITIALISER);
    return method.instructions.size() > 0
        && !isAccessor(method)
        && !(isInitialiser ? isMarked(type, method) : isGenerated(type, method));
  }

  /** Whether a method does nothing but get or set a field. */
  public static boolean isAccessor(MethodNode method) {
    int[] opcodes =
        Instructions.of(method).stream().mapToInt(AbstractInsnNode::getOpcode).toArray();
    return (opcodes.length == 3 && opcodes[1] == Opcodes.GETFIELD)
        || (opcodes.length == 4
            && opcodes[2] == Opcodes.PUTFIELD
            && opcodes[1] >= Opcodes.ILOAD
            && opcodes[1] <= Opcodes.ALOAD);
  }

  private static boolean isMarked(ClassNode type, MethodNode method) {
    boolean marked =
        Stream.of(type.invisibleAnnotations, method.invisibleAnnotations)
            .filter(Objects::nonNull)
            .flatMap(List::stream)
            .anyMatch(annotation -> annotation.desc.endsWith("Generated;"));
    boolean synthetic =
        ((type.access | method.access) & Opcodes.ACC_SYNTHETIC) != 0
            && !method.name.contains("lambda");
    boolean ofAnEnum =
        (type.access & Opcodes.ACC_ENUM) != 0 && List.of("values", "valueOf").contains(method.name);
    return marked || synthetic || ofAnEnum;
  }

  /** Returns the jumps, switches and default labels that have no counterpart in the source. */
  public static Set<AbstractInsnNode> branchesOf(MethodNode method) {
    var generated = new HashSet<AbstractInsnNode>();
    for (AbstractInsnNode node : method.instructions) {
      if (!textLabels(node).isEmpty()) {
        between(node, targets(node).get(0)).forEach(generated::add);
      } else if (node instanceof JumpInsnNode
          && (guardsAnAssertion(node) || guardsAClose(node) || alwaysMatches(node))) {
        generated.add(node);
      } else if (!cases(node).isEmpty()
          && next(targets(node).get(0)) instanceof TypeInsnNode thrown
          && thrown.desc.matches(
              "java/lang/(MatchException|IncompatibleClassChangeError)|kotlin/NoWhenBranchMatchedException")) {
        generated.add(targets(node).get(0));
      }
    }
    return generated;
  }

  private static boolean guardsAnAssertion(AbstractInsnNode jump) {
    return previous(jump) instanceof FieldInsnNode field
        && field.name.equals("$assertionsDisabled");
  }

  /** Whether this is the jump on a constant true that a record pattern has for a primitive. */
  public static boolean alwaysMatches(AbstractInsnNode jump) {
    return jump.getOpcode() == Opcodes.IFEQ
        && previous(jump).getOpcode() == Opcodes.ICONST_1
        && previous(previous(jump)).getOpcode() != Opcodes.GOTO;
  }

  private static boolean guardsAClose(AbstractInsnNode jump) {
    return jump.getOpcode() == Opcodes.IFNULL && Instructions.isCallOf("close", next(next(jump)));
  }

  /**
   * A switch on a text compiles to two: one on hash codes, and one on case numbers. Returns the
   * labels if this is the first of them, and otherwise none.
   */
  public static List<String> textLabels(AbstractInsnNode node) {
    if (cases(node).isEmpty()
        || !(previous(node) instanceof MethodInsnNode call)
        || !(call.owner + "." + call.name).equals("java/lang/String.hashCode")) {
      return List.of();
    }
    return between(node, targets(node).get(0))
        .map(Instructions::constant)
        .filter(
            constant -> constant instanceof String && cases(node).containsKey(constant.hashCode()))
        .map(String.class::cast)
        .toList();
  }

  /** Whether this is the check that javac puts before a method reference or a pattern switch. */
  public static boolean isImplicitNullCheck(MethodInsnNode call) {
    return (call.owner + "." + call.name).equals("java/util/Objects.requireNonNull")
        && previous(call).getOpcode() == Opcodes.DUP
        && next(call).getOpcode() == Opcodes.POP;
  }

  /** Whether this is a call that the compiler adds between a primitive and its object. */
  public static boolean isBoxing(MethodInsnNode call) {
    return BOXES.contains(call.owner)
        && (call.name.equals("valueOf")
            ? call.desc.indexOf(')') == 2
            : call.name.endsWith("Value"));
  }

  public static boolean endsTheJvm(MethodInsnNode call) {
    return (call.name.equals("exit") || call.name.equals("halt"))
        && (call.owner.equals("java/lang/System") || call.owner.equals("java/lang/Runtime"));
  }

  /** Whether an instruction ends a statement: a store, a switch, an exit or a void call. */
  public static boolean endsAStatement(AbstractInsnNode node) {
    int opcode = node.getOpcode();
    if (node instanceof MethodInsnNode call) {
      return call.desc.endsWith(")V") && !call.name.equals("<init>");
    }
    if (opcode == Opcodes.POP || opcode == Opcodes.POP2) {
      return !(previous(node) instanceof MethodInsnNode call && isImplicitNullCheck(call));
    }
    return (opcode >= Opcodes.ISTORE && opcode <= Opcodes.ASTORE)
        || (opcode >= Opcodes.TABLESWITCH && opcode <= Opcodes.RETURN)
        || opcode == Opcodes.PUTSTATIC
        || opcode == Opcodes.PUTFIELD
        || opcode == Opcodes.IINC
        || opcode == Opcodes.ATHROW;
  }
}
