package dev.solvi.engine.internal.solver;

import dev.solvi.engine.internal.bytecode.ClassTrees;
import dev.solvi.engine.internal.classloading.EarlierClassPath;
import dev.solvi.engine.internal.classloading.ProjectClassLoader;
import dev.solvi.engine.internal.coverage.StepCounterInserter;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.mutants.ClassMutator;
import dev.solvi.engine.internal.mutants.Mutant;
import java.io.IOException;
import java.lang.invoke.CallSite;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * One version of the project in a class loader of its own, to be both run and read. It behaves as
 * the project does. Only its steps are counted, so that an endless run can be stopped, and its
 * lambdas are serializable, since that is how one can be asked for its body and what it captured.
 */
public final class SolverClassLoader extends ProjectClassLoader {
  private static final Handle SERIALIZABLE_LAMBDA =
      new Handle(
          Opcodes.H_INVOKESTATIC,
          Type.getInternalName(LambdaMetafactory.class),
          "altMetafactory",
          MethodType.methodType(
                  CallSite.class,
                  MethodHandles.Lookup.class,
                  String.class,
                  MethodType.class,
                  Object[].class)
              .toMethodDescriptorString(),
          false);

  private final ClassLoader local;
  private final BiFunction<String, byte[], byte[]> change;
  private final Map<String, byte[]> added = new HashMap<>();

  private SolverClassLoader(
      ClassLoader parent,
      @Nullable EarlierClassPath earlier,
      List<Path> local,
      BiFunction<String, byte[], byte[]> change)
      throws IOException {
    super(parent, earlier);
    this.local = resources(local);
    this.change = change;
  }

  /** Loads these folders and jars again. */
  public static SolverClassLoader of(ClassLoader parent, List<Path> places) throws IOException {
    return new SolverClassLoader(parent, null, places, (file, bytes) -> bytes);
  }

  /**
   * Loads an earlier build, which borrows what it lacks, such as a test's fixtures, from the
   * places.
   */
  public static SolverClassLoader earlier(
      ClassLoader parent, List<Path> places, List<Path> build, ModuleLayout layout)
      throws IOException {
    return new SolverClassLoader(
        parent, new EarlierClassPath(build, layout), places, (file, bytes) -> bytes);
  }

  public static SolverClassLoader mutated(ClassLoader parent, List<Path> places, Mutant mutant)
      throws IOException {
    var mutants = new ClassMutator(parent);
    return new SolverClassLoader(
        parent,
        null,
        places,
        (file, bytes) ->
            file.equals(mutant.method().owner() + ".class") ? mutants.apply(bytes, mutant) : bytes);
  }

  /** Whether a class is in the earlier build itself. */
  public boolean isEarlier(Class<?> type) {
    return isEarlier(fileOf(type));
  }

  /**
   * Returns the code of one of its own classes or of a library's; nothing for a class made at run
   * time.
   */
  public Optional<byte[]> codeOf(Class<?> type) {
    return Optional.ofNullable(added.get(type.getName()))
        .or(() -> bytes(fileOf(type)))
        .map(bytes -> change.apply(fileOf(type), bytes));
  }

  /** Adds a class that was compiled against the project. */
  public Class<?> define(String name, byte[] bytes) {
    added.put(name, bytes);
    return defineClass(name, bytes, 0, bytes.length);
  }

  private static String fileOf(Class<?> type) {
    return Type.getInternalName(type) + ".class";
  }

  @Override
  protected boolean reloads(String file) {
    return isEarlier(file) || local.getResource(file) != null;
  }

  @Override
  protected byte[] changed(String file, byte[] bytes) {
    ClassNode type = ClassTrees.read(change.apply(file, bytes));
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode node : method.instructions) {
        if (node instanceof InvokeDynamicInsnNode lambda
            && lambda.bsm.getOwner().equals(SERIALIZABLE_LAMBDA.getOwner())
            && lambda.bsm.getName().equals("metafactory")) {
          lambda.bsm = SERIALIZABLE_LAMBDA;
          lambda.bsmArgs =
              Stream.concat(
                      Stream.of(lambda.bsmArgs), Stream.of(LambdaMetafactory.FLAG_SERIALIZABLE))
                  .toArray();
        }
      }
    }
    try {
      return StepCounterInserter.instrument(type);
    } catch (MethodTooLargeException e) {
      return change.apply(file, bytes); // the watchdog still stops it
    }
  }
}
