package dev.solvi.engine.internal.probe;

import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.RETURN;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Loads copies of a project, each with static state of its own: one that tells which mutants a run
 * reaches, and one for each mutant. In all of them a {@link Watch} can count steps and stop a run,
 * even in a class initialiser.
 */
public final class MutantBuilds {
  private static final String SUFFIX = ".class";

  /** No report says where a mutant was stopped, so all guards share one site. */
  private static final int GUARD = 0;

  private final ClassLoader parent;
  private final ClassLoader mutable;
  private final ClassLoader all;
  private final Mutants mutants;
  private final Sites sites = new Sites();
  private final Map<String, Optional<byte[]>> originals = new ConcurrentHashMap<>();
  private final Map<String, byte[]> guarded = new ConcurrentHashMap<>();

  /** Each mark is a {@link Mutant}, or the {@link Member} whose entry it is. */
  private final Map<Record, Integer> marks = new LinkedHashMap<>();

  /**
   * Takes folders and jars.
   *
   * @param others classes that are loaded again but never changed, such as a test's fixtures
   */
  public MutantBuilds(ClassLoader parent, List<Path> mutable, List<Path> others)
      throws IOException {
    this.parent = parent;
    this.mutable = Reloader.resources(mutable);
    this.all = Reloader.resources(Stream.concat(others.stream(), mutable.stream()).toList());
    this.mutants = new Mutants(parent);
    sites.add(new Site(Site.Kind.SILENT, "", 0, "", GUARD));
  }

  public Watch watch(Duration timeLimit) {
    return new Watch(sites, timeLimit);
  }

