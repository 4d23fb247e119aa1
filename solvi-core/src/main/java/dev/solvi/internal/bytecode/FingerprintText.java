package dev.solvi.internal.bytecode;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.objectweb.asm.Type;

/** Gives each method of a class a text that changes when, and only when, its code does. */
public final class FingerprintText {
  private final String owner;
  private final FingerprintScope project;

  /** Follows calls into the owner's project, which includes the given packages. */
  public FingerprintText(Class<?> owner, List<String> packages) {
    this.owner = Type.getInternalName(owner);
    this.project = new FingerprintScope(owner, packages);
  }

  /**
   * Returns the text of each method with the helpers, lambdas and constants that it reaches. An
   * object that one of them creates may be passed to another, so its overrides count for all.
   */
  public List<String> of(List<Method> methods) {
    var created = new TreeSet<String>();
    var texts = new ArrayList<String>();
    for (Method method : methods) {
      FingerprintReach reach = reach(Set.of());
      texts.add(list(reach, method));
      created.addAll(reach.created());
    }
    return created.size() <= 1
        ? texts
        : methods.stream().map(method -> list(reach(created), method)).toList();
  }

  /** Returns the texts that stand in the code which the methods reach. */
  public Set<String> literals(List<Method> methods) {
    var literals = new HashSet<String>();
    for (Method method : methods) {
      FingerprintReach reach = reach(Set.of());
      list(reach, method);
      literals.addAll(reach.literals());
    }
    return literals;
  }

  /** Returns the project's classes of which the code that the methods reach creates instances. */
  public List<Class<?>> createdClasses(List<Method> methods) {
    var classes = new ArrayList<Class<?>>();
    for (Method method : methods) {
      FingerprintReach reach = reach(Set.of());
      list(reach, method);
      for (String name : reach.created()) {
        try {
          classes.add(
              Class.forName(
                  name.replace('/', '.'), false, method.getDeclaringClass().getClassLoader()));
        } catch (ClassNotFoundException | LinkageError unloadable) {
          // Then the code cannot create it either.
        }
      }
    }
    return classes;
  }

  private FingerprintReach reach(Set<String> created) {
    return new FingerprintReach(project, owner, created);
  }

  private static String list(FingerprintReach reach, Method method) {
    return reach.list(
        Type.getInternalName(method.getDeclaringClass()),
        method.getName(),
        Type.getMethodDescriptor(method));
  }
}
