package dev.solvi.engine.internal.bytecode;

import dev.solvi.internal.bind.Types;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Which of a module's classes extend which, read from their files when first asked. Thread-safe.
 */
public final class ProjectHierarchy {
  private static final Pattern INPUT_OR_OUTPUT =
      Pattern.compile(
          "java/net/(http/.*|.*Socket|.*Connection)|java/sql/(Connection|DriverManager)|javax/sql/.*"
              + "|(javax|jakarta)/(mail|jms|persistence)/.*|java/nio/file/Files|java/io/File(Writer|OutputStream)");

  private final ClassLoader loader;
  private final List<Path> folders;

  private final ClassLookup lookup;
  private @Nullable SubtypeIndex all;
  private @Nullable SubtypeIndex main;

  /** The last of the folders has the main classes. */
  public ProjectHierarchy(ClassLoader loader, List<Path> folders) {
    this.loader = loader;
    this.folders = folders;
    this.lookup = new ClassLookup(name -> ClassTrees.bytes(loader, name + ".class"));
  }

  /** Whether the main code has a class under this one. */
  public boolean hasSubclasses(Class<?> type) {
    return !Modifier.isFinal(type.getModifiers())
        && !Types.isPlatform(type)
        && !subclassesInMainCode(type.getName().replace('.', '/')).isEmpty();
  }

  /**
   * Returns the main code's classes that can be built for an interface or an abstract class. If a
   * lambda implements it too, the type itself is among them.
   */
  public synchronized List<Class<?>> implementationsOf(Class<?> type) {
    var classes = new ArrayList<Class<?>>();
    for (String name : subclassesInMainCode(Type.getInternalName(type))) {
      try {
        Class<?> subclass = Class.forName(dotted(name), false, loader);
        if (!Modifier.isAbstract(subclass.getModifiers())) {
          classes.add(subclass);
        }
      } catch (ClassNotFoundException | LinkageError ignored) {
        // An earlier build need not have it.
      }
    }
    if (main().lambdas().contains(type.getName())) {
      classes.add(type);
    }
    return classes;
  }

  /** Whether any of the main code's classes has a method in the place of this one. */
  public synchronized boolean isOverridden(Method method) {
    return subclassesInMainCode(Type.getInternalName(method.getDeclaringClass())).stream()
        .flatMap(name -> tree(name).stream())
        .flatMap(type -> type.methods.stream())
        .anyMatch(
            other ->
                other.name.equals(method.getName())
                    && other.desc.equals(Type.getMethodDescriptor(method)));
  }

  /** Whether a class itself calls on the network, a database, mail or files. */
  public synchronized boolean doesInputOrOutput(Class<?> type) {
    return tree(Type.getInternalName(type)).stream()
        .flatMap(code -> code.methods.stream())
        .flatMap(method -> Arrays.stream(method.instructions.toArray()))
        .anyMatch(
            insn ->
                insn instanceof MethodInsnNode call
                    && INPUT_OR_OUTPUT.matcher(call.owner).matches());
  }

  synchronized List<String> subclassesInMainCode(String name) {
    return subtypes(name).stream().filter(each -> main().classes().contains(dotted(each))).toList();
  }

  /** Returns the internal names of all classes under one, at any depth. */
  synchronized Set<String> subtypes(String name) {
    var found = new LinkedHashSet<String>();
    for (String child : all().children().getOrDefault(dotted(name), Set.of())) {
      found.add(child.replace('.', '/'));
      found.addAll(subtypes(child));
    }
    return found;
  }

  /** Whether a class is the module's, but not in its main code. */
  public synchronized boolean isTestCode(Class<?> type) {
    return has(type) && !main().classes().contains(type.getName());
  }

  public boolean has(Class<?> type) {
    return has(type.getName().replace('.', '/'));
  }

  synchronized boolean has(String name) {
    return all().classes().contains(dotted(name));
  }

  synchronized List<ClassNode> mainClasses() {
    return main().classes().stream()
        .sorted()
        .flatMap(name -> tree(name.replace('.', '/')).stream())
        .toList();
  }

  /** Returns any class that the module can load. */
  Optional<ClassNode> tree(String name) {
    return lookup.tree(name);
  }

  private SubtypeIndex all() {
    if (all == null) {
      all = SubtypeIndex.of(folders);
    }
    return all;
  }

  private SubtypeIndex main() {
    if (main == null) {
      main = SubtypeIndex.of(folders.stream().skip(Math.max(0, folders.size() - 1)).toList());
    }
    return main;
  }

  private static String dotted(String internalName) {
    return internalName.replace('/', '.');
  }
}
