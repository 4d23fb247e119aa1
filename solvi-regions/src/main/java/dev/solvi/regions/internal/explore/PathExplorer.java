package dev.solvi.regions.internal.explore;

import dev.solvi.regions.internal.decision.SymbolicRun;
import dev.solvi.regions.internal.machine.AnalysisGap;
import dev.solvi.regions.internal.machine.CodeSite;
import dev.solvi.regions.internal.machine.PathRecorder.Step;
import dev.solvi.regions.internal.solve.ConstraintSolver;
import dev.solvi.regions.internal.solve.SolverResult;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Term;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Enumerates a decision's paths: runs an input, solves for the negation of each step, and runs the
 * solution.
 */
final class PathExplorer {
  /** After so many unknown results at one site, only local search is tried there. */
  private static final int MAX_FAILURES = 3;

  /** A node of the execution tree. Paths with a common prefix share its nodes. */
  static final class Node {
    final @Nullable Node parent;
    final Step step;

    /** Whether the earlier steps imply this one. */
    boolean implied;

    Node(@Nullable Node parent, Step step) {
      this.parent = parent;
      this.step = step;
    }

    List<Node> fromTheStart() {
      var nodes =
          new ArrayList<>(Stream.iterate(this, Objects::nonNull, node -> node.parent).toList());
      Collections.reverse(nodes);
      return nodes;
    }
  }

  /** A run, and its nodes from the root. */
  record Path(SymbolicRun run, List<Node> nodes) {
    /** Returns the conditions without those that follow from earlier ones. */
    List<Term> withoutImplied() {
      return nodes.stream().filter(node -> !node.implied).map(node -> node.step.held()).toList();
    }
  }

  /** A step whose negation is still to be explored, and an input that reached it. */
  private record Alternative(Node taken, Assignment near) {}

  private record Side(CodeSite site, boolean first) {}

  private final Function<Assignment, SymbolicRun> decision;
  private final ConstraintSolver solver;
  private final List<Term> within;
  private final Deque<Alternative> uncovered = new ArrayDeque<>();
  private final Deque<Alternative> covered = new ArrayDeque<>();
  private final Set<Side> seen = new HashSet<>();
  private final Map<CodeSite, Integer> failures;
  private final Set<AnalysisGap> gaps = new LinkedHashSet<>();
  private @Nullable Assignment start;

  /**
   * Takes the conditions to stay within, and an input that meets them.
   *
   * @param failures how often the solver could not tell, by place; shared by the searches in one
   *     decision
   */
  PathExplorer(
      Function<Assignment, SymbolicRun> decision,
      ConstraintSolver solver,
      List<Term> within,
      Assignment start,
      Map<CodeSite, Integer> failures) {
    this.decision = decision;
    this.solver = solver;
    this.within = within;
    this.start = start;
    this.failures = failures;
  }

  /** Returns the reasons found so far why some paths may be missing. */
  Set<AnalysisGap> gaps() {
    return gaps;
  }

  /**
   * Returns the next path. Uncovered branches come first, so that a capped search is still varied.
   */
  Optional<Path> next() {
    Optional<Path> path = Optional.ofNullable(start).flatMap(input -> follow(input, List.of()));
    start = null;
    while (path.isEmpty() && !(uncovered.isEmpty() && covered.isEmpty())) {
      boolean preferUncovered = !uncovered.isEmpty();
      Alternative alternative = (preferUncovered ? uncovered : covered).removeFirst();
      if (preferUncovered
          && seen.contains(
              new Side(alternative.taken().step.site(), !alternative.taken().step.first()))) {
        covered.addLast(alternative);
      } else {
        path = explore(alternative);
      }
    }
    return path;
  }

  private Optional<Path> explore(Alternative alternative) {
    Step step = alternative.taken().step;
    Term wanted = Conditions.not(step.held());
    List<Node> nodes =
        new Node(alternative.taken().parent, new Step(wanted, step.site(), !step.first()))
            .fromTheStart();
    List<Term> conditions =
        Stream.concat(
                within.stream(),
                nodes.stream().filter(node -> !node.implied).map(node -> node.step.held()))
            .toList();
    SolverResult answer =
        failures.getOrDefault(step.site(), 0) < MAX_FAILURES
            ? solver.solve(conditions, alternative.near())
            : solver.guess(conditions, alternative.near());
    if (answer instanceof SolverResult.Unknown unknown
        && failures.merge(step.site(), 1, Integer::sum) <= MAX_FAILURES) {
      gap(step.site().where(), unknown.why() + " whether " + wanted + " can hold");
    } else if (answer instanceof SolverResult.Unknown) {
      gap(step.site().where(), "further ways through this branch were not searched");
    }
    alternative.taken().implied = answer instanceof SolverResult.Impossible;
    return answer instanceof SolverResult.Found found
        ? follow(found.input(), nodes)
        : Optional.empty();
  }

  private Optional<Path> follow(Assignment input, List<Node> expected) {
    SymbolicRun run = decision.apply(input);
    gaps.addAll(run.gaps());
    List<Step> steps = run.steps();
    for (int i = 0; i < expected.size(); i++) {
      if (i >= steps.size() || !steps.get(i).held().equals(expected.get(i).step.held())) {
        if (gaps.isEmpty()) {
          gap(expected.get(i).step.site().where(), "the code does not go the same way twice");
        }
        return Optional.empty();
      }
    }
    var nodes = new ArrayList<>(expected);
    for (Step step : steps.subList(expected.size(), steps.size())) {
      var node = new Node(nodes.isEmpty() ? null : nodes.get(nodes.size() - 1), step);
      nodes.add(node);
      node.implied = within.contains(step.held());
      if (!node.implied) {
        uncovered.addLast(new Alternative(node, input));
      }
    }
    steps.forEach(step -> seen.add(new Side(step.site(), step.first())));
    return Optional.of(new Path(run, nodes));
  }

  private void gap(String where, String why) {
    gaps.add(new AnalysisGap(where, why));
  }
}
