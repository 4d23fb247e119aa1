package dev.solvi.engine.internal.explain.source;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.Tree;
import dev.solvi.engine.internal.explain.source.Origins.Origin;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;

/** Divides a test's code into what flows into an oracle and what flows into the project. */
final class Roles {
  private static final Pattern PICKS = Pattern.compile("java\\.util\\.\\w*(List|Map)\\.get");
  private final Program program;
  private final Map<Tree, AssertCall> assertions = new LinkedHashMap<>();
  private final DataFlow flow;
  private final Origins origins;
  private final Oracles oracles;
  private final Set<Tree> frozen;
  private final Set<Tree> inputs;
  private final Set<Tree> shared;

  Roles(Program program, List<Tree> code, Predicate<String> isProject) {
    this.program = program;
    code.forEach(
        tree -> AssertCall.of(tree, program, isProject).ifPresent(it -> assertions.put(tree, it)));
    this.flow = new DataFlow(program, code, assertions::containsKey);
    this.origins = new Origins(program, flow, isProject, assertions::containsKey);
    Set<Tree> remarks =
        assertions.values().stream()
            .flatMap(assertion -> assertion.remarks().stream())
            .flatMap(remark -> Program.within(remark).stream())
            .collect(toSet());
    this.oracles =
        new Oracles(
            program,
            flow,
            origins,
            assertions,
            code.stream().filter(tree -> !remarks.contains(tree)).toList());
    this.frozen = flow.into(oracles.all());
    List<Tree> calls = code.stream().filter(this::callsTheProject).toList();
    this.inputs = feeding(calls);
    this.shared = feeding(calls.stream().filter(call -> !frozen.contains(call)).toList());
    shared.retainAll(frozen);
    inputs.removeAll(frozen);
    inputs.removeAll(remarks);
    inputs.removeAll(flow.into(code.stream().flatMap(this::ownIndex).toList()));
  }

  boolean isInput(Tree tree) {
    return inputs.contains(tree);
  }

  /** Whether a part of the tree flows into an oracle. */
  boolean touchesAnOracle(Tree tree) {
    return Program.within(tree).stream().anyMatch(frozen::contains);
  }

  /** Whether it would be an input, did it not flow into an oracle too. */
  boolean feedsBothSides(Tree tree) {
    return shared.contains(tree);
  }

  /** Returns the assertions that a run has to reach if it is to pass. */
  List<Tree> checks() {
    return assertions.keySet().stream()
        .filter(tree -> requireNonNull(assertions.get(tree)).mustRun())
        .toList();
  }

  Set<String> notes() {
    return oracles.notes();
  }

  boolean callsTheProject(Tree tree) {
    return origins.callsTheProject(tree);
  }

  private Set<Tree> feeding(List<Tree> calls) {
    var roots = new ArrayList<>(calls);
    for (Tree call : calls) {
      roots.addAll(flow.conditionsOver(call));
      if (call instanceof MemberReferenceTree) {
        roots.addAll(flow.beside(call));
      }
    }
    return flow.into(roots);
  }

  /** Returns the index with which a tree picks from the test's data, unless the project made it. */
  private Stream<Tree> ownIndex(Tree tree) {
    ExecutableElement callee = program.callee(tree);
    List<Tree> index = List.of();
    if (tree instanceof ArrayAccessTree access
        && !(program.parent(tree) instanceof AssignmentTree it && it.getVariable().equals(tree))) {
      index = List.of(access.getIndex());
    } else if (callee != null
        && PICKS.matcher(program.owner(callee) + "." + callee.getSimpleName()).matches()
        && !callsTheProject(tree)) {
      index = List.copyOf(Program.arguments(tree));
    }
    return origins.of(index) == Origin.TEST ? index.stream() : Stream.empty();
  }
}
