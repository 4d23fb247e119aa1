package dev.solvi.engine.internal.explain.source;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import dev.solvi.engine.internal.explain.source.Origins.Origin;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.TypeKind;

/** Finds the expressions by which a test judges the project's results. */
final class Oracles {
  private static final Pattern COMPARES = Pattern.compile("equals|compareTo|contains\\w*");
  private static final Set<Tree.Kind> RELATIONS =
      Set.of(
          Tree.Kind.EQUAL_TO,
          Tree.Kind.NOT_EQUAL_TO,
          Tree.Kind.LESS_THAN,
          Tree.Kind.LESS_THAN_EQUAL,
          Tree.Kind.GREATER_THAN,
          Tree.Kind.GREATER_THAN_EQUAL);

  private final Program program;
  private final DataFlow flow;
  private final Origins origins;
  private final Map<Tree, AssertCall> assertions;
  private final List<Tree> oracles = new ArrayList<>();
  private final Set<Tree> examined = new HashSet<>();
  private final Set<String> notes = new LinkedHashSet<>();

  /** Looks in the assertions, and in the code for comparisons that stand outside any. */
  Oracles(
      Program program,
      DataFlow flow,
      Origins origins,
      Map<Tree, AssertCall> assertions,
      List<Tree> code) {
    this.program = program;
    this.flow = flow;
    this.origins = origins;
    this.assertions = assertions;
    assertions.forEach(this::divide);
    code.forEach(this::examineIfItCompares);
  }

  List<Tree> all() {
    return oracles;
  }

  /** Returns a sentence for each place where the oracle is in doubt. */
  Set<String> notes() {
    return notes;
  }

  private void divide(Tree call, AssertCall assertion) {
    oracles.addAll(assertion.oracles());
    assertion.subjects().forEach(this::examine);
    assertion.conditions().forEach(this::examine);
    if (!assertion.unclear().isEmpty()) {
      compare(call, assertion.unclear());
    }
    List<Tree> subjects = subjectsOf(call);
    if (!subjects.isEmpty()
        && origins.of(subjects) != Origin.COMPUTED
        && origins.of(values(assertion.oracles())) == Origin.COMPUTED) {
      oracles.addAll(subjects);
      notes.add(
          "the assertion at "
              + program.span(call).location()
              + " has the project's result in the place of the expected value, which is never"
              + " varied; are its arguments swapped?");
    }
  }

  /** Returns the values that an assertion examines, which in a chain stand at its start. */
  private List<Tree> subjectsOf(Tree call) {
    var subjects = new ArrayList<Tree>();
    for (Tree link = call; link != null; link = Program.receiver(link)) {
      Optional.ofNullable(assertions.get(link)).ifPresent(it -> subjects.addAll(it.subjects()));
    }
    return values(subjects);
  }

  private static List<Tree> values(List<Tree> trees) {
    return trees.stream().filter(tree -> !Origins.isFunction(tree)).toList();
  }

  /** A test can judge a result with no assertion around it, as in {@code if (f(1) != 0) throw}. */
  private void examineIfItCompares(Tree tree) {
    ExecutableElement callee = program.callee(tree);
    if (tree instanceof IfTree branch
        && origins.of(List.of(branch.getCondition())) != Origin.TEST) {
      examine(branch.getCondition());
    } else if (RELATIONS.contains(tree.getKind())) {
      combine(Program.children(tree));
    } else if (callee != null
        && COMPARES.matcher(callee.getSimpleName()).matches()
        && !assertions.containsKey(tree)
        && origins.of(partsOf(tree, callee)) == Origin.COMPUTED) {
      combine(partsOf(tree, callee));
    }
  }