  /** Returns a class of the project by its internal name. */
  Optional<byte[]> original(String name) {
    return originals.computeIfAbsent(
        name,
        unused -> {
          try (InputStream in =
              Reloader.isShared(name) ? null : all.getResourceAsStream(name + SUFFIX)) {
            return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  /** Returns the mutants of a class by its internal name; none if it is not to be changed. */
  public List<Mutant> mutantsOf(String name) {
    return isMutable(name) ? mutants.in(original(name).orElseThrow()) : List.of();
  }

  private boolean isMutable(String name) {
    return mutable.getResource(name + SUFFIX) != null;
  }

  /** Returns the copy that reports to {@link Marks}. */
  public ClassLoader marked() {
    return new Copy(this::marked);
  }

  /** Returns the mark of a mutant, or -1 if the marked build has not loaded its class. */
  public synchronized int markOf(Mutant mutant) {
    return marks.getOrDefault(mutant, -1);
  }

  /** Returns the methods whose entries are among some marks. */
  public synchronized Set<Member> entered(BitSet passed) {
    var methods = new LinkedHashSet<Member>();
    marks.forEach(
        (marked, mark) -> {
          if (marked instanceof Member method && passed.get(mark)) {
            methods.add(method);
          }
        });
    return methods;
  }

  /** Returns the copy with one mutant, or nothing if the JVM does not accept that as code. */
  public Optional<ClassLoader> with(Mutant mutant) {
    String owner = mutant.method().owner();
    try {
      byte[] changed = guarded(mutants.apply(original(owner).orElseThrow(), mutant));
      var copy =
          new Copy(
              name ->
                  name.equals(owner)
                      ? changed
                      : guarded.computeIfAbsent(
                          name, unused -> guarded(original(name).orElseThrow())));
      return isValid(mutant.method().className(), copy) ? Optional.of(copy) : Optional.empty();
    } catch (TypeNotPresentException | MethodTooLargeException e) {
      return Optional.empty();
    }
  }

  /** Listing a class's constructors has it verified, and not initialised. */
  private static boolean isValid(String className, ClassLoader copy) {
    try {
      var unused = Class.forName(className, false, copy).getDeclaredConstructors();
      return true;
    } catch (VerifyError | ClassNotFoundException e) {
      return false;
    } catch (NoClassDefFoundError e) {
      return true; // a signature names an optional library, as it does without the mutant
    }
  }

  private synchronized byte[] marked(String name) {
    byte[] bytes = original(name).orElseThrow();
    ClassNode type = Instrumenter.read(bytes);
    Map<Mutant, AbstractInsnNode> anchors = isMutable(name) ? mutants.anchored(type) : Map.of();
    var markAt = new HashMap<AbstractInsnNode, Integer>();
    for (MethodNode method : type.methods) {
      Member member = Member.of(type, method);
      anchors.forEach(
          (mutant, at) -> {
            if (mutant.method().equals(member)) {
              marks.put(mutant, markAt.computeIfAbsent(at, unused -> markBefore(at, method)));
            }
          });
      if (method.instructions.size() > 0) {
        markEntry(member, method);
      }
    }
    try {
      return write(guard(type));
    } catch (MethodTooLargeException e) {
      // Without its marks, each mutant of the class is taken to be reached whenever it is loaded.
      anchors.keySet().forEach(mutant -> Marks.passForAll(markOf(mutant)));
      type.methods.forEach(method -> Marks.pass(marks.getOrDefault(Member.of(type, method), 0)));
      return guarded(bytes);
    }
  }

  private int markBefore(AbstractInsnNode at, MethodNode method) {
    // A frame names an object that is not yet constructed by the position of its NEW.
    if (at.getOpcode() == NEW) {
      method.instructions.insert(at, toMarks("pass", marks.size()));
    } else {
      method.instructions.insertBefore(at, toMarks("pass", marks.size()));
    }
    return marks.size();
  }

  private void markEntry(Member member, MethodNode method) {
    method.instructions.insert(toMarks("pass", marks.size()));
    marks.put(member, marks.size());
    if (method.name.equals(Instrumenter.INITIALISER)) {
      for (AbstractInsnNode node : method.instructions.toArray()) {
        if (node.getOpcode() == RETURN) {
          method.instructions.insertBefore(node, toMarks("initialising", -1));
        }
      }
      method.instructions.insert(toMarks("initialising", 1));
    }
  }

  private static InsnList toMarks(String name, int argument) {
    Snippet call = Snippet.of().push(argument);
    call.add(new MethodInsnNode(INVOKESTATIC, Type.getInternalName(Marks.class), name, "(I)V"));
    return call;
  }

  private static byte[] guarded(byte[] bytes) {
    try {
      return write(guard(Instrumenter.read(bytes)));
    } catch (MethodTooLargeException e) {
      return bytes; // the time limit stands behind the guards
    }
  }

  private static ClassNode guard(ClassNode type) {
    for (MethodNode method : type.methods) {
      InsnList code = method.instructions;
      var behind = new HashSet<AbstractInsnNode>();
      for (AbstractInsnNode node : code.toArray()) {
        if (node instanceof LabelNode) {
          behind.add(node);
        } else if (!Collections.disjoint(behind, Plumbing.targets(node))) {
          code.insertBefore(node, Snippet.probe("loop", "(I)V", GUARD));
        } else if (node instanceof MethodInsnNode call && Plumbing.endsTheJvm(call)) {
          code.insertBefore(node, Snippet.probe("exit", "(I)V", GUARD));
        }
      }
      if (code.size() > 0) {
        code.insert(Snippet.probe("step", "(I)V", GUARD));
      }
    }
    return type;
  }

  private static byte[] write(ClassNode type) {
    var writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    type.accept(writer);
    return writer.toByteArray();
  }

  private final class Copy extends Reloader {
    private final Function<String, byte[]> classes;

    Copy(Function<String, byte[]> classes) {
      super(parent);
      this.classes = classes;
    }

    @Override
    boolean reloads(String file) {
      return original(nameIn(file)).isPresent();
    }

    @Override
    byte[] changed(String file, byte[] bytes) {
      return classes.apply(nameIn(file));
    }

    private static String nameIn(String file) {
      return file.substring(0, file.length() - SUFFIX.length());
    }
  }
}
