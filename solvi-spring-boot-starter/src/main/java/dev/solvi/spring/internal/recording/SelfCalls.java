package dev.solvi.spring.internal.recording;

import java.io.IOException;
import java.io.InputStream;
import java.util.Set;
import java.util.TreeSet;
import org.springframework.asm.ClassReader;
import org.springframework.asm.ClassVisitor;
import org.springframework.asm.Handle;
import org.springframework.asm.MethodVisitor;
import org.springframework.asm.Opcodes;
import org.springframework.asm.SpringAsmInfo;
import org.springframework.asm.Type;
import org.springframework.util.ClassUtils;

/** Finds the methods of a class that call another of its methods, and so bypass any proxy. */
final class SelfCalls extends ClassVisitor {
  private final String owner;
  private final String callee;
  private final Set<String> callers = new TreeSet<>();

  private SelfCalls(Class<?> type, String callee) {
    super(SpringAsmInfo.ASM_VERSION);
    this.owner = Type.getInternalName(type);
    this.callee = callee;
  }

  /** Returns none if the class file cannot be read. */
  static Set<String> callersOf(Class<?> type, String method) {
    var finder = new SelfCalls(type, method);
    try (InputStream file = type.getResourceAsStream(ClassUtils.getClassFileName(type))) {
      new ClassReader(file).accept(finder, ClassReader.SKIP_DEBUG);
    } catch (IOException | IllegalArgumentException e) {
      return Set.of();
    }
    return finder.callers;
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    String caller = name.replaceFirst("^lambda\\$(.*)\\$\\d+$", "$1");
    return new MethodVisitor(api) {
      @Override
      public void visitMethodInsn(
          int opcode, String type, String called, String parameters, boolean onInterface) {
        if (type.equals(owner) && called.equals(callee) && (access & Opcodes.ACC_BRIDGE) == 0) {
          callers.add(caller);
        }
      }

      @Override
      public void visitInvokeDynamicInsn(
          String called, String parameters, Handle bootstrap, Object... arguments) {
        for (Object argument : arguments) {
          if (argument instanceof Handle reference) {
            visitMethodInsn(0, reference.getOwner(), reference.getName(), "", false);
          }
        }
      }
    };
  }
}
