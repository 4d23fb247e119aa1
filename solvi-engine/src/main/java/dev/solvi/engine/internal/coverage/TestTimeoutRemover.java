package dev.solvi.engine.internal.coverage;

import dev.solvi.engine.internal.bytecode.ClassTrees;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Keeps a JUnit test with a time-out on the thread that started it. On another, no watch would
 * count its steps, and an endless loop would outlive the test.
 */
final class TestTimeoutRemover {
  private TestTimeoutRemover() {}

  static byte[] removedFrom(byte[] bytes) {
    if (!new String(bytes, StandardCharsets.ISO_8859_1).contains("org/junit/")) {
      return bytes;
    }
    ClassNode type = ClassTrees.read(bytes);
    removeSettings(type.visibleAnnotations);
    for (FieldNode field : type.fields) {
      if (field.desc.equals("Lorg/junit/rules/Timeout;")) {
        field.visibleAnnotations = null;
      }
    }
    for (MethodNode method : type.methods) {
      removeSettings(method.visibleAnnotations);
      for (AbstractInsnNode node : method.instructions) {
        if (node instanceof MethodInsnNode call
            && call.owner.equals("org/junit/jupiter/api/Assertions")
            && call.name.equals("assertTimeoutPreemptively")) {
          call.name = "assertTimeout";
        }
      }
    }
    var writer = new ClassWriter(0);
    type.accept(writer);
    return writer.toByteArray();
  }

  private static void removeSettings(@Nullable List<AnnotationNode> annotations) {
    for (AnnotationNode annotation :
        annotations == null ? List.<AnnotationNode>of() : annotations) {
      String setting =
          switch (annotation.desc) {
            case "Lorg/junit/Test;" -> "timeout";
            case "Lorg/junit/jupiter/api/Timeout;" -> "threadMode";
            default -> null;
          };
      int at =
          setting == null || annotation.values == null ? -1 : annotation.values.indexOf(setting);
      if (at >= 0) {
        annotation.values.subList(at, at + 2).clear();
      }
    }
  }
}
