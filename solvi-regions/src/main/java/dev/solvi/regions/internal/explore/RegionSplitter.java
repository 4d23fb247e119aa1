package dev.solvi.regions.internal.explore;

import dev.solvi.engine.internal.report.Text;
import dev.solvi.regions.internal.budget.SolverBudget;
import dev.solvi.regions.internal.decision.ConcreteResult;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.decision.SymbolicRun;
import dev.solvi.regions.internal.explore.PathExplorer.Path;
import dev.solvi.regions.internal.explore.RegionSet.Unreachable;
import dev.solvi.regions.internal.machine.AnalysisGap;
import dev.solvi.regions.internal.machine.InterpretedBranchSite;
import dev.solvi.regions.internal.machine.PathRecorder.Branch;
import dev.solvi.regions.internal.solve.ConstraintSolver;
import dev.solvi.regions.internal.solve.InputSimplifier;
import dev.solvi.regions.internal.solve.Satisfiability;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Constraint;
import dev.solvi.regions.internal.term.ConstraintPrinter;
import dev.solvi.regions.internal.term.Term;
import dev.solvi.regions.internal.term.Terms;
import dev.solvi.regions.internal.term.UsualConditions;
import dev.solvi.regions.internal.term.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Splits a decision into regions, one for each feasible path. */
public final class RegionSplitter {
  /** Limits all paths, including those of refused or excluded inputs, per allowed region. */
  private static final int PATHS_PER_REGION = 4;

  /** The share of the time that is kept for running each region's example. */
  private static final double FOR_EXAMPLES = 0.2;

  final ConstraintSolver solver;
  final InputSimplifier simplifier = new InputSimplifier();
  final int maxRegions;

  /** How often the solver could not tell, by site, in all searches of one decision. */
  private final Map<InterpretedBranchSite, Integer> failures = new HashMap<>();

  public RegionSplitter(ConstraintSolver solver, int maxRegions) {
    this.solver = solver;
    this.maxRegions = maxRegions;
  }

  /** Returns a splitter that stops after at most so many regions. */
  public RegionSplitter limitedTo(int regions) {
    return new RegionSplitter(solver, Math.min(regions, maxRegions));
  }

  /** Returns regions whose gaps are proved not to matter as complete ones. */
  public static RegionSet withoutGaps(RegionSet all) {
    return new RegionSet(
        all.decision(), all.regions(), all.runs(), List.of(), unreachable(all.runs()));
  }

  /** Whether a gap says that a real call gave something else than the interpreter. */
  public static boolean isAMisreading(AnalysisGap gap) {
    return gap.why().contains("solvi's reading");
  }

  public ConstraintSolver solver() {
    return solver;
  }

  public SolverBudget budget() {
    return solver.budget();
  }

  /**
   * Returns the regions. It restarts whenever a run hints at values outside the domain, so the
   * result may hold a widened decision.
   */
  public RegionSet decompose(SymbolicDecision decision) {
    var explorer =
        new PathExplorer(
            this, input -> decision.follow(input, null), List.of(), Assignment.seeds());
    var inside = new ArrayList<Path>();
    var unusual = new ArrayList<Path>();
    var runs = new ArrayList<SymbolicRun>();
    var gaps = new LinkedHashSet<AnalysisGap>();
    long reserve = (long) (budget().timeLeft().toNanos() * FOR_EXAMPLES);
    Supplier<@Nullable Path> paths = () -> budget().sparing(reserve, explorer::next);
    for (Path path = paths.get(); path != null; path = paths.get()) {
      if (decision.domain().isTooNarrow()) {
        return decompose(decision.widened());
      }
      boolean isUnusual = path.run().isUnusual();
      if ((inside.size() == maxRegions && !isUnusual)
          || runs.size() == (long) maxRegions * PATHS_PER_REGION) {
        String advice =
            "; raise solvi.maxRegions, or narrow the domain with solvi.assume or solvi.ranges";
        String count = Text.count(inside.size(), "region");
        gaps.add(
            new AnalysisGap(
                decision.name(),
                isUnusual ? UnusualPaths.TOO_MANY : "there are more than " + count + advice));
        break;
      }
      runs.add(path.run());
      if (path.run().isInDomain()) {
        (isUnusual ? unusual : inside).add(path);
      }
    }
    inside.addAll(new UnusualPaths(decision, budget(), gaps).thatTakeNewBranches(unusual, runs));
    gaps.addAll(explorer.gaps());
    gaps.addAll(decision.domain().boundsMet());
    var regions = new ArrayList<Region>();
    BiConsumer<String, Path> described =
        (label, path) -> {
          if (regions.isEmpty() || !budget().isOutOfTime()) {
            regions.add(region(decision, label, path, gaps));
          }
        };
    label(inside, 0, "", described);
    Optional.ofNullable(budget().limitMet()).map(AnalysisGap::ofTheSearch).ifPresent(gaps::add);
    return new RegionSet(
        decision, regions, runs, List.copyOf(gaps), gaps.isEmpty() ? unreachable(runs) : List.of());
  }

  /** Returns the regions, over longer lists if those take a branch that shorter ones do not. */
  public RegionSet decomposeWithLongerLists(SymbolicDecision decision) {
    RegionSet best = decompose(decision);
    RegionSet last = best;
    while (!unreachable(last.runs()).isEmpty()) {
      Optional<SymbolicDecision> longer = last.decision().withLongerLists(last.runs().size());
      if (longer.isEmpty()) {
        break;
      }
      last = decompose(longer.get());
      best = sidesTaken(last.runs()).size() > sidesTaken(best.runs()).size() ? last : best;
    }
    return best;
  }

