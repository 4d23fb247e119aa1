package dev.solvi.regions.internal.explore;

import dev.solvi.regions.internal.decision.SymbolicRun;
import dev.solvi.regions.internal.machine.AnalysisGap;
import dev.solvi.regions.internal.machine.CodeSite;
import dev.solvi.regions.internal.machine.PathRecorder;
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
 * Finds the paths of a decision: runs an input, solves for the other way of each step, and runs
 * again.
 */
final class PathExplorer {
  /** After so many failures at one place, the solver is spared further questions about it. */
  private static final int MAX_FAILURES = 3;

  /** One way of one step. The paths that begin alike share theirs. */
  static final class Node {
    final @Nullable Node parent;
    final PathRecorder.Step step;

    /** Whether the steps before it leave no other way. */
    boolean implied;

    Node(@Nullable Node parent, PathRecorder.Step step) {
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

  /** A run, and its ways. */
  record Path(SymbolicRun run, List<Node> nodes) {
    /** Returns the conditions without those that follow from earlier ones. */
    List<Term> withoutImplied() {
      return nodes.stream().filter(node -> !node.implied).map(node -> node.step.held()).toList();
    }
  }

  /** The other way of a step, and an input that came as far. */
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

  /** Returns what has been met so far that keeps the paths from being all. */
  Set<AnalysisGap> gaps() {
    return gaps;
  }

  /**
   * Returns another path. Branches that no path has taken come first, so that a cap leaves the
   * greatest variety.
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
    PathRecorder.Step step = alternative.taken().step;
    Term wanted = Conditions.not(step.held());
    List<Node> nodes =
        new Node(
                alternative.taken().parent,
                new PathRecorder.Step(wanted, step.site(), !step.first()))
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
      gaps.add(
          new AnalysisGap(step.site().where(), unknown.why() + " whether " + wanted + " can hold"));
    } else if (answer instanceof SolverResult.Unknown) {
      gaps.add(
          new AnalysisGap(
              step.site().where(), "further ways through this branch were not searched"));
    }
    alternative.taken().implied = answer instanceof SolverResult.Impossible;
    return answer instanceof SolverResult.Found found
        ? follow(found.input(), nodes)
        : Optional.empty();
  }

  private Optional<Path> follow(Assignment input, List<Node> expected) {
    SymbolicRun run = decision.apply(input);
    gaps.addAll(run.gaps());
    List<PathRecorder.Step> steps = run.steps();
    for (int i = 0; i < expected.size(); i++) {
      if (i >= steps.size() || !steps.get(i).held().equals(expected.get(i).step.held())) {
        if (gaps.isEmpty()) {
          gaps.add(
              new AnalysisGap(
                  expected.get(i).step.site().where(), "the code does not go the same way twice"));
        }
        return Optional.empty();
      }
    }
    var nodes = new ArrayList<>(expected);
    for (PathRecorder.Step step : steps.subList(expected.size(), steps.size())) {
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
}
