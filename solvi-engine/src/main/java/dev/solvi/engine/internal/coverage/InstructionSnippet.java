package dev.solvi.engine.internal.coverage;

import java.util.Arrays;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** A few instructions to be put into a method. */
public final class InstructionSnippet extends InsnList {
  /** The descriptor of the probes that take two objects and a site. */
  static final String TWO_OBJECTS = "(Ljava/lang/Object;Ljava/lang/Object;I)V";

  private static final String PROBE = Probe.class.getName().replace('.', '/');

  private InstructionSnippet() {}

  /** Returns instructions that have no operands. */
  public static InstructionSnippet of(int... opcodes) {
    var snippet = new InstructionSnippet();
    Arrays.stream(opcodes).forEach(opcode -> snippet.add(new InsnNode(opcode)));
    return snippet;
  }

  /** Returns a call of a {@link Probe} method, with its last arguments. */
  static InstructionSnippet probe(String name, String descriptor, int... arguments) {
    var snippet = new InstructionSnippet();
    Arrays.stream(arguments).forEach(snippet::push);
    snippet.add(new MethodInsnNode(Opcodes.INVOKESTATIC, PROBE, name, descriptor));
    return snippet;
  }

  static AbstractInsnNode boxInt() {
    return new MethodInsnNode(
        Opcodes.INVOKESTATIC, "java/lang/Integer", "valueOf", "(I)Ljava/lang/Integer;");
  }

  public InstructionSnippet push(int value) {
    add(value <= Short.MAX_VALUE ? new IntInsnNode(Opcodes.SIPUSH, value) : new LdcInsnNode(value));
    return this;
  }

  public InstructionSnippet then(InsnList more) {
    add(more);
    return this;
  }
}
