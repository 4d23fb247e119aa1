package dev.solvi.regions.internal.merge;

import dev.solvi.regions.internal.solve.ConstraintSolver;
import dev.solvi.regions.internal.solve.Satisfiability;
import dev.solvi.regions.internal.term.Assignment;
import dev.solvi.regions.internal.term.Conditions;
import dev.solvi.regions.internal.term.Op;
import dev.solvi.regions.internal.term.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Covers some regions with few conjunctions that hold nowhere else. Each starts as a region, and
 * drops or loosens one condition after another while the solver proves that no other input comes
 * in.
 */
final class ExactCover {

  /** A region, and an input in it. */
  record Part(Conjunction conditions, Assignment example) {}

  private final ConstraintSolver solver;
  private final List<Part> regions;
  private final List<Term> known;

  ExactCover(ConstraintSolver solver, List<Part> regions) {
    this.solver = solver;
    this.regions = regions;
    this.known =
        regions.stream().flatMap(each -> each.conditions().terms().stream()).distinct().toList();
  }

  /** Returns nothing if it takes more conjunctions than that. */
  Optional<List<Conjunction>> ofAtMost(int count) {
    List<Conjunction> all = regions.stream().map(Part::conditions).toList();
    Conjunction hull = Conjunction.hull(all);
    Assignment first = regions.get(0).example();
    if (all.size() > 1 && isWithin(all, hull.terms(), first)) {
      return Optional.of(List.of(widened(hull, List.of(hull), first)));
    }
    var cover = new ArrayList<Conjunction>();
    for (Part region : regions) {
      if (!isWithin(cover, region.conditions().terms(), region.example())) {
        Conjunction wide = widened(region.conditions(), all, region.example());
        cover.removeIf(earlier -> earlier.implies(wide));
        cover.add(wide);
        if (cover.size() > count) {
          return Optional.empty();
        }
      }
    }
    return Optional.of(cover);
  }

  private Conjunction widened(Conjunction start, List<Conjunction> within, Assignment example) {
    Conjunction widest = start;
    for (int i = start.terms().size() - 1; i >= 0 && solver.budget().stop() == null; i--) {
      Term term = start.terms().get(i);
      for (Term looser : looser(term)) {
        Term next = term.op() == Op.ONE_OF ? Conditions.or(term, looser) : looser;
        if (!next.equals(term)
            && Conjunction.of(List.of(term)).implies(Conjunction.of(List.of(next)))) {
          var added = new ArrayList<>(widest.replacing(term, next).terms());
          added.add(Conditions.not(term));
          if (isWithin(within, added, example)) {
            widest = widest.replacing(term, next);
            term = next;
          }
        }
      }
    }
    return widest;
  }

  /**
   * Returns what may take a condition's place: nothing, another option, or another region's limit.
   */
  private List<Term> looser(Term term) {
    Stream<Term> others =
        term.op() == Op.ONE_OF
            ? term.variables().get(0).options().stream()
                .map(option -> Conditions.oneOf(term.variables().get(0), option::equals))
            : known.stream().filter(other -> Conjunction.implies(term, other));
    return Stream.concat(Stream.of(Conditions.TRUE), others).toList();
  }

  /** Whether it is proved that each input which meets the conditions is in one of the regions. */
  private boolean isWithin(List<Conjunction> union, List<Term> conditions, Assignment near) {
    if (union.stream().anyMatch(new Conjunction(conditions)::implies)) {
      return true;
    }
    Stream<Term> outside = union.stream().map(each -> Conditions.not(Conditions.all(each.terms())));
    return !union.isEmpty()
        && solver.budget().stop() == null
        && solver.solve(Stream.concat(conditions.stream(), outside).toList(), near)
            instanceof Satisfiability.Impossible;
  }
}
