package dev.solvi.regions.internal.explore;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.report.Text;
import dev.solvi.regions.internal.decision.ConcreteResult;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.decision.SymbolicResult;
import dev.solvi.regions.internal.decision.SymbolicRun;
import dev.solvi.regions.internal.machine.AnalysisGap;
import dev.solvi.regions.internal.machine.CodeSite;
import dev.solvi.regions.internal.machine.PathRecorder.Branch;
import dev.solvi.regions.internal.solve.ConstraintSolver;
import dev.solvi.regions.internal.solve.InputSimplifier;
import dev.solvi.regions.internal.solve.SolverResult;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Constraint;
import dev.solvi.regions.internal.term.ConstraintPrinter;
import dev.solvi.regions.internal.term.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Splits a decision into regions, one for each feasible path. */
public final class Decomposer {
  /** Limits all paths, including those of refused or excluded inputs, per allowed region. */
  private static final int PATHS_PER_REGION = 4;

  final ConstraintSolver solver;
  final InputSimplifier simplifier = new InputSimplifier();
  final Map<CodeSite, Integer> failures = new HashMap<>();
  final int maxRegions;

  public Decomposer(ConstraintSolver solver, int maxRegions) {
    this.solver = solver;
    this.maxRegions = maxRegions;
  }

  /**
   * Returns the regions. It restarts whenever a run hints at values outside the domain, so the
   * result may hold a widened decision.
   */
  public Decomposition decompose(SymbolicDecision decision) {
    var explorer =
        new PathExplorer(
            input -> decision.follow(input, null), solver, List.of(), Assignment.seeds(), failures);
    var inside = new ArrayList<PathExplorer.Path>();
    var runs = new ArrayList<SymbolicRun>();
    var gaps = new LinkedHashSet<AnalysisGap>();
    for (Optional<PathExplorer.Path> path = explorer.next();
        path.isPresent();
        path = explorer.next()) {
      if (decision.domain().isTooNarrow()) {
        return decompose(decision.widened());
      }
      if (inside.size() == maxRegions || runs.size() == (long) maxRegions * PATHS_PER_REGION) {
        String advice =
            "; raise solvi.maxRegions, or narrow the domain with solvi.assume or solvi.ranges";
        String count = Text.count(inside.size(), "region");
        gaps.add(new AnalysisGap(decision.name(), "there are more than " + count + advice));
        break;
      }
      SymbolicResult result = path.get().run().result();
      runs.add(path.get().run());
      if (result != SymbolicResult.None.REFUSED && result != SymbolicResult.None.EXCLUDED) {
        inside.add(path.get());
      }
    }
    gaps.addAll(explorer.gaps());
    var regions = new ArrayList<Region>();
    label(inside, 0, "", (label, path) -> regions.add(region(decision, label, path, gaps)));
    return new Decomposition(
        decision, regions, runs, List.copyOf(gaps), gaps.isEmpty() ? unreachable(runs) : List.of());
  }

  /**
   * Labels paths that share their first {@code depth} steps by the branches at which they diverge.
   */
  private static void label(
      List<PathExplorer.Path> paths,
      int depth,
      String prefix,
      BiConsumer<String, PathExplorer.Path> labelled) {
    if (paths.size() <= 1) {
      paths.forEach(path -> labelled.accept(prefix.isEmpty() ? "1" : prefix.substring(1), path));
      return;
    }
    Map<Boolean, List<PathExplorer.Path>> sides =
        paths.stream()
            .collect(Collectors.partitioningBy(path -> path.nodes().get(depth).step.first()));
    List<List<PathExplorer.Path>> taken =
        Stream.of(true, false)
            .map(side -> requireNonNull(sides.get(side)))
            .filter(side -> !side.isEmpty())
            .toList();
    for (int i = 0; i < taken.size(); i++) {
      label(taken.get(i), depth + 1, taken.size() == 1 ? prefix : prefix + "." + (i + 1), labelled);
    }
  }

  private Region region(
      SymbolicDecision decision, String label, PathExplorer.Path path, Set<AnalysisGap> gaps) {
    SymbolicRun run = path.run();
    ConcreteRun example =
        ConcreteRun.of(decision, simplifier.simplify(run.conditions(), run.input()));
    if (example.result() instanceof ConcreteResult.Failed failed) {
      gaps.add(new AnalysisGap(decision.name(), failed.why()));
    } else if (run.gaps().isEmpty()
        && !decision.predicts(run.result(), example.input(), example.result())) {
      String why =
          "the code gives %s, and solvi's reading of it %s"
              .formatted(example.result(), run.result());
      gaps.add(new AnalysisGap("region " + label, why));
    }
    return new Region(
        label,
        run.conditions(),
        constraints(path.withoutImplied(), example.input()),
        run.result(),
        example);
  }

  /** Prints conditions as constraints, given an input that meets them. */
  List<Constraint> constraints(List<Term> conditions, Assignment input) {
    return ConstraintPrinter.of(
        conditions,
        term ->
            solver.solve(with(conditions, Conditions.isNaN(term)), input)
                instanceof SolverResult.Impossible);
  }

  static List<Term> with(List<Term> conditions, Term more) {
    return Stream.concat(conditions.stream(), Stream.of(more)).toList();
  }

  private static List<Decomposition.Unreachable> unreachable(List<SymbolicRun> runs) {
    var bySite = new LinkedHashMap<CodeSite, Set<Branch>>();
    for (SymbolicRun run : runs) {
      for (Branch branch : run.branches()) {
        bySite.computeIfAbsent(branch.site(), unused -> new LinkedHashSet<>()).add(branch);
      }
    }
    return bySite.values().stream()
        .filter(branches -> branches.stream().map(Branch::taken).distinct().count() == 1)
        .map(branches -> branches.iterator().next())
        // javac duplicates a finally block, and another copy may take the opposite branch.
        .filter(
            branch ->
                bySite.values().stream()
                    .flatMap(Set::stream)
                    .noneMatch(other -> isOpposite(branch, other)))
        .map(
            branch ->
                new Decomposition.Unreachable(
                    branch.site().where(),
                    branch.missed().isConstant() ? "" : branch.missed().toString()))
        .distinct()
        .toList();
  }

  private static boolean isOpposite(Branch branch, Branch other) {
    return other.site().where().equals(branch.site().where())
        && other.taken() != branch.taken()
        && !branch.missed().isConstant()
        && other.missed().equals(Conditions.not(branch.missed()));
  }
}
