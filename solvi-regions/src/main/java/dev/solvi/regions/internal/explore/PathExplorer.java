package dev.solvi.regions.internal.explore;

import dev.solvi.regions.internal.decision.SymbolicRun;
import dev.solvi.regions.internal.machine.AnalysisGap;
import dev.solvi.regions.internal.machine.InterpretedBranchSite;
import dev.solvi.regions.internal.machine.PathRecorder.Step;
import dev.solvi.regions.internal.solve.Satisfiability;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.UsualConditions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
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

    final Step step;

    /** Whether the earlier steps imply this one. */
    boolean implied;

    Node(Step step) {
      this.step = step;
    }
  }

  /** A run, and its nodes from the root. */
  record Path(SymbolicRun run, List<Node> nodes) {
    List<Term> withoutImplied() {
      return PathExplorer.withoutImplied(nodes);
    }

    /** Whether a step takes the branch that comes first in the source. */
    boolean takesFirst(int depth) {
      return nodes.get(depth).step.first();
    }
  }

  /** A step of a path, whose negation is still to be explored. */
  private record Alternative(Path path, int depth) {
    Node taken() {
      return path.nodes().get(depth);
    }
  }

  private record Side(InterpretedBranchSite site, boolean first) {}

  private final Function<Assignment, SymbolicRun> decision;
  private final RegionSplitter decomposer;
  private final List<Term> within;
  private final Deque<Alternative> uncovered = new ArrayDeque<>();
  private final Deque<Alternative> covered = new ArrayDeque<>();
  private final Deque<Alternative> unusual = new ArrayDeque<>();
  private final Set<Side> seen = new HashSet<>();
  private final Set<AnalysisGap> gaps = new LinkedHashSet<>();
  private @Nullable Assignment start;

  /** Takes the conditions to stay within, and an input that meets them. */
  PathExplorer(
      RegionSplitter decomposer,
      Function<Assignment, SymbolicRun> decision,
      List<Term> within,
      Assignment start) {
    this.decomposer = decomposer;
    this.decision = decision;
    this.within = within;
    this.start = start;
  }

  /** Returns the reasons found so far why some paths may be missing. */
  Set<AnalysisGap> gaps() {
    return gaps;
  }

  /** Returns the next path or null. Uncovered branches come first, so a capped search is varied. */
  @Nullable Path next() {
    decomposer.budget().nextPath();
    Path path = start == null || isStopped() ? null : follow(start, List.of());
    start = null;
    while (path == null
        && !(uncovered.isEmpty() && covered.isEmpty() && unusual.isEmpty())
        && !isStopped()) {
      boolean preferUncovered = !uncovered.isEmpty();
      Alternative alternative =
          (preferUncovered ? uncovered : covered.isEmpty() ? unusual : covered).removeFirst();
      Step step = alternative.taken().step;
      if (preferUncovered && seen.contains(new Side(step.site(), !step.first()))) {
        covered.addLast(alternative);
      } else {
        path = explore(alternative);
      }
    }
    return path;
  }

  private boolean isStopped() {
    String limit = decomposer.budget().stop();
    if (limit != null) {
      gaps.add(AnalysisGap.ofTheSearch(limit));
    }
    return limit != null;
  }

  private @Nullable Path explore(Alternative alternative) {
    Step step = alternative.taken().step;
    Term wanted = Conditions.not(step.held());
    var nodes = new ArrayList<>(alternative.path().nodes().subList(0, alternative.depth()));
    nodes.add(new Node(new Step(wanted, step.site(), !step.first())));
    List<Term> conditions = Stream.concat(within.stream(), withoutImplied(nodes).stream()).toList();
    Assignment near = alternative.path().run().input();
    Satisfiability answer = decomposer.search(step.site(), MAX_FAILURES, conditions, near);
    if (answer instanceof Satisfiability.Unknown unknown) {
      gap(
          step.site().where(),
          decomposer.failuresAt(step.site()) <= MAX_FAILURES
              ? unknown.why() + " whether " + wanted + " can hold"
              : "further ways through this branch were not searched");
    }
    alternative.taken().implied = answer instanceof Satisfiability.Impossible;
    return answer instanceof Satisfiability.Found found ? follow(found.input(), nodes) : null;
  }

  /** Returns the conditions without those that follow from earlier ones. */
  private static List<Term> withoutImplied(List<Node> nodes) {
    return nodes.stream().filter(node -> !node.implied).map(node -> node.step.held()).toList();
  }

  private @Nullable Path follow(Assignment input, List<Node> expected) {
    SymbolicRun run = decision.apply(input);
    gaps.addAll(run.gaps());
    List<Step> steps = run.steps();
    for (int i = 0; i < expected.size(); i++) {
      if (i >= steps.size() || !steps.get(i).held().equals(expected.get(i).step.held())) {
        if (gaps.isEmpty()) {
          gap(expected.get(i).step.site().where(), "the code does not go the same way twice");
        }
        return null;
      }
    }
    var nodes = new ArrayList<>(expected);
    var path = new Path(run, nodes);
    for (Step step : steps.subList(expected.size(), steps.size())) {
      var node = new Node(step);
      node.implied = within.contains(step.held());
      if (!node.implied) {
        (UsualConditions.goesWithoutSaying(step.held()) ? unusual : uncovered)
            .addLast(new Alternative(path, nodes.size()));
      }
      nodes.add(node);
    }
    steps.forEach(step -> seen.add(new Side(step.site(), step.first())));
    return path;
  }

  private void gap(String where, String why) {
    gaps.add(new AnalysisGap(where, why));
  }
}
