package dev.solvi.engine.internal.bytecode;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;

/** Converts between class files and ASM's trees. */
public final class ClassTrees {
  /** The name of a static initialiser. */
  public static final String INITIALISER = "<clinit>";

  private ClassTrees() {}

  /** Returns the content of a file such as {@code acme/Loan.class}, if the loader finds it. */
  public static Optional<byte[]> bytes(ClassLoader loader, String file) {
    try (InputStream in = loader.getResourceAsStream(file)) {
      return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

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
