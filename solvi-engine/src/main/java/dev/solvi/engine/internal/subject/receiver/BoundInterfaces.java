package dev.solvi.engine.internal.subject.receiver;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JavaType;
import java.util.List;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Makes an interface that extends a generic one with its type arguments. A stand-in of a {@code
 * Function<String, Integer>} then knows the type of its answers.
 */
final class BoundInterfaces extends ClassLoader {
  private BoundInterfaces(ClassLoader parent) {
    super(parent);
  }

  /** Takes a public interface, and a loader that has its type arguments. */
  static Class<?> of(JavaType type, ClassLoader loader) {
    Class<?> raw = type.getRawClass();
    var writer = new ClassWriter(0);
    writer.visit(
        Opcodes.V17,
        Opcodes.ACC_PUBLIC | Opcodes.ACC_ABSTRACT | Opcodes.ACC_INTERFACE,
        "bound/" + raw.getSimpleName(),
        "Ljava/lang/Object;" + signatureOf(type),
        "java/lang/Object",
        new String[] {Type.getInternalName(raw)});
    byte[] code = writer.toByteArray();
    return new BoundInterfaces(loader).defineClass(null, code, 0, code.length);
  }

  private static String signatureOf(JavaType type) {
    if (type.isArrayType()) {
      return "[" + signatureOf(type.getContentType());
    }
    String descriptor = Type.getDescriptor(type.getRawClass());
    List<JavaType> arguments = type.getBindings().getTypeParameters();
    return arguments.isEmpty()
        ? descriptor
        : descriptor.replace(";", "")
            + arguments.stream().map(BoundInterfaces::signatureOf).collect(joining("", "<", ">;"));
  }
}
