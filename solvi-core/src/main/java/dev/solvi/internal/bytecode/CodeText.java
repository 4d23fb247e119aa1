package dev.solvi.internal.bytecode;

import java.lang.reflect.Method;
import java.util.List;

/** Gives each method of a class a text that changes when, and only when, its code does. */
public final class CodeText {
  private final Class<?> owner;
  private final Project project;

  /** Follows calls into the owner's project, which includes the given packages. */
  public CodeText(Class<?> owner, List<String> packages) {
    this.owner = owner;
    this.project = new Project(owner, packages);
  }

  /** Returns the text of the method and of the helpers, lambdas and constants that it reaches. */
  public String of(Method method) {
    return Reach.of(project, owner, method);
  }
}
