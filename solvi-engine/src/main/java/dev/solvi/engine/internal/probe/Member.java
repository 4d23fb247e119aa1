package dev.solvi.engine.internal.probe;

import java.lang.reflect.Method;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * A method or a field, as class files name it.
 *
 * @param owner such as {@code com/acme/Loan}
 */
public record Member(String owner, String name, String descriptor) {
  public static Member of(Method method) {
    return new Member(
        Type.getInternalName(method.getDeclaringClass()),
        method.getName(),
        Type.getMethodDescriptor(method));
  }

  static Member of(ClassNode type, MethodNode method) {
    return new Member(type.name, method.name, method.desc);
  }

  static Member of(FieldInsnNode access) {
    return new Member(access.owner, access.name, access.desc);
  }

  /** Returns the owner's binary name. */
  public String className() {
    return owner.replace('/', '.');
  }

  /** Returns the name that a person gave it, which for a lambda is that of the method around it. */
  public String writtenName() {
    String outer = name.startsWith("lambda$") ? name.split("\\$", -1)[1] : name;
    return switch (outer) {
      case "<init>" -> "new";
      case Bytecode.INITIALISER -> "static";
      default -> outer;
    };
  }

  /** Returns {@code Loan.decide}. */
  String label() {
    return owner.substring(owner.lastIndexOf('/') + 1).replace('$', '.') + "." + writtenName();
  }

  boolean isConstructor() {
    return name.equals("<init>");
  }
}
