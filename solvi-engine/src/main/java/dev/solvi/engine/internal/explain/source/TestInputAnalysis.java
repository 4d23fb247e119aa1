package dev.solvi.engine.internal.explain.source;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.Tree;
import dev.solvi.engine.internal.explain.source.ValueOrigins.Origin;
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
final class TestInputAnalysis {
  private static final Pattern GETS_AN_ELEMENT =
      Pattern.compile("java\\.util\\.\\w*(List|Map)\\.get");
  private final ResolvedSources sources;
  private final Map<Tree, AssertCall> assertions = new LinkedHashMap<>();
  private final DataFlow flow;
  private final ValueOrigins origins;
  private final OracleFinder oracles;
  private final Set<Tree> intoOracles;
  private final Set<Tree> inputs;
  private final Set<Tree> intoBoth;

  TestInputAnalysis(ResolvedSources sources, List<Tree> code, Predicate<String> isProject) {
    this.sources = sources;
    code.forEach(
        tree -> AssertCall.of(tree, sources, isProject).ifPresent(it -> assertions.put(tree, it)));
    this.flow = new DataFlow(sources, code, assertions::containsKey);
    this.origins = new ValueOrigins(sources, flow, isProject, assertions::containsKey);
    Set<Tree> messages =
        assertions.values().stream()
            .flatMap(assertion -> assertion.messages().stream())
            .flatMap(message -> ResolvedSources.within(message).stream())
            .collect(toSet());
    this.oracles =
        new OracleFinder(
            sources,
            flow,
            origins,
            assertions,
            code.stream().filter(tree -> !messages.contains(tree)).toList());
    this.intoOracles = flow.into(oracles.all());
    List<Tree> calls = code.stream().filter(this::callsTheProject).toList();
    this.inputs = flowingInto(calls);
    this.intoBoth =
        flowingInto(calls.stream().filter(call -> !intoOracles.contains(call)).toList());
    intoBoth.retainAll(intoOracles);
    inputs.removeAll(intoOracles);
    inputs.removeAll(messages);
    inputs.removeAll(flow.into(code.stream().flatMap(this::indexIntoTestData).toList()));
  }

  boolean isInput(Tree tree) {
    return inputs.contains(tree);
  }

  /** Whether a part of the tree flows into an oracle. */
  boolean touchesAnOracle(Tree tree) {
    return ResolvedSources.within(tree).stream().anyMatch(intoOracles::contains);
  }

  /** Whether it would be an input, if it did not also flow into an oracle. */
  boolean feedsBothSides(Tree tree) {
    return intoBoth.contains(tree);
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

  private Set<Tree> flowingInto(List<Tree> calls) {
    var roots = new ArrayList<>(calls);
    for (Tree call : calls) {
      // The condition of an "if" does not decide whether a call inside that condition runs.
      flow.conditionsOver(call).stream()
          .filter(
              it -> !(sources.parent(it) instanceof IfTree && sources.ancestry(call).contains(it)))
          .forEach(roots::add);
      if (call instanceof MemberReferenceTree) {
        roots.addAll(flow.otherOperands(call));
      }
    }
    return flow.into(roots);
  }

  /** Returns the index in {@code rows[i]} or {@code rows.get(i)}, unless the project made it. */
  private Stream<Tree> indexIntoTestData(Tree tree) {
    ExecutableElement callee = sources.callee(tree);
    List<Tree> index = List.of();
    if (tree instanceof ArrayAccessTree access
        && !(sources.parent(tree) instanceof AssignmentTree it && it.getVariable().equals(tree))) {
      index = List.of(access.getIndex());
    } else if (callee != null
        && GETS_AN_ELEMENT.matcher(sources.owner(callee) + "." + callee.getSimpleName()).matches()
        && !callsTheProject(tree)) {
      index = List.copyOf(ResolvedSources.arguments(tree));
    }
    return origins.of(index) == Origin.TEST ? index.stream() : Stream.empty();
  }
}
