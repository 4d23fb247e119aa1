package dev.solvi.engine.internal.explain.source;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.Tree;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;

/** Tells which of a test's values come from the code under test. */
final class Origins {
  /** How much a value owes to the code under test. Of two sides, the lesser is the oracle. */
  enum Origin {
    TEST,
    /** It is an object of the project's, such as {@code new Money(5)}. */
    BUILT,
    COMPUTED
  }

  private final Program program;
  private final DataFlow flow;
  private final Predicate<String> isProject;
  private final Predicate<Tree> isAssertion;

  Origins(
      Program program, DataFlow flow, Predicate<String> isProject, Predicate<Tree> isAssertion) {
    this.program = program;
    this.flow = flow;
    this.isProject = isProject;
    this.isAssertion = isAssertion;
  }

  /** Whether a tree calls the project's code, be it through an interface of the JDK's. */
  boolean callsTheProject(Tree tree) {
    ExecutableElement callee = program.callee(tree);
    if (callee == null || isAssertion.test(tree)) {
      return false;
    }
    Tree receiver = Program.receiver(tree);
    return isProject.test(program.owner(callee))
        || (receiver != null
            && program.declaration(callee) == null
            && (isProject.test(program.name(program.type(receiver)))
                || flow.valuesOf(program.variable(receiver)).stream()
                    .anyMatch(this::isTheProjectsOwn)));
  }

  private boolean isTheProjectsOwn(Tree value) {
    return isProject.test(program.name(program.type(value)))
        || (isFunction(value)
            && Program.within(value).stream()
                .map(program::callee)
                .anyMatch(callee -> callee != null && isProject.test(program.owner(callee))));
  }

  static boolean isFunction(Tree tree) {
    return tree instanceof LambdaExpressionTree || tree instanceof MemberReferenceTree;
  }

  Origin of(List<Tree> trees) {
    return flow.into(trees).stream()
        .map(this::ofCall)
        .max(Comparator.naturalOrder())
        .orElse(Origin.TEST);
  }

  Origin ofCall(Tree tree) {
    if (!callsTheProject(tree)) {
      return Origin.TEST;
    }
    return builds(requireNonNull(program.callee(tree))) ? Origin.BUILT : Origin.COMPUTED;
  }

  private boolean builds(ExecutableElement callee) {
    return callee.getKind() == ElementKind.CONSTRUCTOR
        || (callee.getModifiers().contains(Modifier.STATIC)
            && program.name(callee.getReturnType()).equals(program.owner(callee)));
  }
}
