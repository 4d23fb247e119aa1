package dev.solvi.engine.internal.bytecode;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** A few instructions to be inserted into a method. Each method appends, and returns this. */
public final class InstructionSnippet extends InsnList {
  private static final Map<Class<?>, Map<String, String>> DESCRIPTORS = new ConcurrentHashMap<>();

  private InstructionSnippet() {}

  /** Starts with instructions that have no operands. */
  public static InstructionSnippet of(int... opcodes) {
    var snippet = new InstructionSnippet();
    Arrays.stream(opcodes).forEach(opcode -> snippet.add(new InsnNode(opcode)));
    return snippet;
  }

  public static InstructionSnippet of(AbstractInsnNode instruction) {
    return of().then(instruction);
  }

  public InstructionSnippet then(AbstractInsnNode instruction) {
    add(instruction);
    return this;
  }

  public InstructionSnippet then(InsnList more) {
    add(more);
    return this;
  }

  public InstructionSnippet push(int value) {
    return then(
        value == (short) value ? new IntInsnNode(Opcodes.SIPUSH, value) : new LdcInsnNode(value));
  }

  /** Boxes the value on top of the stack, if its type is primitive. */
  public InstructionSnippet box(Type type) {
    if (type.getSort() >= Type.ARRAY) {
      return this;
    }
    Class<?> box = MethodType.fromMethodDescriptorString("()" + type, null).wrap().returnType();
    String owner = Type.getInternalName(box);
    return then(
        new MethodInsnNode(
            Opcodes.INVOKESTATIC, owner, "valueOf", "(" + type + ")L" + owner + ";"));
  }

  /** Calls a static method that has no overloads. Its first arguments are on the stack. */
  public InstructionSnippet call(Class<?> owner, String name, int... lastArguments) {
    Arrays.stream(lastArguments).forEach(this::push);
    String descriptor =
        requireNonNull(
            DESCRIPTORS.computeIfAbsent(owner, InstructionSnippet::descriptorsOf).get(name), name);
    return then(
        new MethodInsnNode(Opcodes.INVOKESTATIC, Type.getInternalName(owner), name, descriptor));
  }

  private static Map<String, String> descriptorsOf(Class<?> owner) {
    return Arrays.stream(owner.getDeclaredMethods())
        .collect(toMap(Method::getName, Type::getMethodDescriptor));
  }
}
