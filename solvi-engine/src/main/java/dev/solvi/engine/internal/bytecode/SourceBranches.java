package dev.solvi.engine.internal.bytecode;

import static java.util.stream.Collectors.toMap;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Tells the solver which of a method's branches stand in the source. Instructions are given by
 * their index in {@link Instructions#of}, since each module shades its own copy of ASM.
 *
 * @param written the conditional jumps that the compiler did not add
 * @param textLabels the labels of each switch on a text, by the index of its {@code hashCode} call
 */
public record SourceBranches(Set<Integer> written, Map<Integer, List<String>> textLabels) {
  /** Returns the branches of each method of a class, by its name and descriptor. */
  public static Map<String, SourceBranches> in(byte[] classFile) {
    ClassNode type = ClassTrees.read(classFile);
    return type.methods.stream()
        .collect(toMap(method -> method.name + method.desc, method -> of(type, method)));
  }

  private static SourceBranches of(ClassNode type, MethodNode method) {
    List<AbstractInsnNode> code = Instructions.of(method);
    Set<AbstractInsnNode> byTheCompiler = GeneratedCode.branchesOf(method);
    boolean generated = GeneratedCode.isGenerated(type, method);
    var branches = new SourceBranches(new HashSet<>(), new HashMap<>());
    for (int i = 1; i < code.size(); i++) {
      AbstractInsnNode node = code.get(i);
      if (Instructions.isConditionalJump(node) && !generated && !byTheCompiler.contains(node)) {
        branches.written.add(i);
      }
      if (!GeneratedCode.textLabels(node).isEmpty()) {
        branches.textLabels.put(i - 1, GeneratedCode.textLabels(node));
      }
    }
    return branches;
  }
}