  /** Returns each branch that the runs take, with its side. */
  static Set<List<Object>> sidesTaken(List<SymbolicRun> runs) {
    return runs.stream()
        .flatMap(run -> run.branches().stream())
        .map(branch -> List.<Object>of(branch.site(), branch.taken()))
        .collect(Collectors.toSet());
  }

  /**
   * Labels paths that share their first {@code depth} steps by the branches at which they diverge.
   */
  private static void label(
      List<Path> paths, int depth, String prefix, BiConsumer<String, Path> labelled) {
    if (paths.size() <= 1) {
      paths.forEach(path -> labelled.accept(prefix.isEmpty() ? "1" : prefix.substring(1), path));
      return;
    }
    List<List<Path>> taken =
        Stream.of(true, false)
            .map(first -> paths.stream().filter(path -> path.takesFirst(depth) == first).toList())
            .filter(side -> !side.isEmpty())
            .toList();
    for (int i = 0; i < taken.size(); i++) {
      label(taken.get(i), depth + 1, taken.size() == 1 ? prefix : prefix + "." + (i + 1), labelled);
    }
  }

  private Region region(SymbolicDecision decision, String label, Path path, Set<AnalysisGap> gaps) {
    SymbolicRun run = path.run();
    ConcreteRun example =
        ConcreteRun.of(decision, simplifier.simplify(run.conditions(), run.input()));
    if (example.result() instanceof ConcreteResult.Failed failed) {
      gaps.add(new AnalysisGap(decision.name(), failed.why()));
    } else if (run.gaps().isEmpty()
        && !decision.predicts(run.result(), example.input(), example.result())) {
      String why =
          "the code gives " + example.result() + ", and solvi's reading of it " + run.result();
      gaps.add(new AnalysisGap("region " + label, why));
    }
    List<Constraint> constraints = constraints(path.withoutImplied(), example.input());
    Supplier<Region.Row> row =
        () ->
            new Region.Row(
                constraints(path.withoutImplied(), example.input()), run.result().toString());
    return new Region(
        label, run.conditions(), constraints, run.result(), example, decision.named(row));
  }

  /** Prints conditions as constraints, given an input that meets them. */
  public List<Constraint> constraints(List<Term> conditions, Assignment input) {
    Stream<Term> finite =
        conditions.stream()
            .flatMap(each -> each.variables().stream())
            .distinct()
            .filter(
                each ->
                    each.reach().oddFloats()
                        && each.role() != Variable.Role.VALUE_OR_NAN
                        && !each.isOdd(input.get(each)))
            .map(each -> Conditions.isFinite(Terms.of(each)));
    List<Term> asInTheInput = Stream.concat(conditions.stream(), finite).toList();
    return ConstraintPrinter.of(
        conditions,
        term ->
            (UsualConditions.isNaNOnlyByOddInput(term) && !input.satisfies(Conditions.isNaN(term)))
                || refutes(asInTheInput, Conditions.isNaN(term), input));
  }

  /** Solves for a branch, by local search alone once the solver has failed there so many times. */
  Satisfiability search(
      InterpretedBranchSite site, int maxFailures, List<Term> conditions, Assignment near) {
    Satisfiability answer =
        failuresAt(site) < maxFailures
            ? solver.solve(conditions, near)
            : solver.guess(conditions, near);
    if (answer instanceof Satisfiability.Unknown) {
      failures.merge(site, 1, Integer::sum);
    }
    return answer;
  }

  int failuresAt(InterpretedBranchSite site) {
    return failures.getOrDefault(site, 0);
  }

  /** Solves for one more condition, given an input that meets the others. */
  Satisfiability solve(List<Term> conditions, Term more, Assignment near) {
    return more.equals(Conditions.FALSE)
        ? new Satisfiability.Impossible()
        : solver.solveWithAnyValues(with(conditions, more), near);
  }

  boolean refutes(List<Term> conditions, Term more, Assignment near) {
    return solve(conditions, more, near) instanceof Satisfiability.Impossible;
  }

  static List<Term> with(List<Term> conditions, Term more) {
    return Stream.concat(conditions.stream(), Stream.of(more)).toList();
  }

  private static List<Unreachable> unreachable(List<SymbolicRun> runs) {
    var bySite = new LinkedHashMap<InterpretedBranchSite, Set<Branch>>();
    for (SymbolicRun run : runs) {
      for (Branch branch : run.branches()) {
        bySite.computeIfAbsent(branch.site(), unused -> new LinkedHashSet<>()).add(branch);
      }
    }
    var unreachable = new LinkedHashSet<Unreachable>();
    for (Set<Branch> branches : bySite.values()) {
      Branch branch = branches.iterator().next();
      // javac duplicates a finally block, and another copy may take the opposite branch.
      if (branches.stream().allMatch(other -> other.taken() == branch.taken())
          && bySite.values().stream()
              .flatMap(Set::stream)
              .noneMatch(other -> isOpposite(branch, other))) {
        String condition = branch.missed().isConstant() ? "" : branch.missed().toString();
        unreachable.add(new Unreachable(branch.site().where(), condition));
      }
    }
    return List.copyOf(unreachable);
  }

  private static boolean isOpposite(Branch branch, Branch other) {
    return other.site().where().equals(branch.site().where())
        && other.taken() != branch.taken()
        && !branch.missed().isConstant()
        && other.missed().equals(Conditions.not(branch.missed()));
  }
}