  /** Finds the oracles inside a subject, as the 1.41 in {@code abs(root(2) - 1.41) < 0.01}. */
  private void examine(Tree subject) {
    Tree tree = Program.bare(subject);
    if (!examined.add(tree)) {
      return;
    }
    ExecutableElement callee = program.callee(tree);
    if (tree instanceof BinaryTree binary) {
      List<Tree> sides = List.of(binary.getLeftOperand(), binary.getRightOperand());
      if (RELATIONS.contains(tree.getKind())) {
        compare(tree, sides);
      } else {
        combine(sides);
      }
    } else if (tree instanceof LambdaExpressionTree lambda) {
      examine(lambda.getBody());
    } else if (tree instanceof BlockTree) {
      Program.within(tree).stream()
          .filter(ReturnTree.class::isInstance)
          .flatMap(exit -> Program.children(exit).stream())
          .forEach(this::examine);
    } else if (tree instanceof MethodInvocationTree && callee != null) {
      examineCall(tree, callee);
    } else if (program.variable(tree) != null) {
      flow.valuesOf(program.variable(tree)).forEach(this::examine);
    } else if (tree instanceof UnaryTree
        || tree instanceof ArrayAccessTree
        || tree instanceof ConditionalExpressionTree) {
      combine(Program.children(tree));
    }
  }

  private void examineCall(Tree call, ExecutableElement callee) {
    List<Tree> parts = partsOf(call, callee);
    boolean onAnObject = parts.size() > Program.arguments(call).size();
    boolean compares = COMPARES.matcher(callee.getSimpleName()).matches();
    boolean decides = parts.size() > 1 && program.type(call).getKind() == TypeKind.BOOLEAN;
    if (program.declaration(callee) != null && !compares) {
      flow.valuesOf(callee).forEach(this::examine);
    } else if (origins.callsTheProject(call) && !(compares && onAnObject)) {
      if (decides && onAnObject && isAboutAResult(call, parts)) {
        compareInDoubt(call, callee, parts);
      } else {
        Optional.ofNullable(Program.receiver(call)).ifPresent(this::examine);
      }
    } else if (decides && parts.stream().anyMatch(this::isLambdaOnAResult)) {
      parts.forEach(this::examine);
    } else if (decides || (compares && parts.size() > 1)) {
      compare(call, parts);
    } else if (parts.stream()
        .noneMatch(part -> Origins.isFunction(part) && origins.of(List.of(part)) != Origin.TEST)) {
      combine(parts);
    }
  }

  /** Returns a call's arguments, and the object on which it is made. */
  private static List<Tree> partsOf(Tree call, ExecutableElement callee) {
    var parts = new ArrayList<Tree>(Program.arguments(call));
    Tree receiver = Program.receiver(call);
    if (receiver != null && !callee.getModifiers().contains(Modifier.STATIC)) {
      parts.add(receiver);
    }
    return parts;
  }

  private boolean isLambdaOnAResult(Tree tree) {
    return tree instanceof LambdaExpressionTree && origins.of(List.of(tree)) != Origin.TEST;
  }

  /** Whether another call, and not only this one's effect on its object, computed a part. */
  private boolean isAboutAResult(Tree call, List<Tree> parts) {
    return flow.into(parts).stream()
        .anyMatch(tree -> !tree.equals(call) && origins.ofCall(tree) == Origin.COMPUTED);
  }

  /** The project's own predicate on a result may be a comparison, as {@code hasTotal(100)} is. */
  private void compareInDoubt(Tree call, ExecutableElement callee, List<Tree> parts) {
    compare(call, parts);
    if (parts.stream().anyMatch(part -> origins.of(List.of(part)) != Origin.COMPUTED)) {
      notes.add(
          "%s at %s may compare a result with an expected value, so that value is not varied"
              .formatted(callee.getSimpleName(), program.span(call).location()));
    }
  }

  /** Of the sides of a comparison just one can be the subject. */
  private void compare(Tree comparison, List<Tree> sides) {
    Origin most = origins.of(sides);
    if (most == Origin.TEST) {
      oracles.addAll(sides);
    } else if (sides.stream().filter(side -> origins.of(List.of(side)) == most).count() > 1) {
      oracles.addAll(sides);
      notes.add(
          "both sides at "
              + program.span(comparison).location()
              + " come from the project's code, so either may be the oracle, and neither is varied");
    } else {
      combine(sides);
    }
  }

  /** What the test does to a result before asserting on it belongs to the oracle. */
  private void combine(List<Tree> parts) {
    Origin most = origins.of(parts);
    for (Tree part : most == Origin.TEST ? List.<Tree>of() : parts) {
      if (origins.of(List.of(part)) == most) {
        examine(part);
      } else {
        oracles.add(part);
      }
    }
  }
}
