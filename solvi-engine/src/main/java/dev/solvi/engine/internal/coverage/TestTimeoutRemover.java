package dev.solvi.engine.internal.coverage;

import static java.util.Objects.requireNonNullElse;

import dev.solvi.engine.internal.bytecode.ClassTrees;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Keeps a JUnit test with a time-out on the thread that started it. On another, no monitor would
 * count its steps, and an endless loop would outlive the test.
 */
final class TestTimeoutRemover {
  /** By annotation, the element that moves a test to another thread. */
  private static final Map<String, String> SETTINGS =
      Map.of("Lorg/junit/Test;", "timeout", "Lorg/junit/jupiter/api/Timeout;", "threadMode");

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
    return ClassTrees.write(type);
  }

  private static void removeSettings(@Nullable List<AnnotationNode> annotations) {
    for (AnnotationNode annotation : requireNonNullElse(annotations, List.<AnnotationNode>of())) {
      String setting = SETTINGS.get(annotation.desc);
      int at =
          setting == null || annotation.values == null ? -1 : annotation.values.indexOf(setting);
      if (at >= 0) {
        annotation.values.subList(at, at + 2).clear();
      }
    }
  }
}
