package dev.solvi.regions.internal.explore;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.solvi.regions.internal.decision.SymbolicResult;
import dev.solvi.regions.internal.decision.SymbolicRun;
import dev.solvi.regions.internal.machine.InterpretedBranchSite;
import dev.solvi.regions.internal.machine.PathRecorder.Step;
import dev.solvi.regions.internal.solve.BoundaryPair;
import dev.solvi.regions.internal.solve.Satisfiability;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Constraint;
import dev.solvi.regions.internal.term.Op;
import dev.solvi.regions.internal.term.Term;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Finds boundary values: two inputs for each comparison. One makes its sides equal, preferably so
 * that swapping {@code <} and {@code <=} changes the result. The other is the nearest on which the
 * comparison has the opposite outcome.
 */
public record BoundaryFinder(RegionSplitter decomposer, RegionSet decomposition) {
  /** How many paths through a comparison are searched for an input that its mutant fails on. */
  private static final int MAX_TRIES = 200;

  /** An input beside a boundary, and the condition that holds for it. */
  public record Side(String where, String condition, ConcreteRun example) {}

  private record Comparison(InterpretedBranchSite site, Set<Term> sides) {}

  private record Occurrence(SymbolicRun run, Term held) {}

  public List<Side> find() {
    var occurrences = new LinkedHashMap<Comparison, List<Occurrence>>();
    for (SymbolicRun run : decomposition.runs()) {
      if (run.result() instanceof SymbolicResult.None || run.isUnusual()) {
        continue;
      }
      Stream<Step> branches =
          run.branches().stream()
              .map(branch -> new Step(Conditions.not(branch.missed()), branch.site(), true));
      for (Step step : Stream.concat(branches, run.steps().stream()).toList()) {
        Term ordering = Conditions.ordering(step.held());
        if (ordering != null) {
          Set<Term> sides =
              ordering.arguments().stream().map(BoundaryFinder::withoutFormula).collect(toSet());
          var comparison = new Comparison(step.site(), sides);
          var occurrence = new Occurrence(run, step.held());
          var known = occurrences.computeIfAbsent(comparison, unused -> new ArrayList<>());
          if (known.isEmpty() || !known.get(known.size() - 1).equals(occurrence)) {
            known.add(occurrence);
          }
        }
      }
    }
    var sides = new ArrayList<Side>();
    occurrences.entrySet().stream()
        .takeWhile(each -> hasTime())
        .forEach(each -> sides.addAll(around(each.getKey().site(), each.getValue())));
    sides.addAll(entries());
    return sides;
  }

  private boolean hasTime() {
    return !decomposer.budget().isOutOfTime();
  }

  /** Returns an input for each table entry or set member, of which one region may span several. */
  private List<Side> entries() {
    var sides = new LinkedHashMap<Term, Side>();
    for (Region region : decomposition.regions()) {
      Set<Term> parts = Term.parts(region.terms());
      for (Term entry :
          parts.stream()
              .flatMap(BoundaryFinder::alternatives)
              .filter(each -> !sides.containsKey(each))
              .toList()) {
        List<Term> conditions = RegionSplitter.with(region.conditions(), entry);
        if (hasTime()
            && decomposer.solver.guess(conditions, region.example().input())
                instanceof Satisfiability.Found found) {
          sides.put(entry, side("region " + region.label(), entry, found.input()));
        }
      }
    }
    return List.copyOf(sides.values());
  }

  private static Stream<Term> alternatives(Term term) {
    if (term.op() == Op.ONE_OF) {
      return ((List<?>) term.detail())
          .stream().map(option -> Conditions.oneOf(term.variables().get(0), option::equals));
    }
    Stream<Term> listed =
        term.op() == Op.OR
            ? term.arguments().stream()
            : term.op() == Op.IF ? Stream.of(term.argument(0)) : Stream.empty();
    return listed.filter(
        each ->
            each.op() == Op.EQUAL
                && each.argument(1).isConstant()
                && !each.argument(0).sort().isFloating());
  }

  /** Hides a computed operand, whose formula differs between paths through the same comparison. */
  private static Term withoutFormula(Term side) {
    return side.isConstant() || side.op() == Op.VARIABLE ? side : Conditions.TRUE;
  }

  private List<Side> around(InterpretedBranchSite site, List<Occurrence> occurrences) {
    Assignment best = null;
    Occurrence chosen = occurrences.get(0);
    Function<Assignment, SymbolicRun> mutant =
        input -> decomposition.decision().follow(input, site);
    Stream<Occurrence> inclusive = occurrences.stream().filter(each -> holdsWhenEqual(each.held()));
    for (Occurrence occurrence : inclusive.limit(MAX_TRIES).toList()) {
      SymbolicRun run = occurrence.run();
      Term ordering = requireNonNull(Conditions.ordering(occurrence.held()));
      Term sidesEqual = Conditions.equal(ordering.argument(0), ordering.argument(1));
      List<Term> equality = RegionSplitter.with(run.conditions(), sidesEqual);
      if (hasTime()
          && decomposer.search(site, 1, equality, run.input())
              instanceof Satisfiability.Found found) {
        List<DifferenceFinder.Candidate> distinguishing =
            new DifferenceFinder(decomposer).within(run, equality, found.input(), mutant);
        if (!distinguishing.isEmpty()) {
          return sides(site, occurrence.held(), distinguishing.get(0).input(), true);
        }
        if (best == null) {
          best = decomposer.simplifier.simplify(equality, found.input());
          chosen = occurrence;
        }
        if (!site.isOwnBranch()) {
          break;
        }
      }
    }
    Assignment input =
        best != null
            ? best
            : decomposer.simplifier.simplify(chosen.run().conditions(), chosen.run().input());
    return sides(site, chosen.held(), input, best != null);
  }

  private static boolean holdsWhenEqual(Term held) {
    return (requireNonNull(Conditions.ordering(held)).op() == Op.AT_MOST) != (held.op() == Op.NOT);
  }

  private List<Side> sides(
      InterpretedBranchSite site, Term held, Assignment input, boolean sidesEqual) {
    Optional<BoundaryPair> edge =
        held.variables().stream()
            .flatMap(variable -> BoundaryPair.along(variable, input, held).stream())
            .filter(each -> isInside(each.before()) && isInside(each.beyond()))
            .findFirst();
    var sides = new ArrayList<Side>();
    (sidesEqual ? Optional.of(input) : edge.map(BoundaryPair::before))
        .ifPresent(inner -> sides.add(side(site.where(), held, inner)));
    edge.ifPresent(found -> sides.add(side(site.where(), Conditions.not(held), found.beyond())));
    return sides;
  }

  private boolean isInside(Assignment input) {
    return decomposition.decision().follow(input, null).isInDomain();
  }

  private Side side(String where, Term condition, Assignment input) {
    return new Side(
        where,
        Constraint.join(decomposer.constraints(List.of(condition), input)),
        ConcreteRun.of(decomposition.decision(), input));
  }
}
