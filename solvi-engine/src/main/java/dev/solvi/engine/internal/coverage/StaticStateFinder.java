package dev.solvi.engine.internal.coverage;

import static org.objectweb.asm.Opcodes.ACC_ENUM;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;

import dev.solvi.engine.internal.bytecode.ClassTrees;
import java.util.regex.Pattern;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;

/** Finds the classes whose static fields could carry state from one run to the next. */
final class StaticStateFinder {
  /** The descriptors of primitives, immutable classes and loggers. */
  private static final Pattern HARMLESS_TYPES =
      Pattern.compile(
          ".|Ljava/(lang/(String|Class|Boolean|Character|Byte|Short|Integer|Long|Float|Double)"
              + "|(math|time)/.*|util/(regex/Pattern|Locale|Currency|UUID));|L.*/Logger;");

  private StaticStateFinder() {}

  static boolean isIn(byte[] bytes) {
    ClassNode type = ClassTrees.read(bytes);
    boolean isEnum = (type.access & ACC_ENUM) != 0;
    return type.fields.stream()
        .filter(
            field -> (isEnum || has(field, ACC_STATIC)) && !has(field, ACC_SYNTHETIC | ACC_ENUM))
        .anyMatch(field -> !has(field, ACC_FINAL) || !HARMLESS_TYPES.matcher(field.desc).matches());
  }

  private static boolean has(FieldNode field, int flags) {
    return (field.access & flags) != 0;
  }
}
