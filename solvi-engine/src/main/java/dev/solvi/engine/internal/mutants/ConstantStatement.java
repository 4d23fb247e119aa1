package dev.solvi.engine.internal.mutants;

import static org.objectweb.asm.Opcodes.ACC_ENUM;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import dev.solvi.engine.internal.bytecode.ClassLookup;
import dev.solvi.engine.internal.bytecode.ClassMember;
import dev.solvi.engine.internal.bytecode.ClassTrees;
import dev.solvi.engine.internal.bytecode.GeneratedCode;
import dev.solvi.engine.internal.bytecode.InstructionSnippet;
import dev.solvi.engine.internal.bytecode.Instructions;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * A statement of a static initialiser that computes one final field or enum constant, and gives the
 * same value when it is run later, on its own. So it has no branch and no local variable, reads
 * only constants, and calls only the JDK and constructors.
 *
 * @param before the last instruction of the statement before it, if there is one
 * @param store its own last instruction
 */
record ConstantStatement(@Nullable AbstractInsnNode before, FieldInsnNode store, FieldNode field) {
  /** Returns the one that an instruction is a part of. */
  static Optional<ConstantStatement> around(
      ClassNode type, MethodNode method, AbstractInsnNode at) {
    if (!method.name.equals(ClassTrees.INITIALISER)
        || !method.tryCatchBlocks.isEmpty()
        || (type.access & ACC_INTERFACE) != 0) {
      return Optional.empty();
    }
    AbstractInsnNode before = at.getPrevious();
    while (before != null && isWithinOne(before, type)) {
      before = before.getPrevious();
    }
    AbstractInsnNode last = at;
    while (last != null && isWithinOne(last, type)) {
      last = last.getNext();
    }
    if ((before != null && !GeneratedCode.endsAStatement(before))
        || !(last instanceof FieldInsnNode store && store.getOpcode() == PUTSTATIC)
        || isCopied(store)) {
      return Optional.empty();
    }
    AbstractInsnNode end = before;
    return type.fields.stream()
        .filter(field -> store.owner.equals(type.name) && field.name.equals(store.name))
        .filter(field -> (field.access & ACC_FINAL) != 0)
        .map(field -> new ConstantStatement(end, store, field))
        .filter(statement -> !statement.isOfAnEnum() || !isAnnotated(type))
        .findFirst();
  }

  private static boolean isWithinOne(AbstractInsnNode node, ClassNode type) {
    if (GeneratedCode.endsAStatement(node)) {
      return false;
    } else if (node instanceof MethodInsnNode call) {
      return call.owner.startsWith("java/") || call.name.equals("<init>");
    } else if (node instanceof FieldInsnNode read) {
      return read.getOpcode() == GETSTATIC && isOfAConstant(read, type);
    }
    return !(node instanceof VarInsnNode
            || node instanceof FrameNode
            || node instanceof InvokeDynamicInsnNode)
        && Instructions.targets(node).isEmpty();
  }

  /** That is one of the JDK's, one like an enum's, or a final value of the class itself. */
  private static boolean isOfAConstant(FieldInsnNode read, ClassNode type) {
    if (!read.owner.equals(type.name)) {
      return read.owner.startsWith("java/") || read.desc.equals("L" + read.owner + ";");
    }
    return read.desc.matches(".|Ljava/(math|time)/.*")
        && type.fields.stream()
            .anyMatch(field -> field.name.equals(read.name) && (field.access & ACC_FINAL) != 0);
  }

  /** Whether the value goes to a second place too, as in {@code A = B = 5}. */
  private static boolean isCopied(FieldInsnNode store) {
    int opcode = Instructions.previous(store).getOpcode();
    return opcode == DUP || opcode == DUP2;
  }

  /** An annotation may have a library read the enum's fields, which no mark would show. */
  private static boolean isAnnotated(ClassNode type) {
    return Stream.concat(
            Stream.of(type.visibleAnnotations),
            type.fields.stream().map(field -> field.visibleAnnotations))
        .anyMatch(Objects::nonNull);
  }

  /** Whether it makes an enum constant, whose mutants change that object's fields. */
  boolean isOfAnEnum() {
    return (field.access & ACC_ENUM) != 0;
  }

  /** Returns what code must read to notice a mutant of it, as {@link #readBy} names that. */
  ClassMember result() {
    return isOfAnEnum() ? anyFieldOf(store.owner) : ClassMember.of(store);
  }

  /** Returns the result of such a statement that an instruction may be reading. */
  static Optional<ClassMember> readBy(FieldInsnNode read, ClassLookup classes) {
    return classes
        .declarerOfField(ClassMember.of(read))
        .map(
            type ->
                read.getOpcode() == GETSTATIC
                    ? new ClassMember(type.name, read.name, read.desc)
                    : (type.access & ACC_ENUM) != 0 ? anyFieldOf(type.name) : null);
  }

  private static ClassMember anyFieldOf(String enumType) {
    return new ClassMember(enumType, "*", "");
  }

  /** Takes it out of its initialiser, as code that returns the value. */
  InsnList cutFrom(MethodNode initialiser) {
    InsnList all = initialiser.instructions;
    InstructionSnippet code = InstructionSnippet.of();
    for (AbstractInsnNode node = before == null ? all.getFirst() : before.getNext();
        !node.equals(store); ) {
      AbstractInsnNode next = node.getNext();
      all.remove(node);
      code.add(node);
      node = next;
    }
    return code.box(Type.getType(store.desc)).then(new InsnNode(ARETURN));
  }
}
