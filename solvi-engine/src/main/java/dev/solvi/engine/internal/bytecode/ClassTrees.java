package dev.solvi.engine.internal.bytecode;

import static java.util.Objects.requireNonNullElse;

import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;

/** Turns class files into trees and back. */
public final class ClassTrees {
  /** The name of a class's initialiser, whose calls belong to no decision. */
  public static final String INITIALISER = "<clinit>";

  private ClassTrees() {}

  public static ClassNode read(byte[] bytes) {
    var type = new ClassNode();
    new ClassReader(bytes).accept(type, ClassReader.EXPAND_FRAMES);
    return type;
  }

  /** Writes a tree whose frames are still right, so that no other class has to be loaded. */
  public static byte[] write(ClassNode type) {
    var writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    type.accept(writer);
    return writer.toByteArray();
  }

  /** Returns the path of a class's source file below its root, such as {@code acme/Loan.java}. */
  public static String sourceOf(ClassNode type) {
    return type.name.substring(0, type.name.lastIndexOf('/') + 1)
        + requireNonNullElse(type.sourceFile, type.name.replaceAll(".*/|\\$.*", "") + ".java");
  }
}
