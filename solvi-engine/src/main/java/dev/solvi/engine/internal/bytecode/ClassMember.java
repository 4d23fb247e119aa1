package dev.solvi.engine.internal.bytecode;

import java.lang.reflect.Method;
import java.util.Optional;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * A method or a field, as class files name it.
 *
 * @param owner such as {@code com/acme/Loan}
 */
public record ClassMember(String owner, String name, String descriptor) {
  public static ClassMember of(Method method) {
    return new ClassMember(
        Type.getInternalName(method.getDeclaringClass()),
        method.getName(),
        Type.getMethodDescriptor(method));
  }

  public static ClassMember of(ClassNode type, MethodNode method) {
    return new ClassMember(type.name, method.name, method.desc);
  }

  public static ClassMember of(FieldInsnNode access) {
    return new ClassMember(access.owner, access.name, access.desc);
  }

  /** Returns the method of this name and descriptor, if a class declares it. */
  public Optional<MethodNode> methodIn(ClassNode type) {
    return type.methods.stream()
        .filter(method -> method.name.equals(name) && method.desc.equals(descriptor))
        .findFirst();
  }

  /** Returns the owner's binary name. */
  public String className() {
    return owner.replace('/', '.');
  }

  /** Returns the name in the source, which for a lambda is that of the method around it. */
  public String writtenName() {
    String outer = name.startsWith("lambda$") ? name.split("\\$", -1)[1] : name;
    return switch (outer) {
      case "<init>" -> "new";
      case ClassTrees.INITIALISER -> "static";
      default -> outer;
    };
  }

  /** Returns {@code Loan.decide}. */
  public String label() {
    return owner.substring(owner.lastIndexOf('/') + 1).replace('$', '.') + "." + writtenName();
  }

  public boolean isConstructor() {
    return name.equals("<init>");
  }
}
