package dev.solvi.regions.internal.explore;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.report.Text;
import dev.solvi.regions.internal.decision.Actual;
import dev.solvi.regions.internal.decision.Decision;
import dev.solvi.regions.internal.decision.Result;
import dev.solvi.regions.internal.decision.Run;
import dev.solvi.regions.internal.machine.Gap;
import dev.solvi.regions.internal.machine.Site;
import dev.solvi.regions.internal.machine.Trail;
import dev.solvi.regions.internal.solve.Answer;
import dev.solvi.regions.internal.solve.Polisher;
import dev.solvi.regions.internal.solve.Solver;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Constraints;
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

/** Splits decisions into regions. */
public final class Decomposer {
  /** For each region, so many paths may lead out of the domain. */
  private static final int PATHS_PER_REGION = 4;

  final Solver solver;
  final Polisher polisher = new Polisher();
  final Map<Site, Integer> failures = new HashMap<>();
  final int maxRegions;

  public Decomposer(Solver solver, int maxRegions) {
    this.solver = solver;
    this.maxRegions = maxRegions;
  }

  /**
   * Starts anew whenever the code turns out to expect more of its input, so the result may be of a
   * wider decision.
   */
  public Decomposition decompose(Decision decision) {
    var explorer =
        new Explorer(
            input -> decision.follow(input, null), solver, List.of(), Assignment.seeds(), failures);
    var inside = new ArrayList<Explorer.Path>();
    var runs = new ArrayList<Run>();
    var gaps = new LinkedHashSet<Gap>();
    for (Optional<Explorer.Path> path = explorer.next(); path.isPresent(); path = explorer.next()) {
      if (decision.domain().isTooNarrow()) {
        return decompose(decision.widened());
      }
      if (inside.size() == maxRegions || runs.size() == (long) maxRegions * PATHS_PER_REGION) {
        gaps.add(
            new Gap(
                decision.logic().name(),
                "there are more than "
                    + Text.count(inside.size(), "region")
                    + "; raise solvi.maxRegions, or narrow the domain with solvi.assume or solvi.ranges"));
        break;
      }
      Result result = path.get().run().result();
      runs.add(path.get().run());
      if (result != Result.None.REFUSED && result != Result.None.EXCLUDED) {
        inside.add(path.get());
      }
    }
    gaps.addAll(explorer.gaps());
    var regions = new ArrayList<Region>();
    label(inside, 0, "", (label, path) -> regions.add(region(decision, label, path, gaps)));
    return new Decomposition(
        decision, regions, runs, List.copyOf(gaps), gaps.isEmpty() ? unreachable(runs) : List.of());
  }

  /** Numbers the paths, which agree up to a depth, by where they part. */
  private static void label(
      List<Explorer.Path> paths,
      int depth,
      String prefix,
      BiConsumer<String, Explorer.Path> labelled) {
    if (paths.size() <= 1) {
      paths.forEach(path -> labelled.accept(prefix.isEmpty() ? "1" : prefix.substring(1), path));
      return;
    }
    Map<Boolean, List<Explorer.Path>> sides =
        paths.stream()
            .collect(Collectors.partitioningBy(path -> path.ways().get(depth).step.first()));
    List<List<Explorer.Path>> taken =
        Stream.of(true, false)
            .map(side -> requireNonNull(sides.get(side)))
            .filter(side -> !side.isEmpty())
            .toList();
    for (int i = 0; i < taken.size(); i++) {
      label(taken.get(i), depth + 1, taken.size() == 1 ? prefix : prefix + "." + (i + 1), labelled);
    }
  }

  private Region region(Decision decision, String label, Explorer.Path path, Set<Gap> gaps) {
    Run run = path.run();
    Example example = Example.of(decision, polisher.polish(run.conditions(), run.input()));
    if (example.actual() instanceof Actual.Failed failed) {
      gaps.add(new Gap(decision.logic().name(), failed.why()));
    } else if (run.gaps().isEmpty()
        && !decision.predicts(run.result(), example.input(), example.actual())) {
      gaps.add(
          new Gap(
              "region " + label,
              "the code gives "
                  + example.actual()
                  + ", and solvi's reading of it "
                  + run.result()));
    }
    return new Region(
        label,
        run.conditions(),
        constraints(path.essentials(), example.input()),
        run.result(),
        example);
  }

  /** Says conditions briefly, given an input that meets them. */
  List<String> constraints(List<Term> conditions, Assignment input) {
    return Constraints.of(
        conditions,
        term ->
            solver.solve(with(conditions, Conditions.isNaN(term)), input)
                instanceof Answer.Impossible);
  }

  static List<Term> with(List<Term> conditions, Term more) {
    return Stream.concat(conditions.stream(), Stream.of(more)).toList();
  }

  private static List<Decomposition.Unreachable> unreachable(List<Run> runs) {
    var bySite = new LinkedHashMap<Site, Set<Trail.Turn>>();
    runs.forEach(
        run ->
            run.turns()
                .forEach(
                    turn ->
                        bySite
                            .computeIfAbsent(turn.site(), unused -> new LinkedHashSet<>())
                            .add(turn)));
    return bySite.values().stream()
        .filter(turns -> turns.stream().map(Trail.Turn::taken).distinct().count() == 1)
        .map(turns -> turns.iterator().next())
        // javac copies a finally block, and one copy may take the way that another cannot.
        .filter(
            turn ->
                bySite.values().stream()
                    .flatMap(Set::stream)
                    .noneMatch(other -> isTheOtherWay(turn, other)))
        .map(
            turn ->
                new Decomposition.Unreachable(
                    turn.site().where(),
                    turn.missed().isConstant() ? "" : turn.missed().toString()))
        .distinct()
        .toList();
  }

  private static boolean isTheOtherWay(Trail.Turn turn, Trail.Turn other) {
    return other.site().where().equals(turn.site().where())
        && other.taken() != turn.taken()
        && !turn.missed().isConstant()
        && other.missed().equals(Conditions.not(turn.missed()));
  }
}
