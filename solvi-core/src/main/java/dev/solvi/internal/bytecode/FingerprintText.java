package dev.solvi.internal.bytecode;

import static java.util.Comparator.comparing;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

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

  /**
   * Returns one text for several methods and constructors.
   *
   * @param helpers the names of classes whose instances the code may have been given
   */
  public String ofAll(List<? extends Executable> members, Collection<String> helpers) {
    FingerprintReach reach = reach(internalNames(helpers)).withoutIdleFields();
    for (Executable member : members) {
      reach.include(
          Type.getInternalName(member.getDeclaringClass()),
          member instanceof Method ? member.getName() : "<init>",
          member instanceof Method method
              ? Type.getMethodDescriptor(method)
              : Type.getConstructorDescriptor((Constructor<?>) member));
    }
    return reach.list();
  }

  /** Does the same for the owner's lambdas and method references of one interface. */
  public String ofLambdas(String interfaceName, Collection<String> helpers) {
    FingerprintReach reach = reach(internalNames(helpers)).withoutIdleFields();
    String made = ")L" + interfaceName.replace('.', '/') + ";";
    var targets = new ArrayList<String>();
    for (MethodNode method : methodsOfTheNest()) {
      for (AbstractInsnNode node : method.instructions) {
        if (node instanceof InvokeDynamicInsnNode call
            && call.desc.endsWith(made)
            && call.bsmArgs.length > 1
            && call.bsmArgs[1] instanceof Handle body) {
          targets.add(body.getName().startsWith("lambda$") ? "lambda" : body.getName());
          reach.include(body.getOwner(), body.getName(), body.getDesc());
        }
      }
    }
    return targets + reach.list();
  }

  private List<MethodNode> methodsOfTheNest() {
    ClassNode host = project.find(owner);
    List<String> members = host == null || host.nestMembers == null ? List.of() : host.nestMembers;
    return Stream.concat(Stream.of(owner), members.stream().sorted())
        .flatMap(name -> Stream.ofNullable(project.find(name)))
        .flatMap(type -> type.methods.stream().sorted(comparing(each -> each.name + each.desc)))
        .toList();
  }

  private static Set<String> internalNames(Collection<String> classes) {
    return new TreeSet<>(classes.stream().map(name -> name.replace('.', '/')).toList());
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
