package dev.solvi.engine.internal.mutants;

import static java.util.Comparator.comparingInt;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import dev.solvi.engine.internal.bytecode.ClassMember;
import dev.solvi.engine.internal.bytecode.ClassTrees;
import dev.solvi.engine.internal.bytecode.GeneratedCode;
import dev.solvi.engine.internal.bytecode.Instructions;
import dev.solvi.internal.json.Sha256;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Lists the mutants of a class file, and applies one. It runs none of the project's code.
 *
 * @param loader resolves the types that the code refers to; none of them is initialised
 */
public record ClassMutator(ClassLoader loader) {
  private static final int HASH_LENGTH = 8;

  /** Returns the mutants of a class file, in the order of its code. */
  public List<Mutant> in(byte[] bytes) {
    return List.copyOf(withInstructions(ClassTrees.read(bytes)).keySet());
  }

  /** Returns a class file with one of its mutants in it, and no probe. */
  public byte[] apply(byte[] bytes, Mutant mutant) {
    ClassNode type = ClassTrees.read(bytes);
    MethodNode method = mutant.method().methodIn(type).orElseThrow();
    mutations(type, method).get(mutant.index()).edit().run();
    // Only this kind sends a jump to a place that may have no frame.
    return mutant.kind() == Mutant.Kind.AND_OR ? writeWithNewFrames(type) : ClassTrees.write(type);
  }

  byte[] writeWithNewFrames(ClassNode type) {
    var writer =
        new ClassWriter(ClassWriter.COMPUTE_FRAMES) {
          @Override
          protected ClassLoader getClassLoader() {
            return loader;
          }
        };
    type.accept(writer);
    return writer.toByteArray();
  }

  /** Returns each mutant with the instruction at which it is reached. */
  Map<Mutant, AbstractInsnNode> withInstructions(ClassNode type) {
    String source = ClassTrees.sourceOf(type);
    var mutants = new LinkedHashMap<Mutant, AbstractInsnNode>();
    // By line, since compilers differ in the order of lambdas.
    var byMethod = new LinkedHashMap<MethodNode, List<MethodMutation>>();
    type.methods.stream()
        .sorted(comparingInt(Instructions::firstLine))
        .forEach(method -> byMethod.put(method, mutations(type, method)));
    var countById = new HashMap<String, Integer>();
    byMethod.forEach(
        (method, all) ->
            all.forEach(each -> countById.merge(id(type, method, each), 1, Integer::sum)));
    var seenById = new HashMap<String, Integer>();
    for (Map.Entry<MethodNode, List<MethodMutation>> entry : byMethod.entrySet()) {
      MethodNode method = entry.getKey();
      ClassMember member = ClassMember.of(type, method);
      int index = 0;
      for (MethodMutation mutation : entry.getValue()) {
        ClassMember field = fieldOf(type, method, mutation.at());
        String id = id(type, method, mutation);
        // Ids hold the count, so a new duplicate cannot take over another's equivalence note.
        int count = countById.getOrDefault(id, 1);
        mutants.put(
            new Mutant(
                count == 1 ? id : id + "-" + seenById.merge(id, 1, Integer::sum) + "of" + count,
                member,
                index++,
                mutation.kind(),
                source,
                lineOf(mutation.at()),
                mutation.change(),
                // An enum's constants are used without a read of their fields, as by valueOf.
                field == null || field.descriptor().equals("L" + type.name + ";") ? null : field),
            mutation.at());
      }
    }
    return mutants;
  }

  private List<MethodMutation> mutations(ClassNode type, MethodNode method) {
    return new MethodMutator(type, method, loader).all();
  }

  /** A lambda's number and descriptor change with the code around it, so they are left out. */
  private String id(ClassNode type, MethodNode code, MethodMutation mutation) {
    ClassMember method = ClassMember.of(type, code);
    ClassMember field = fieldOf(type, code, mutation.at());
    String text =
        String.join(
            "\n",
            method.owner(),
            method.writtenName(),
            method.name().startsWith("lambda$") ? "" : method.descriptor(),
            mutation.change(),
            field == null ? "" : field.name(),
            mutation.kind() == Mutant.Kind.CONSTANT || mutation.kind() == Mutant.Kind.ROUNDING
                ? consumerOf(mutation.at())
                : "");
    return method.label() + ":" + Sha256.of(text).substring(0, HASH_LENGTH);
  }

  /** Returns the method that a constant is passed to, which tells equal constants apart. */
  private static String consumerOf(AbstractInsnNode constant) {
    AbstractInsnNode node = Instructions.next(constant);
    while (node.getOpcode() <= ALOAD || node.getOpcode() == GETSTATIC) {
      node = Instructions.next(node);
    }
    return node instanceof MethodInsnNode call ? call.name : "";
  }

  /** Returns the field whose initial value an instruction helps to compute, or null. */
  static @Nullable ClassMember fieldOf(ClassNode type, MethodNode method, AbstractInsnNode start) {
    for (AbstractInsnNode node = start;
        node != null && method.name.startsWith("<");
        node = node.getNext()) {
      if (node.getOpcode() == PUTSTATIC || node.getOpcode() == PUTFIELD) {
        FieldInsnNode put = (FieldInsnNode) node;
        return put.owner.equals(type.name) ? ClassMember.of(put) : null;
      }
      if (GeneratedCode.endsAStatement(node)) {
        return null;
      }
    }
    return null;
  }

  private static int lineOf(AbstractInsnNode start) {
    for (AbstractInsnNode node = start; node != null; node = node.getPrevious()) {
      if (node instanceof LineNumberNode number) {
        return number.line;
      }
    }
    return 0;
  }
}
