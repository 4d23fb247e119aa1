package dev.solvi.engine.internal.bytecode;

import static java.util.stream.Collectors.toMap;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Tells the solver which of a method's branches are whose. An instruction goes by its number among
 * those that have an opcode, since each module has ASM under a name of its own.
 *
 * @param written the conditional jumps that a person wrote
 * @param textLabels by the call of {@code hashCode} with which a switch on a text starts
 */
public record BranchOwners(Set<Integer> written, Map<Integer, List<String>> textLabels) {
  /** Returns those of a class's methods, by name and descriptor. */
  public static Map<String, BranchOwners> in(byte[] classFile) {
    ClassNode type = ClassTrees.read(classFile);
    return type.methods.stream()
        .collect(toMap(method -> method.name + method.desc, method -> of(type, method)));
  }

  private static BranchOwners of(ClassNode type, MethodNode method) {
    List<AbstractInsnNode> code =
        Arrays.stream(method.instructions.toArray()).filter(node -> node.getOpcode() >= 0).toList();
    Set<AbstractInsnNode> compilers = GeneratedCode.branchesOf(method);
    boolean generated = GeneratedCode.isGenerated(type, method);
    var branches = new BranchOwners(new HashSet<>(), new HashMap<>());
    for (int i = 1; i < code.size(); i++) {
      AbstractInsnNode node = code.get(i);
      boolean alwaysMatches =
          node.getOpcode() == Opcodes.IFEQ && code.get(i - 1).getOpcode() == Opcodes.ICONST_1;
      if (node instanceof JumpInsnNode
          && node.getOpcode() != Opcodes.GOTO
          && !generated
          && !alwaysMatches
          && !compilers.contains(node)) {
        branches.written.add(i);
      }
      if (!GeneratedCode.textLabels(node).isEmpty()) {
        branches.textLabels.put(i - 1, GeneratedCode.textLabels(node));
      }
    }
    return branches;
  }
}
